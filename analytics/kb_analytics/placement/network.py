"""The network that scores places. Its card is models/places.md.

It takes the arrays of numpy and of torch alike, so training and use run the same lines.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kb_analytics.placement.candidates import Features
from kb_analytics.sparse import Floats

Array = Any


def matrix(features: Features, names: Sequence[str], size: int) -> Floats:
    """A row for each candidate. Evidence that the entry lacks counts 0."""
    return np.array([features.get(name, np.zeros(size)) for name in names], np.float32).T


def logits(w: Mapping[str, Array], x: Array, states: Array, rows: Array) -> Array:
    """For each candidate: as a synonym, and as a parent. That none is right has the logit 0."""
    mention, whole, field = rows.T
    of_mention = (states @ w["state"])[mention] @ w["mention"]
    of_field = (((states @ w["definition"])[whole] + 1) * w["field"][field]) @ w["agreement"]
    of_features = ((x - w["centre"]) / w["scale"]) @ w["layer0"]
    hidden = (of_features + of_mention + of_field + w["bias0"]).clip(0)
    return (hidden @ w["layer1"] + w["bias1"]).clip(0) @ w["layer2"] + w["bias2"]


def calibration_terms(chances: Floats) -> Floats:
    """From each candidate's two chances: the terms of its weight in its likelier relation."""
    odds = [p / (1 - p) for p in (chances.max(axis=1), chances.sum(axis=1).clip(max=0.999999))]
    is_synonym = chances.argmax(axis=1) == 0
    return np.column_stack([np.ones(len(chances)), *np.log(np.add(odds, 1e-9)), is_synonym])

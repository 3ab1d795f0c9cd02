"""A log-linear model over lists: a softmax of weighted features."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from kb_analytics.sparse import Floats

Features = dict[str, NDArray]  # by name, a value for each candidate or sense
Weights = Mapping[str, float]


def weighted(features: Features, weights: Weights) -> Floats:
    """The features of a source that is not loaded count for nothing."""
    names = [name for name in weights if name in features]
    return np.array([weights[name] for name in names]) @ np.array(
        [features[n] for n in names], float
    )

"""Features go by names of the form `topic.measure`."""

import numpy as np

from kb_analytics.sparse import Floats

Features = dict[str, np.ndarray]


def topic(feature: str) -> str:
    """The start of a feature's name: for the paper's features, their family."""
    return feature.partition(".")[0]


def matrix(features: Features) -> Floats:
    return np.stack(list(features.values()), axis=1, dtype=np.float32, casting="unsafe")

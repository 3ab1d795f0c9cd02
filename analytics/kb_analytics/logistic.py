"""From log-odds to probabilities. SciPy has these too, but is slow to import."""

from typing import Any

import numpy as np


def expit(log_odds: Any) -> Any:
    return np.exp(-np.logaddexp(0, -log_odds))


def softmax(logits: Any) -> Any:
    """Along the last axis."""
    powers = np.exp(logits - np.max(logits, axis=-1, keepdims=True, initial=-np.inf))
    return powers / powers.sum(axis=-1, keepdims=True)

"""AddCos (Melamud, Levy and Dagan 2015): how well a substitute fits a target in its context.

    AddCos(s, t, C) = (|C| cos(s, t) + Σ cos(s, c)) / 2|C|,  c in C

On unit vectors that is the dot product of s with one vector for each target in context.
"""

from collections.abc import Sequence

import numpy as np

from analytics.sparse import Floats


def window(tokens: Sequence[str], start: int, end: int, width: int) -> list[str]:
    """C: up to `width` tokens on each side of tokens[start:end]."""
    return [*tokens[max(start - width, 0) : start], *tokens[end : end + width]]


def slots(targets: Floats, contexts: Floats) -> Floats:
    """The vectors whose dot product with a substitute's is AddCos.

    `targets` is (..., d) and `contexts` (..., |C|, d). Context words with no vector are zeros
    and do not count; with none left, the target has all of the weight.
    """
    known = contexts.any(axis=-1).sum(axis=-1, keepdims=True, dtype=np.float32)
    return np.where(
        known > 0, (targets + contexts.sum(axis=-2) / np.maximum(known, 1)) / 2, targets
    )

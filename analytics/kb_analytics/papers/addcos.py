"""AddCos (Melamud, Levy and Dagan 2015): how well a substitute fits a target in its context.

    AddCos(s, t, C) = (|C| cos(s, t) + Σ cos(s, c)) / 2|C|,  c in C

On unit vectors that is the dot product of s with one vector for each target in context.
"""

from collections.abc import Sequence

import numpy as np

from kb_analytics.sparse import Floats, Ints


def window(tokens: Sequence[str], start: int, end: int, width: int) -> list[str]:
    """C: up to `width` tokens on each side of tokens[start:end]."""
    return [*tokens[max(start - width, 0) : start], *tokens[end : end + width]]


def slots(targets: Floats, contexts: Floats) -> Floats:
    """The vectors whose dot product with a substitute's is AddCos.

    `targets` is (..., d) and `contexts` (..., |C|, d). Context words with no vector are zeros
    and do not count; with none left, the target has all of the weight.
    """
    return blend(targets, contexts.sum(axis=-2), contexts.any(axis=-1).sum(axis=-1))


def blend(targets: Floats, context_sums: Floats, sizes: Ints) -> Floats:
    """The same from Σ c, which it overwrites, and |C|."""
    size = np.asarray(sizes, np.float32)[..., None]
    context_sums /= np.maximum(size, 1)
    context_sums += targets
    context_sums /= 1 + (size > 0)
    return context_sums

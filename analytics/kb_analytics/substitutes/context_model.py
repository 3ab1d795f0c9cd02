"""Contexts as vectors, and how strongly a word is associated with its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kb_analytics.embeddings.sif import sif_weight
from kb_analytics.embeddings.vectors import Vectors, unit
from kb_analytics.sparse import Floats, Ints, entries, row
from kb_analytics.substitutes.readings import Readings
from kb_analytics.substitutes.usage import EDGE, NEAR, Usage
from kb_analytics.wsd.spans import Span


@dataclass(frozen=True)
class Context:
    """The keys around a span, nearest first. One that the graph's text lacks is -1."""

    before: Ints
    after: Ints

    @property
    def near(self) -> Ints:
        return np.concatenate([self.before[:NEAR], self.after[:NEAR]])

    @property
    def whole(self) -> Ints:
        return np.concatenate([self.before, self.after])


class ContextModel:
    def __init__(self, usage: Usage, vectors: Vectors, readings: Readings) -> None:
        self.usage, self.vectors, self.readings = usage, vectors, readings
        self.share = usage.frequency / usage.frequency.sum()
        self.table = self._table()
        self.typical = lru_cache(maxsize=50_000)(self._typical)

    def _table(self) -> Floats:
        """keys × dimensions, without what all words share, and shorter for common words."""
        vectors = self.vectors.of_tokens(self.usage.keys)
        known = vectors.any(axis=1)
        weights = known * np.fromiter(map(sif_weight, self.usage.keys), float)
        mass = weights * self.share
        vectors -= mass @ vectors / max(mass.sum(), 1e-9)
        return unit(vectors) * weights[:, None].astype(np.float32)

    def keys(self, tokens: Sequence[str]) -> Ints:
        return self.usage.keys.positions(map(self.readings.key, tokens))

    def context(self, span: Span) -> Context:
        return Context(self.keys([*span.before[::-1], EDGE]), self.keys([*span.after, EDGE]))

    def vector(self, keys: Ints) -> Floats:
        """The direction of some keys together."""
        return unit(self.table[keys[keys >= 0]].sum(axis=0))

    def _typical(self, side: str, key: int) -> Floats:
        """The direction of the keys that are found before, after or near one, by positive PMI."""
        if key < 0:
            return np.zeros(self.table.shape[1], np.float32)
        others, seen = row(getattr(self.usage, side), key)
        association = _lift(seen, seen.sum() * self.share[others]).clip(0)
        return unit((association * np.sqrt(seen)) @ self.table[others])

    def lift(self, side: str, keys: Ints, neighbour: int) -> Floats:
        """The PMI of each key with a neighbour before or after it. 0 for EDGE or unknown keys."""
        if neighbour < 0:
            return np.zeros(len(keys))
        seen = entries(getattr(self.usage, side), keys, np.full(len(keys), neighbour))
        return _lift(seen, self.usage.frequency[keys] * self.share[neighbour]) * (keys > 0)


def _lift(seen: Floats, expected: Floats) -> Floats:
    """Pointwise mutual information, drawn towards 0 where there is little to go on."""
    return np.log((seen + 0.5) / (expected + 0.5))

"""Contexts as vectors, and how strongly a word is associated with its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.embeddings.vectors import Vectors, unit
from kb_analytics.snapshot import stored
from kb_analytics.sparse import Floats, Ints, entries, row
from kb_analytics.substitutes.cooccurrence import EDGE, NEAR, Cooccurrence


@dataclass(frozen=True)
class Context:
    """The keys around a token, nearest first. One that the graph's text lacks is -1."""

    before: Ints
    after: Ints

    @property
    def near(self) -> Ints:
        return np.concatenate([self.before[:NEAR], self.after[:NEAR]])

    @property
    def whole(self) -> Ints:
        return np.concatenate([self.before, self.after])


@dataclass(frozen=True)
class KeyVectors:
    """A key's vector is scale × (its word vector - mean): centred, and short for a common word."""

    rows: Ints  # among the word vectors
    weights: Floats  # the length that it has
    scales: Floats
    mean: Floats


class ContextModel:
    def __init__(self, cooccurrence: Cooccurrence, vectors: Vectors) -> None:
        self.cooccurrence, self.vectors = cooccurrence, vectors
        self.snapshot, self.key = cooccurrence.snapshot, vectors.checksum
        self.counts = cooccurrence.counts
        self.share = self.counts.frequency / self.counts.frequency.sum()
        self.typical = lru_cache(20_000)(self._typical)
        self._position = lru_cache(50_000)(self._find)

    @stored
    def key_vectors(self) -> KeyVectors:
        rows = np.fromiter(map(self.vectors.find, self.counts.keys), np.int32)
        weights = self.snapshot.frequencies.sif_weights(self.counts.keys) * (rows >= 0)
        vectors, mass = self.vectors.take(rows), weights * self.share
        mean = mass @ vectors / max(mass.sum(), 1e-9)
        lengths = np.linalg.norm(vectors - mean, axis=1).clip(1e-9)
        return KeyVectors(rows.clip(0), weights, weights / lengths, mean)

    def keys(self, tokens: Sequence[str]) -> Ints:
        return np.fromiter(map(self._position, tokens), np.int32)

    def _find(self, token: str) -> int:
        return self.counts.keys.find(self.cooccurrence.key_of(token))

    def context(self, token: Token) -> Context:
        return Context(self.keys([*token.before[::-1], EDGE]), self.keys([*token.after, EDGE]))

    def total(self, keys: Ints, weights: Floats | float = 1.0) -> Floats:
        """The weighted sum of some keys' vectors."""
        table = self.key_vectors
        factors = (weights * table.scales[keys] * (keys >= 0)).astype(np.float32)
        return factors @ self.vectors.words[table.rows[keys]] - factors.sum() * table.mean

    def expected(self, context: Context) -> Floats:
        """The direction of what is usually found near these neighbours. Rare ones count most."""
        weights = self.key_vectors.weights[context.near]
        return unit(weights @ np.array([self.typical(key) for key in context.near.tolist()]))

    def _typical(self, key: int) -> Floats:
        """The direction of the keys that are found near one, by positive PMI."""
        if key < 0:
            return np.zeros(self.vectors.words.shape[1], np.float32)
        others, seen = row(self.counts.near, key)
        association = _lift(seen, seen.sum() * self.share[others])
        positive = association > 0
        return unit(self.total(others[positive], (association * np.sqrt(seen))[positive]))

    def lift(self, side: str, keys: Ints, neighbour: int) -> Floats:
        """The PMI of each key with a neighbour before or after it. 0 for EDGE or unknown keys."""
        if neighbour < 0:
            return np.zeros(len(keys))
        seen = entries(getattr(self.counts, side), keys, np.full(len(keys), neighbour))
        return _lift(seen, self.counts.frequency[keys] * self.share[neighbour]) * (keys > 0)


def _lift(seen: Floats, expected: Floats) -> Floats:
    """Pointwise mutual information, drawn towards 0 where there is little to go on."""
    return np.log((seen + 0.5) / (expected + 0.5))

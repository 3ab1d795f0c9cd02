"""Contexts as vectors, and how strongly a word is associated with its neighbours."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.embeddings.vectors import Vectors, unit
from kb_analytics.snapshot import stored
from kb_analytics.sparse import Floats, Ints, entries
from kb_analytics.substitutes.cooccurrence import EDGE, Cooccurrence


@dataclass(frozen=True)
class Context:
    """The keys around a token, nearest first. One that the graph's text lacks is -1."""

    before: Ints
    after: Ints

    @property
    def whole(self) -> Ints:
        return np.concatenate([self.before, self.after])


@dataclass(frozen=True)
class KeyVectors:
    """A key's vector is scale × (its word vector - mean): centred, and short for a common word."""

    rows: Ints  # among the word vectors
    scales: Floats
    mean: Floats


class ContextModel:
    def __init__(self, cooccurrence: Cooccurrence, vectors: Vectors) -> None:
        self.cooccurrence, self.vectors = cooccurrence, vectors
        self.snapshot, self.key = cooccurrence.snapshot, vectors.checksum
        self.counts = cooccurrence.counts
        self.share = self.counts.frequency / self.counts.frequency.sum()
        self._position = lru_cache(50_000)(self._find)

    @stored
    def key_vectors(self) -> KeyVectors:
        rows = np.fromiter(map(self.vectors.find, self.counts.keys), np.int32)
        weights = self.snapshot.frequencies.sif_weights(self.counts.keys) * (rows >= 0)
        vectors, mass = self.vectors.take(rows), weights * self.share
        mean = mass @ vectors / max(mass.sum(), 1e-9)
        lengths = np.linalg.norm(vectors - mean, axis=1).clip(1e-9)
        return KeyVectors(rows, weights / lengths, mean)

    def keys(self, tokens: Sequence[str]) -> Ints:
        return np.fromiter(map(self._position, tokens), np.int32)

    def _find(self, token: str) -> int:
        return self.counts.keys.find(self.cooccurrence.key_of(token))

    def context(self, token: Token) -> Context:
        return Context(self.keys([*token.before[::-1], EDGE]), self.keys([*token.after, EDGE]))

    def direction(self, keys: Ints) -> Floats:
        """That of the sum of some keys' vectors."""
        table = self.key_vectors
        scales = table.scales[keys] * (keys >= 0)
        return unit(scales @ (self.vectors.take(table.rows[keys]) - table.mean))

    def lifts(self, keys: Ints, context: Context) -> tuple[Floats, Floats]:
        """The PMI of each key with the token before it, and with the one after."""
        before, after = (np.full(len(keys), side[0]) for side in (context.before, context.after))
        return self._lift(before, keys) * (keys > 0), self._lift(keys, after) * (keys > 0)

    def _lift(self, first: Ints, second: Ints) -> Floats:
        """Pointwise mutual information, drawn towards 0 where there is little to go on."""
        seen = entries(self.counts.bigrams, first, second)
        expected = self.counts.frequency[first] * self.share[second]
        return np.log((seen + 0.5) / (expected + 0.5)) * (np.minimum(first, second) >= 0)

"""Texts and senses as sums of word vectors, by smooth inverse frequency (Arora et al. 2017)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from kb_analytics.embeddings.vectors import Vectors, unit
from kb_analytics.snapshot.frequency import Frequencies
from kb_analytics.sparse import Floats
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.tokens import parts, words

REMEMBERED = 50_000


def terms(text: str) -> list[str]:
    """What a text's vector is the sum of: its words in lower case, with compounds taken apart."""
    return [part for word in words(text.lower()) for part in parts(word)]


class SifEmbedder:
    """Unit vectors, or zeros for what has none. It remembers the latest."""

    def __init__(self, vectors: Vectors, frequencies: Frequencies) -> None:
        self.vectors, self.frequencies = vectors, frequencies
        self._table = np.asarray(vectors.words)
        self._row = lru_cache(REMEMBERED)(vectors.find)
        self._word = lru_cache(REMEMBERED)(self._word_vector)
        self._text = lru_cache(REMEMBERED)(self._text_vector)

    def words(self, ids: Iterable[str]) -> Floats:
        """A word that has no vector of its own is read as a text."""
        return self.stack([self._word(word) for word in ids])

    def texts(self, texts: Iterable[str]) -> Floats:
        return self.stack([self._text(text) for text in texts])

    def senses(self, members: Iterable[Iterable[str]], definitions: Iterable[str]) -> Floats:
        """A sense's vector: half its members, and half its definition.

        Leave the target out of the members, as all of its senses share it.
        """
        sums = self.stack([self.words(ids).sum(axis=0) for ids in members])
        return unit(unit(sums) + self.texts(definitions))

    def stack(self, rows: Sequence[Floats]) -> Floats:
        """A matrix of the right width, even of no rows."""
        return np.array(rows, np.float32).reshape(-1, self._table.shape[1])

    def _word_vector(self, word: str) -> Floats:
        row = self.vectors.find(word_name(word), pos_of(word))
        return self._table[row] if row >= 0 else self._text_vector(word_name(word))

    def _text_vector(self, text: str) -> Floats:
        known = [term for term in terms(text) if self._row(term) >= 0]
        rows = self._table[[self._row(term) for term in known]]
        return unit(self.frequencies.sif_weights(known) @ rows)

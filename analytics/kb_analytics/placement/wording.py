"""The words that a description shares with each gloss: a cosine of TF-IDF vectors."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Index
from kb_analytics.sparse import Floats, expand, from_edges, row_sizes
from kb_loaders.english.function_words import FUNCTION_WORDS

STEM = 5  # letters by which two words are taken for one


@dataclass(frozen=True)
class Wording:
    stems: Index
    matrix: csr_array  # stems × texts

    @classmethod
    def of(cls, texts: Sequence[Sequence[str]]) -> Self:
        """From each text's `stems`."""
        known = Index.of(sorted(set().union(*texts)))
        rows = known.positions(stem for some in texts for stem in some)
        columns = np.repeat(np.arange(len(texts)), list(map(len, texts)))
        weights = _rarity(np.bincount(rows)[rows], len(texts))
        weights /= np.sqrt(np.bincount(columns, weights**2))[columns]
        return cls(known, from_edges(rows, columns, (len(known), len(texts)), weights))

    def cosines(self, text: str) -> Floats:
        rows, size = self.stems.positions(stems(text)), self.matrix.shape[1]
        rarity = _rarity(row_sizes(self.matrix)[rows[rows >= 0]], size)
        stem, texts, weights = expand(self.matrix, rows[rows >= 0])
        return np.bincount(texts, weights * rarity[stem], size) / (np.linalg.norm(rarity) or 1)


def stems(text: str) -> list[str]:
    """Those of its content words, in order, and each once."""
    words = (word for word in re.findall(r"\w{2,}", text.lower()) if word not in FUNCTION_WORDS)
    return list(dict.fromkeys(word.removesuffix("s")[:STEM] for word in words))


def _rarity(texts_with_it: np.ndarray, texts: int) -> Floats:
    return 1 + np.log(texts / texts_with_it)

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
    def of(cls, texts: Sequence[str]) -> Self:
        each = list(map(_stems, texts))
        stems = Index.of(sorted(set().union(*each)))
        rows = stems.positions(stem for some in each for stem in some)
        columns = np.repeat(np.arange(len(each)), list(map(len, each)))
        weights = _rarity(np.bincount(rows)[rows], len(texts))
        weights /= np.sqrt(np.bincount(columns, weights**2))[columns]
        return cls(stems, from_edges(rows, columns, (len(stems), len(texts)), weights))

    def cosines(self, text: str) -> Floats:
        rows, size = self.stems.positions(sorted(_stems(text))), self.matrix.shape[1]
        rarity = _rarity(row_sizes(self.matrix)[rows[rows >= 0]], size)
        stem, texts, weights = expand(self.matrix, rows[rows >= 0])
        return np.bincount(texts, weights * rarity[stem], size) / (np.linalg.norm(rarity) or 1)


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w{2,}", text.lower())
    return {word.removesuffix("s")[:STEM] for word in words if word not in FUNCTION_WORDS}


def _rarity(texts_with_it: np.ndarray, texts: int) -> Floats:
    return 1 + np.log(texts / texts_with_it)

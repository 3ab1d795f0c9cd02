"""Vectors by position, for arrays of items of which most have none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from more_itertools import sliced
from scipy.sparse import csr_array

from kb_analytics.sparse import Bools, Floats, Ints

CHUNK = 20_000


@dataclass(frozen=True)
class Embedding:
    rows: Ints  # each item's row of the table; row 0 is zeros, for those with no vector
    table: Floats

    @classmethod
    def of(cls, items: Sequence[str], embed: Callable[[Sequence[str]], Floats]) -> Self:
        known, tables = [], []
        for vectors in map(embed, sliced(items, CHUNK)):
            known.append(present(vectors))
            tables.append(vectors[known[-1]])
        found = np.concatenate(known)
        zeros = np.zeros((1, tables[0].shape[1]), np.float32)
        return cls(np.cumsum(found, dtype=np.int32) * found, np.concatenate([zeros, *tables]))

    def __getitem__(self, items: Ints) -> Floats:
        return self.table[self.rows[items]]

    def has(self, items: Ints) -> Bools:
        return self.rows[items] > 0

    def cosines(self, vectors: Floats, rows: Ints, items: Ints) -> Floats:
        """Between `vectors[rows[i]]` and `items[i]`. NaN where either has no vector."""
        known = np.flatnonzero(present(vectors)[rows] & self.has(items))
        cosines = np.full(len(rows), np.nan, np.float32)
        cosines[known] = dots(vectors, rows[known], self.table, self.rows[items[known]])
        return cosines

    def sums(self, bags: csr_array) -> Floats:
        """The weighted sum of the vectors in each row of `bags`, whose columns are items."""
        by_row = bags.data, self.rows[bags.indices], bags.indptr
        return csr_array(by_row, shape=(bags.shape[0], len(self.table))) @ self.table

    def row_sums(self, items: Ints) -> Floats:
        """The sum of the vectors in each row of a matrix of items."""
        size, width = items.shape
        bags = np.ones(items.size, np.float32), items.ravel(), np.arange(size + 1) * width
        return self.sums(csr_array(bags, shape=(size, len(self.rows))))


def present(vectors: Floats) -> Bools:
    """Which rows are not zeros."""
    return np.asarray(vectors.any(axis=1))


def cosines(vectors: Floats, rows: Ints, sums: Floats) -> Floats:
    """Between each of `sums` and the unit vector `vectors[rows[i]]`. NaN where either is zero."""
    lengths = np.sqrt(np.vecdot(sums, sums)) * present(vectors)[rows]
    return dots(vectors, rows, sums, np.arange(len(rows))) / np.where(lengths > 0, lengths, np.nan)


def dots(left: Floats, left_rows: Ints, right: Floats, right_rows: Ints) -> Floats:
    """`left[left_rows[i]] · right[right_rows[i]]`, in pieces that stay in the CPU's cache."""
    products = np.empty(len(left_rows), np.float32)
    for start in range(0, len(products), 256):
        piece = slice(start, start + 256)
        products[piece] = np.vecdot(left[left_rows[piece]], right[right_rows[piece]])
    return products

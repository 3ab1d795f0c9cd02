"""The few sparse-matrix idioms that scipy does not name."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]


def from_edges(
    rows: ArrayLike, columns: ArrayLike, shape: tuple[int, int], values: ArrayLike = 1
) -> csr_array:
    """A float32 matrix with these entries. Of repeated ones the greatest counts."""
    keys = np.asarray(rows, np.int64) * shape[1] + np.asarray(columns, np.int64)
    data = np.broadcast_to(np.asarray(values, np.float32), keys.shape)
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.diff(keys, prepend=-1))
    greatest = np.maximum.reduceat(data[order], firsts) if len(keys) else data
    row, column = np.divmod(keys[firsts], max(shape[1], 1))
    return csr_array((greatest, (row.astype(np.int32), column.astype(np.int32))), shape=shape)


def binary(matrix: csr_array) -> csr_array:
    """One wherever `matrix` is not zero."""
    return csr_array(matrix != 0, dtype=np.float32)


def row(matrix: csr_array, index: int) -> tuple[Ints, Floats]:
    """The columns and values in one row."""
    span = slice(matrix.indptr[index], matrix.indptr[index + 1])
    return matrix.indices[span], matrix.data[span]


def row_sizes(matrix: csr_array) -> Ints:
    return np.diff(matrix.indptr)


def offsets_of(sizes: Iterable[int]) -> Ints:
    """Where each of some consecutive runs begins, and the last ends."""
    return np.concatenate([[0], np.fromiter(sizes, np.int64).cumsum()]).astype(np.int32)


def runs(offsets: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Every element of the given runs: its run's position in `rows`, and its own position."""
    starts = offsets[rows]
    sizes = offsets[np.asarray(rows) + 1] - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (starts + sizes - sizes.cumsum())[owner]


def expand(matrix: csr_array, rows: Ints) -> tuple[Ints, Ints, Floats]:
    """Every entry of the given rows: its row's position in `rows`, its column and its value."""
    # Not matrix[rows], which takes longer to set up than a few rows take to read.
    owner, at = runs(matrix.indptr, rows)
    return owner, matrix.indices[at], matrix.data[at]


def entries(matrix: csr_array, rows: Ints, columns: Ints) -> Floats:
    """`matrix[rows[i], columns[i]]` for each i."""
    return np.asarray(matrix[rows, columns]) if len(rows) else np.zeros(0, matrix.dtype)


def strongest(matrix: csr_array, most: int) -> csr_array:
    """The `most` greatest entries of each row. Of equal ones, the first columns stay."""
    kept = matrix.sorted_indices()
    for index in np.flatnonzero(row_sizes(kept) > most).tolist():
        values = row(kept, index)[1]
        values[np.argsort(-values, kind="stable")[most:]] = 0
    kept.eliminate_zeros()
    return kept


def batches(costs: Ints, budget: int) -> Iterator[slice]:
    """Consecutive slices whose costs add up to about `budget`, to bound memory."""
    bins = np.cumsum(costs, dtype=np.int64) // budget
    starts = np.flatnonzero(np.diff(bins, prepend=-1)).tolist()
    return map(slice, starts, [*starts[1:], len(costs)])


def membership(words: Sequence[str], groups: Sequence[Collection[str]]) -> Floats:
    """A dense matrix with 1 where the row's word is in the column's group."""
    cells = [word in group for word in words for group in groups]
    return np.array(cells, dtype=float).reshape(len(words), len(groups))

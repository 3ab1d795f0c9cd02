"""Sums, means and maxima over consecutive runs of an array. NaN means missing throughout."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from kb_analytics.sparse import Floats, Ints


class Groups:
    """`index` is sorted, and gives each element's group, out of `size` that may be empty."""

    def __init__(self, index: Ints, size: int) -> None:
        self.index = index
        self.size = size
        self._starts = np.flatnonzero(np.diff(index, prepend=-1))

    @property
    def offsets(self) -> Ints:
        """Where each group starts and the last ends, as in a sparse matrix."""
        return np.searchsorted(self.index, np.arange(self.size + 1))

    def count(self) -> Floats:
        return np.bincount(self.index, minlength=self.size).astype(np.float32)

    def sum(self, values: ArrayLike) -> Floats:
        known = np.nan_to_num(np.asarray(values, np.float32))
        return np.bincount(self.index, known, self.size).astype(np.float32)

    def mean(self, values: Floats, weights: Floats | float = 1.0) -> Floats:
        return ratio(self.sum(values * weights), self.sum(~np.isnan(values) * weights))

    def max(self, values: Floats | Ints) -> Floats:
        greatest = np.full(self.size, np.nan, np.float32)
        if len(values):
            greatest[self.index[self._starts]] = np.fmax.reduceat(values, self._starts)
        return greatest

    def min(self, values: Floats) -> Floats:
        return -self.max(-values)

    def argmax(self, values: Floats) -> Ints:
        """The position of each group's first greatest element, or -1 if it is empty."""
        found = np.full(self.size, -1)
        leading = np.flatnonzero(values == self.max(values)[self.index])[::-1]
        found[self.index[leading]] = leading
        return found

    def pick(self, values: ArrayLike, at: Ints) -> Floats:
        """The values at the positions that `argmax` gave."""
        return np.append(np.asarray(values, np.float32), np.float32(np.nan))[at]

    def matrix(self, weights: ArrayLike = 1) -> csr_array:
        """groups × elements, which adds up the rows of another matrix."""
        data = np.broadcast_to(np.asarray(weights, np.float32), self.index.shape)
        shape = self.size, len(self.index)
        return csr_array((data, np.arange(len(self.index)), self.offsets), shape=shape, copy=True)

    def lead(self, values: Floats) -> Floats:
        """How far each element is ahead of the best other in its group. Negative if behind."""
        best = self.max(values)[self.index]
        leading = values == best
        runner_up = self.max(np.where(leading, np.nan, values))[self.index]
        alone = leading & (self.sum(leading)[self.index] == 1)
        return values - np.where(alone, runner_up, best)


def ratio(above: Floats | Ints, below: Floats | Ints) -> Floats:
    """`above / below`, missing where `below` is not positive."""
    return np.divide(above, below, out=np.full(above.shape, np.nan, np.float32), where=below > 0)

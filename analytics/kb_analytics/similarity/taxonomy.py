"""WordNet's hypernyms, closed under ancestry, so that many pairs are compared at once."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, eye_array

from kb_analytics.caching import cached_property
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Floats, Ints, binary, entries, from_edges, row_sizes
from kb_loaders.english.ids import pos_of

NONE = -1  # in place of a synset


class CommonHypernyms(NamedTuple):
    """What each of some pairs has above it. A synset counts as its own hypernym."""

    matrix: csr_array  # pairs × synsets: 2 to the power of the steps up from one and down again
    name_order: Ints  # of each synset

    def distance(self) -> Floats:
        """The steps of each pair's shortest path, or infinity."""
        return np.log2(_reduce(np.minimum, self.matrix, self.matrix.data, np.inf))

    def greatest(self, values: Floats, default: float) -> Floats:
        """The greatest of the synsets' `values` above each pair."""
        return _reduce(np.maximum, self.matrix, values[self.matrix.indices], default)

    def deepest(self, depths: Ints) -> Ints:
        """Each pair's deepest common hypernym, and of equals the first by name, or NONE."""
        size, synsets = len(depths), self.matrix.indices
        keys = (depths[synsets] * size - self.name_order[synsets] + size) * size + synsets
        best = _reduce(np.maximum, self.matrix, keys, NONE)
        return np.where(best == NONE, NONE, best % size)


class Taxonomy:
    """Each array has an element for each of the snapshot's synsets."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot

    @stored
    def pos(self) -> np.ndarray:
        return np.array(list(map(pos_of, self.snapshot.synsets)), "U1")

    @cached_property
    def counts(self) -> Floats:
        """How often it was tagged."""
        return self.snapshot.counts.sum(axis=0).astype(float)

    @stored
    def ancestors(self) -> csr_array:
        """synsets × synsets: 2 to the power of the fewest steps up."""
        return _closure(self.snapshot.hypernyms)

    @stored
    def height(self) -> Ints:
        """The steps up to its farthest ancestor."""
        return np.log2(_reduce(np.maximum, self.ancestors, self.ancestors.data, 1.0)).astype(int)

    @stored
    def min_depth(self) -> Ints:
        """The steps of its shortest way to a top."""
        return _depths(np.minimum, self._acyclic())

    @stored
    def max_depth(self) -> Ints:
        return _depths(np.maximum, self._acyclic())

    @stored
    def pos_depth(self) -> Ints:
        """The depth of the taxonomy of each synset's part of speech."""
        parts, part = np.unique(self.pos, return_inverse=True)
        return np.array([self.max_depth[self.pos == pos].max() for pos in parts])[part]

    def named(self, synsets: Ints) -> list[str | None]:
        """Their names, and None for NONE."""
        distinct, at = np.unique(synsets, return_inverse=True)
        names = [None if n == NONE else self.snapshot.synset_names[n] for n in distinct.tolist()]
        return np.array(names, object)[at].tolist()

    def common(self, a: Ints, b: Ints) -> CommonHypernyms:
        # Multiplying the powers keeps the shared ancestors, and adds their steps.
        return CommonHypernyms(self.ancestors[a] * self.ancestors[b], self.snapshot.name_order)

    def _acyclic(self) -> csr_array:
        """Some WordNets have a cycle of hypernyms, on which no depth is defined."""
        below, above = self.snapshot.hypernyms.nonzero()
        kept = entries(self.ancestors, above, below) == 0
        return from_edges(below[kept], above[kept], self.ancestors.shape)


def _closure(hypernyms: csr_array) -> csr_array:
    """A breadth-first search from every synset at once."""
    found = front = eye_array(hypernyms.shape[0], dtype=np.float32, format="csr")
    while front.nnz:
        front = front @ hypernyms
        front = front - front * binary(found)
        front.eliminate_zeros()
        front.data[:] = 2 * found.data.max()
        found = found + front
    return found.sorted_indices()


def _depths(choose: np.ufunc, hypernyms: csr_array) -> Ints:
    depths = np.zeros(hypernyms.shape[0], np.int64)
    while ((deeper := _reduce(choose, hypernyms, depths[hypernyms.indices] + 1, 0)) > depths).any():
        depths = deeper
    return depths


def _reduce(choose: np.ufunc, matrix: csr_array, values: np.ndarray, default: float) -> np.ndarray:
    """Reduce `values`, one for each entry of a matrix, to one for each row."""
    reduced = np.full(matrix.shape[0], default, values.dtype)
    filled = row_sizes(matrix) > 0
    reduced[filled] = choose.reduceat(values, matrix.indptr[:-1][filled])
    return reduced

"""The loaded thesauri as sparse matrices, which proposals and substitutes share."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Ints, from_edges, row_sizes


@dataclass(frozen=True, eq=False)
class Thesaurus:
    entry: Ints  # each word's row and column below; 0 is for those that the thesaurus lacks
    links: csr_array  # 1 if one is listed under the other, and 2 if each is
    profiles: csr_array  # the headwords that list it, as a unit vector; short lists count most

    @classmethod
    def of(cls, snapshot: Snapshot, sources: Iterable[Mapping[str, Collection[str]]]) -> Self:
        """From lists of words under headwords."""
        numbers = {"": 0}
        rows, columns = [], []
        for headword, words in (entry for source in sources for entry in source.items()):
            rows += [numbers.setdefault(headword, len(numbers))] * len(words)
            columns += [numbers.setdefault(word, len(numbers)) for word in words]
        lists = from_edges(rows, columns, (len(numbers),) * 2)
        listed = csr_array(lists.T * (1 / np.sqrt(row_sizes(lists) + 10, dtype=np.float32)))
        lengths = np.sqrt((listed * listed).sum(axis=1))
        return cls(
            np.array([numbers.get(name, 0) for name in snapshot.names], np.int32),
            csr_array(lists + lists.T, dtype=np.int8),
            csr_array(listed * (1 / np.maximum(lengths, 1e-9))[:, None]),
        )

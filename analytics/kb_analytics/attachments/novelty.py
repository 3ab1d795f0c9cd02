"""What a proposal would add to WordNet: a word, a sense, or only a twin of a sense that it has."""

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.senses.space import SenseSpace
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Bools, Ints, binary, entries, expand, row_sizes

WORD, SENSE, TWIN = range(3)  # the most wanted first
LINKS = ("HYPERNYM", "INSTANCE_HYPERNYM", "SIMILAR_TO", "VERB_GROUP", "ALSO_SEE", "ENTAILS")
CHUNK = 20_000  # pairs of vectors, which bounds memory
SAMPLE = 2_000  # links


class Novelty:
    """Without a sense space, only WordNet's links tell a twin."""

    def __init__(self, snapshot: Snapshot, space: SenseSpace | None) -> None:
        self.snapshot, self.space = snapshot, space

    def of(self, words: Ints, synsets: Ints) -> Ints:
        """WORD, SENSE or TWIN for each word in the synset beside it. An unknown word is -1."""
        known = np.flatnonzero((words >= 0) & self.snapshot.in_wordnet[words])
        owner, own, _ = expand(self.snapshot.senses, words[known])
        pair = known[owner]
        found = np.full(len(words), WORD)
        found[known] = SENSE
        found[pair[self._are_linked(own, synsets[pair])]] = TWIN
        left = found[pair] == SENSE
        found[pair[left][self._are_near(own[left], synsets[pair[left]])]] = TWIN
        return found

    @stored
    def links(self) -> csr_array:
        """synsets × synsets, in either direction."""
        one_way = self.snapshot.related(*LINKS)
        return binary(one_way + one_way.T)

    def _are_linked(self, a: Ints, b: Ints) -> Bools:
        """Directly, or as sisters. Satellites of one head are sisters too."""
        parents = self.snapshot.hypernyms + self.snapshot.heads
        return (entries(self.links, a, b) > 0) | (row_sizes(parents[a] * parents[b]) > 0)

    def _are_near(self, a: Ints, b: Ints) -> Bools:
        """As near as linked synsets usually are, which holds whatever the scale of the space."""
        near = np.zeros(len(a), bool)
        if self.space and len(a) and self.links.nnz:
            step = max(1, self.links.nnz // SAMPLE)
            linked = self.space.cosines(*(ends[::step] for ends in self.links.nonzero()))
            usual = np.quantile(linked, 0.25)
            for start in range(0, len(a), CHUNK):
                some = slice(start, start + CHUNK)
                near[some] = self.space.cosines(a[some], b[some]) > usual
        return near

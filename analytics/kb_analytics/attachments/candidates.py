"""What is to be judged: each paraphrase of a target against each of the target's synsets."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.caching import cached_property
from kb_analytics.groups import Groups
from kb_analytics.senses.prior import sense_mass
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Bools, Floats, Ints, batches, entries, expand, from_edges, row_sizes

BATCH = 10_000  # triples


@dataclass(frozen=True)
class Words:
    """Candidate words, with all that features may know of them. One row for each."""

    ids: Ints  # positions in the snapshot
    links: csr_array  # the weight of each paraphrase
    targets: csr_array  # the WordNet words that propose it
    vectorless: Bools  # treat it as having no vector
    unmentioned: Bools  # treat it as absent from WordNet: its senses, definitions and phrases

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, rows: slice | Ints) -> "Words":
        return Words(*(column[rows] for column in vars(self).values()))


def words_with_targets(snapshot: Snapshot, ids: Ints) -> Words:
    """These words, each with WordNet's words of its own part of speech that it paraphrases."""
    rows, others, _ = expand(snapshot.links, ids)
    kept = _is_target_for(snapshot, others, ids[rows])
    targets = from_edges(rows[kept], others[kept], (len(ids), len(snapshot.words)))
    no = np.zeros(len(ids), bool)
    return Words(ids, snapshot.links[ids], targets, vectorless=no, unmentioned=no)


def paraphrases_of(snapshot: Snapshot, targets: Ints) -> Ints:
    """The words that these targets propose."""
    rows, words, _ = expand(snapshot.links, targets)
    return np.unique(words[_is_target_for(snapshot, targets[rows], words)])


def _is_target_for(snapshot: Snapshot, targets: Ints, words: Ints) -> Bools:
    is_alike = snapshot.pos[targets] == snapshot.pos[words]
    return snapshot.in_wordnet[targets] & is_alike & (targets != words)


def in_batches(snapshot: Snapshot, words: Words) -> Iterator["Candidates"]:
    """The candidates of these words, a few thousand triples at a time, which bounds memory."""
    words = words[np.flatnonzero(row_sizes(words.targets))]
    triples = (words.targets @ row_sizes(snapshot.senses)).astype(np.int64)
    return (Candidates(snapshot, words[rows]) for rows in batches(triples, BATCH))


class Candidates:
    """The (word, target, synset) triples of some words, and their distinct (word, synset) pairs.

    A word comes with all of its targets, so its features never depend on what else was asked.
    """

    def __init__(self, snapshot: Snapshot, words: Words) -> None:
        self.snapshot = snapshot
        self.words = words
        rows, targets, _ = expand(words.targets, np.arange(len(words)))
        choice, self.synset, _ = expand(snapshot.senses, targets)
        self.row = rows[choice]
        self.target = targets[choice]
        self.word = words.ids[self.row]
        self.rivals = Groups(choice, len(targets))  # the senses of one target, for one word

        keys = self.row.astype(np.int64) * len(snapshot.synsets) + self.synset
        distinct, self.pair = np.unique(keys, return_inverse=True)
        self.pair_row, self.pair_synset = np.divmod(distinct, len(snapshot.synsets))
        self.pair_word = words.ids[self.pair_row]
        self.by_word = Groups(self.pair_row, len(words))  # the pairs of one word

        self._by_pair = np.argsort(self.pair, kind="stable")
        self._proposers = Groups(self.pair[self._by_pair], len(distinct))

    def __len__(self) -> int:
        return len(self.pair_row)

    @cached_property
    def first(self) -> Ints:
        """The first triple of each word and target."""
        return self.rivals.offsets[:-1]

    def best(self, values: Floats) -> Floats:
        """For each pair, the greatest value among its triples."""
        return self._proposers.max(values[self._by_pair])

    def mean(self, values: Floats) -> Floats:
        return self._proposers.mean(values[self._by_pair])

    @cached_property
    def other_senses(self) -> tuple[Groups, Ints, Floats]:
        """For each pair, the word's senses but this one: their synsets, and how common each is."""
        pair, synset, _ = expand(self.snapshot.senses, self.pair_word)
        visible = (synset != self.pair_synset[pair]) & ~self.words.unmentioned[self.pair_row[pair]]
        pairs = Groups(pair[visible], len(self))
        # The shares are worked out afresh, as the hidden sense has a rank and a count too.
        word, synset = self.pair_word[pairs.index], synset[visible]
        rank = entries(self.snapshot.ranks, word, synset)
        hidden = entries(self.snapshot.ranks, self.pair_word, self.pair_synset)[pairs.index]
        mass = sense_mass(
            entries(self.snapshot.counts, word, synset), rank - (hidden > 0) * (hidden < rank)
        )
        return pairs, synset, mass / pairs.sum(mass)[pairs.index]

    @cached_property
    def is_member(self) -> Bools:
        """Each pair's label. No feature may read it."""
        return entries(self.snapshot.senses, self.pair_word, self.pair_synset) > 0

    @cached_property
    def is_closed(self) -> Bools:
        """The paper's triples: the word belongs to one of the target's synsets."""
        return self.rivals.sum(self.is_member[self.pair])[self.rivals.index] > 0

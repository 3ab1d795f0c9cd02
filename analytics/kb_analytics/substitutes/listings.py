"""What a thesaurus lists with a target, and with the members of its senses."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats, Ints, expand, row
from kb_analytics.substitutes.weights import Features
from kb_analytics.thesaurus import Thesaurus
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of

MOST_DRAWN = 50


class Listings:
    def __init__(self, thesaurus: Thesaurus, snapshot: Snapshot) -> None:
        self.thesaurus, self.snapshot = thesaurus, snapshot
        self.drawn = lru_cache(5_000)(self._drawn)
        # For each part of speech, WordNet's word at each of the thesaurus's entries, or -1.
        self._words = {pos: np.full(thesaurus.links.shape[0], -1) for pos in PARTS_OF_SPEECH}
        for pos, words in self._words.items():
            own = np.flatnonzero(
                (snapshot.pos == pos) & snapshot.in_wordnet & (thesaurus.entry > 0)
            )
            words[thesaurus.entry[own]] = own

    def features(
        self, target: str, lemmas: Sequence[str], senses: Sequence[int], belief: Floats
    ) -> Features:
        entry, *_ = entries = self._entries([target, *(f"{w}.{pos_of(target)}" for w in lemmas)])
        links, overlap = (
            self._links([entry], np.ones(1))[entries[1:]],
            self._overlap(entry, entries[1:]),
        )
        # Each sense's other members vote, as far as the sense is theirs and is meant here.
        sense, member, share = expand(self.snapshot.member_shares, np.array(senses, int))
        voters = self.thesaurus.entry[member]
        votes = np.sqrt(share) * (voters != entry) * (voters > 0)
        votes = belief[sense] * votes / (np.bincount(sense, votes) + 0.3)[sense]
        return {
            "thesaurus.known": entries[1:] > 0,
            "thesaurus.listed": links > 0,
            "thesaurus.mutual": links > 1,
            "thesaurus.overlap": np.sqrt(overlap),
            "thesaurus.sense": self._links(voters, votes)[entries[1:]],
        }

    def _drawn(self, target: str) -> list[str]:
        """The words listed with the target that most of the same headwords list."""
        if pos_of(target) not in self._words:
            return []
        (entry,), words = self._entries([target]), self._words[pos_of(target)]
        listed = row(self.thesaurus.links, entry)[0]
        listed = listed[words[listed] >= 0]
        best = listed[np.argsort(-self._overlap(entry, listed), kind="stable")[:MOST_DRAWN]]
        return [self.snapshot.names[word] for word in words[best].tolist()]

    def _entries(self, ids: Sequence[str]) -> Ints:
        words = self.snapshot.words.positions(ids)
        return self.thesaurus.entry[words] * (words >= 0)

    def _links(self, entries: Sequence[int] | Ints, weights: Floats) -> Floats:
        """For every entry, the weighted sum of its links with these."""
        at, others, links = expand(self.thesaurus.links, np.asarray(entries, int))
        sums = np.bincount(others, links * weights[at], self.thesaurus.links.shape[0])
        return np.asarray(sums, float)

    def _overlap(self, entry: int, others: Ints) -> Floats:
        profile = np.zeros(self.thesaurus.profiles.shape[1], np.float32)
        headwords, weights = row(self.thesaurus.profiles, entry)
        profile[headwords] = weights
        return self.thesaurus.profiles[others] @ profile

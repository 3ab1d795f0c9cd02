"""The words around a word in WordNet and among the paraphrases."""

from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Floats, Ints, expand, row

MOST_SIBLINGS = 40  # a larger family, such as all kinds of person, has little in common
MOST_ALIKE = 2000  # in a large pack, a common word shares a paraphrase with most others


class Neighbourhood:
    """WordNet and the paraphrases, arranged for looking up one target after another."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.neighbours = lru_cache(10_000)(self._neighbours)
        self.members = lru_cache(20_000)(self._members)

    @stored
    def relatives(self) -> dict[str, csr_array]:
        """synsets × synsets"""
        return {
            "similar": self.snapshot.related("SIMILAR_TO"),
            "hypernym": self.snapshot.hypernyms,
            "hyponym": self.snapshot.related("HYPONYM"),
            "related": self.snapshot.related("ALSO_SEE", "VERB_GROUP", "ENTAILS"),
        }

    @stored
    def squares(self) -> Floats:
        """Of the length of each word's list of paraphrases."""
        # Two short lists overlap by chance, so each counts as a little longer than it is.
        return self.snapshot.links.power(2).sum(axis=1) + 0.5

    def _members(self, synset: int) -> dict[str, float]:
        """P(synset | word) for each member's lemma."""
        return self._lemmas(*row(self.snapshot.member_shares, synset))

    def _neighbours(self, synset: int) -> dict[str, list[int]]:
        """The synsets behind each of the links that WordNet gives."""
        found = {kind: row(m, synset)[0].tolist() for kind, m in self.relatives.items()}
        families = [row(self.relatives["hyponym"], parent)[0] for parent in found["hypernym"]]
        if self.snapshot.satellite[synset]:
            families += [row(self.relatives["similar"], head)[0] for head in found["similar"]]
        siblings = [
            s for family in families if len(family) <= MOST_SIBLINGS for s in family.tolist()
        ]
        return {"synonym": [synset], **found, "sibling": [s for s in siblings if s != synset]}

    def opposites(self, synset: int) -> list[int]:
        return row(self.snapshot.antonyms, synset)[0].tolist()

    def around(self, synset: int) -> list[int]:
        """Every synset whose members bear on this one's substitutes."""
        return [*chain(*self.neighbours(synset).values()), *self.opposites(synset)]

    def direct(self, word: int) -> dict[str, float]:
        """The weight of each paraphrase, in whichever direction it was loaded."""
        return self._lemmas(*row(self.snapshot.links, word))

    def indirect(self, word: int) -> dict[str, float]:
        """The cosine of the word's list of paraphrases with the most similar lists."""
        direct, first = row(self.snapshot.links, word)
        via, reached, second = expand(self.snapshot.links, direct)
        others, at = np.unique(reached, return_inverse=True)
        weights = np.zeros(len(others), np.float32)
        np.add.at(weights, at, first[via] * second)
        cosines = weights / np.sqrt(self.squares[others] * self.squares[word])
        best = np.lexsort((others, -cosines))[:MOST_ALIKE]
        return self._lemmas(others[best], cosines[best])

    def _lemmas(self, words: Ints, values: Floats) -> dict[str, float]:
        names = self.snapshot.names
        return {names[w]: value for w, value in zip(words.tolist(), values.tolist(), strict=True)}

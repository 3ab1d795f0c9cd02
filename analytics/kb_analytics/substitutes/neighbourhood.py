"""The words around a word in WordNet and among the paraphrases."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.lexicon import Lexicon
from kb_analytics.sparse import Floats, Ints, expand, row

MOST_SIBLINGS = 40  # a larger family, such as all kinds of person, has little in common
MOST_ALIKE = 2000  # in a large pack, a common word shares a paraphrase with most others


class Neighbourhood:
    """WordNet and the paraphrases, arranged for looking up one target after another."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.relatives = {
            "similar": lexicon.related("SIMILAR_TO"),
            "hypernym": lexicon.related("HYPERNYM", "INSTANCE_HYPERNYM"),
            "hyponym": lexicon.related("HYPONYM"),
            "related": lexicon.related("ALSO_SEE", "VERB_GROUP", "ENTAILS"),
        }
        self.adjacent = csr_array(sum(self.relatives.values()))
        self.neighbours = lru_cache(10_000)(self._neighbours)
        # Two short lists overlap by chance, so each counts as a little longer than it is.
        self._squares = self.lexicon.links.power(2).sum(axis=1) + 0.5

    def senses(self, word: str) -> dict[int, float]:
        """P(synset | word) for a word id."""
        if word not in self.lexicon.words:
            return {}
        synsets, shares = row(self.lexicon.sense_shares, self.lexicon.words.position[word])
        return dict(zip(synsets.tolist(), shares.tolist(), strict=True))

    def members(self, synset: int) -> dict[str, float]:
        """P(synset | word) for each member's lemma."""
        return self._lemmas(*row(self.lexicon.member_shares, synset))

    def _neighbours(self, synset: int) -> dict[str, list[int]]:
        """The synsets behind each of the links that WordNet gives."""
        found = {kind: row(m, synset)[0].tolist() for kind, m in self.relatives.items()}
        families = [row(self.relatives["hyponym"], parent)[0] for parent in found["hypernym"]]
        if self.lexicon.satellite[synset]:
            families += [row(self.relatives["similar"], head)[0] for head in found["similar"]]
        siblings = [s for family in families if len(family) <= MOST_SIBLINGS for s in family]
        return {"synonym": [synset], **found, "sibling": [s for s in siblings if s != synset]}

    def opposites(self, synset: int) -> Iterator[int]:
        """Direct antonyms, and an adjective's indirect ones: damp is opposed to dry and arid."""
        similar = self.relatives["similar"]
        heads = row(similar, synset)[0].tolist() if self.lexicon.satellite[synset] else []
        for head in (synset, *heads):
            for opposite in row(self.lexicon.opposites, head)[0].tolist():
                yield from (opposite, *row(similar, opposite)[0].tolist())

    def around(self, synset: int) -> list[int]:
        """Every synset whose members bear on this one's substitutes."""
        return [*chain(*self.neighbours(synset).values()), *self.opposites(synset)]

    def direct(self, word: int) -> dict[str, float]:
        """The weight of each paraphrase, in whichever direction it was loaded."""
        return self._lemmas(*row(self.lexicon.links, word))

    def indirect(self, word: int) -> dict[str, float]:
        """The cosine of the word's list of paraphrases with the most similar lists."""
        direct, first = row(self.lexicon.links, word)
        via, reached, second = expand(self.lexicon.links, direct)
        others, at = np.unique(reached, return_inverse=True)
        weights = np.zeros(len(others), np.float32)
        np.add.at(weights, at, first[via] * second)
        cosines = weights / np.sqrt(self._squares[others] * self._squares[word])
        best = np.lexsort((others, -cosines))[:MOST_ALIKE]
        return self._lemmas(others[best], cosines[best])

    def _lemmas(self, words: Ints, values: Floats) -> dict[str, float]:
        names = self.lexicon.names
        return {names[w]: value for w, value in zip(words.tolist(), values.tolist(), strict=True)}

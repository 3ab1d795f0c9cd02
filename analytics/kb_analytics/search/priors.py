"""What a word means when it stands alone, as it does in a query."""

from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from kb_analytics.search.synonyms import UNLISTED, Synonyms
from kb_analytics.senses.model import SenseModel
from kb_analytics.snapshot import Sense
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.spelling import unaccented

NOUN_WEIGHT = 3  # people search for things: `couch` does not mean the verb
INFLECTED_WEIGHT = 0.4  # of a lemma's uses, those that are in one inflected form
UNLISTED_ODDS = 0.2  # of a sense that the graph lacks, against all those that it has

Shares = Mapping[Sense, float]


class Priors:
    """P(sense | form) with no context, among the senses of some `parts` of speech."""

    def __init__(self, synonyms: Synonyms, model: SenseModel, parts: str) -> None:
        self._synonyms, self._model, self._parts = synonyms, model, parts
        known = synonyms.words.union(synonyms.snapshot.wordnet_words)
        self._lemmas = synonyms.snapshot.lemmatiser.among(known).lemmas
        self._masses, self.of_form = cache(self._masses_of), cache(self._of_form)

    def words(self, form: str) -> list[str]:
        """The ids of the words that a form may be, with its accents or else without."""
        for name in dict.fromkeys((form, unaccented(form))):
            if words := [f"{w}.{pos}" for pos in self._parts for w in self._lemmas(name, pos)]:
                return words
        return []

    def of_lemmas(self, words: Iterable[str]) -> dict[str, Shares]:
        """By the name of each word id, P(sense | name) for the senses of which it is the lemma."""
        return {
            name: {s: p for s, p in self.of_form(name).items() if word_name(s.word) == name}
            for name in set(map(word_name, words))
        }

    def _of_form(self, form: str) -> Shares:
        """P(sense | form), over all the words that it may be."""
        masses = {
            sense: mass * (1 if word_name(word) == form else INFLECTED_WEIGHT)
            for word in self.words(form)
            for sense, mass in self._masses(word).items()
        }
        return normalised(masses)

    def _masses_of(self, word: str) -> Shares:
        senses = self._synonyms.senses_of(word)
        known = [sense for sense in senses if sense.rank != UNLISTED]
        shares = self._model.usual_shares(known) if len(known) > 1 else np.ones(len(known))
        odds = dict(zip(known, shares.tolist(), strict=True))
        odds |= dict.fromkeys(senses[len(known) :], UNLISTED_ODDS)
        uses = (1 + sum(s.frequency for s in known)) * (NOUN_WEIGHT if pos_of(word) == "n" else 1)
        return {sense: uses * share for sense, share in normalised(odds).items()}


def normalised(masses: Shares) -> Shares:
    total = sum(masses.values())
    return {sense: mass / total for sense, mass in masses.items()}

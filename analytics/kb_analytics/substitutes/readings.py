"""The words that a form can be, out of context."""

from functools import lru_cache

from kb_analytics.lexicon import Lexicon
from kb_loaders.english.ids import PARTS_OF_SPEECH, word_name
from kb_loaders.english.morphology import Lemmatiser

# P(form | word): for the lemma itself, and for any one inflection.
FORM_SHARES = {"n": (0.75, 0.25), "v": (0.35, 0.2), "a": (0.95, 0.03), "r": (0.95, 0.03)}


class Readings:
    def __init__(self, lexicon: Lexicon, lemmatiser: Lemmatiser) -> None:
        self.lemmatiser = lemmatiser
        self.key = lru_cache(200_000)(self._key)
        self.lemmas = lru_cache(100_000)(lemmatiser.lemmas)
        self._position = lexicon.words.position
        self._counts = (lexicon.counts.sum(axis=1) + lexicon.senses.sum(axis=1) / 2).tolist()

    def count(self, word: str) -> float:
        """How often a word id was tagged, smoothed by its number of senses."""
        return 0.1 + (self._counts[self._position[word]] if word in self._position else 0)

    def of(self, form: str, parts: str = PARTS_OF_SPEECH) -> dict[str, float]:
        """count(word) P(form | word) for each word id."""
        return {
            f"{lemma}.{pos}": self.count(f"{lemma}.{pos}") * FORM_SHARES[pos][lemma != form]
            for pos in parts
            for lemma in self.lemmatiser.lemmas(form, pos)
        }

    def likeliest(self, form: str) -> str:
        found = self.of(form)
        return max(found, key=found.__getitem__, default=f"{form}.x")

    def _key(self, form: str) -> str:
        """The name under which a token is counted: its commonest lemma, or else itself."""
        return word_name(self.likeliest(form))

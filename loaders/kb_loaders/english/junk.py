"""What a table of paraphrases holds besides English words: fragments, foreign words, misprints."""

import re
from collections.abc import Callable
from functools import cache

import wordfreq

from kb_loaders.english.affixes import PREFIXES, SUFFIXES
from kb_loaders.english.function_words import DETERMINERS, FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.spelling import skeleton, unaccented
from kb_loaders.english.tokens import parts

NEIGHBOURS = ("fr", "es", "de", "it", "pt", "nl")
WHOLE = re.compile(r"[^\W_]+([- '/][^\W_]+)*[+#]*|([a-z]\.){2,}")
CONJUNCTIONS = frozenset({"and", "or", "but", "that", "which"})
FOREIGN_PARTICLES = frozenset({"al", "del", "du", "el", "la", "le", "ul", "von"})  # of names
NUMBER = re.compile(r"\d+(s|st|nd|rd|th)?")
ESTABLISHED = 3e-6  # a share of all words; few names and no misprints are as common


def is_foreign(word: str) -> bool:
    """Whether it is much commoner in a neighbouring language."""
    english = wordfreq.get_frequency_dict("en").get(word, 0)
    shares = (wordfreq.get_frequency_dict(language, "small") for language in NEIGHBOURS)
    return any(other.get(word, 0) > 2 * english for other in shares)


def is_coined(word: str, pos: str, is_word: Callable[[str, str | None], bool]) -> bool:
    """Whether it is a word with an affix, or two words joined.

    `is_word` is asked about each part, with the part of speech that it must have, if any.
    """
    for cut in range(2, len(word) - 3):
        head, tail = word[:cut], word[cut:]
        if (PREFIXES.fullmatch(head) or (cut > 3 and is_word(head, None))) and is_word(tail, pos):
            return True
    rules = (rule.partition(":") for rule in SUFFIXES[pos].split())
    return any(
        is_word(word.removesuffix(ending) + earlier, None)
        for ending, _, earlier in rules
        if word.endswith(ending) and len(word) > len(ending) + 3
    )


class JunkFinder:
    """Judges the words that WordNet lacks, in a table that was mined from translations."""

    def __init__(self, lemmatiser: Lemmatiser) -> None:
        import lemminflect  # which imports spaCy if it can

        self._listed = lemminflect.getAllLemmas
        self._lemmatiser = lemmatiser
        self._names = set(map(word_name, lemmatiser.words))
        self._shares = wordfreq.get_frequency_dict("en")
        self._part_fault = cache(self._find_part_fault)

    def fault(self, name: str) -> str | None:
        """`fragment`, `foreign`, or `unknown` for a name or misprint. None for English."""
        if name in self._names or name in FUNCTION_WORDS:
            return None
        words = name.split()
        if not WHOLE.fullmatch(name) or {words[0], words[-1]} & CONJUNCTIONS:
            return "fragment"
        if words[-1] in DETERMINERS:
            return "fragment"
        pieces = parts(name.replace("/", " "))
        if FOREIGN_PARTICLES.intersection(pieces):
            return "foreign"
        return next(filter(None, map(self._part_fault, pieces)), None)

    def _find_part_fault(self, word: str) -> str | None:
        word = word.removesuffix("'s")
        if word in FUNCTION_WORDS or PREFIXES.fullmatch(word) or NUMBER.fullmatch(word):
            return None
        if word in self._names or self._listed(word):
            return None
        share = self._shares.get(word, 0)
        is_established, is_made = share >= ESTABLISHED, share > 0 and self._is_coined(word)
        if is_established and (is_made or unaccented(word) in self._names):  # smartphone, café
            return None
        if is_foreign(word):
            return "foreign"
        if is_established or is_made or skeleton(word) in self._names:
            return None
        return "unknown"

    def _is_coined(self, word: str) -> bool:
        return any(
            self._lemmatiser.lemmas(word, pos)
            or is_coined(word, pos, lambda part, _: part in self._names)
            for pos in PARTS_OF_SPEECH
        )

"""The forms in which people type a word. None is made up: wordfreq or the graph has each."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from kb_analytics.snapshot import Snapshot
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.paradigms import inflections
from kb_loaders.english.spelling import unaccented
from kb_loaders.english.tokens import parts

# In Zipf's scale, which is log10 of the uses in a billion words:
RAREST = 1.5
RAREST_COINAGE = 2.0  # of a spelling that no dictionary of ours has
INFLECTION_GAP = 1.7  # how much rarer than its lemma a form may be; mass nouns' plurals are more so
ACCENT_GAP = 1.3  # the same for a spelling with accents, against the one without
LATIN_1_LETTER = 0xC3  # the first byte of é, ñ and the like in UTF-8

_TOKEN = re.compile(r"[^\W_]+(?:[.'][^\W_]+)*")


def tokens(term: str) -> list[str]:
    """Much as Lucene's standard tokeniser has them."""
    return _TOKEN.findall(term)


def is_searchable(term: str) -> bool:
    """Whether it is more than function words, which would match everywhere, and punctuation.

    Lucene refuses a whole file over one term that its analyser reduces to nothing.
    """
    return term.isprintable() and not FUNCTION_WORDS.issuperset(tokens(term))


class Spellings:
    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self.zipf = snapshot, cache(snapshot.frequencies.zipf)
        self._accented = dict(self._common_with_accents())
        others = snapshot.names.take(np.flatnonzero(~snapshot.in_wordnet & ~snapshot.is_junk))
        self._hyphenated = {_closed(name): name for name in others if "-" in name}
        self.inflected = cache(self._inflected)

    def _common_with_accents(self) -> Iterator[tuple[str, str]]:
        """Words without their accents and with them, the commonest last."""
        forms = self._snapshot.frequencies.forms
        places = np.flatnonzero(forms.letters == LATIN_1_LETTER)
        for form in forms.take(np.unique(forms.offsets.searchsorted(places, "right") - 1)[::-1]):
            least = max(RAREST_COINAGE, self.zipf(plain := unaccented(form)) - ACCENT_GAP)
            if plain.isascii() and len(plain) > 3 and self.zipf(form) >= least:
                yield plain, form

    def is_typed(self, name: str) -> bool:
        """Whether it is common enough for anyone to search for it."""
        return self.zipf(name) >= RAREST

    def _inflected(self, word: str) -> list[str]:
        """A word id's name and its usual inflections. A search for `big` is not for `bigger`."""
        name = word_name(word)
        forms = inflections(word, self._snapshot.irregular) if pos_of(word) in "nv" else []
        return [name, *(form for form in forms if self._is_usual(form, name))]

    def _is_usual(self, form: str, name: str) -> bool:
        pairs = zip(parts(form), parts(name), strict=False)
        return all(self.zipf(new) >= self.zipf(old) - INFLECTION_GAP for new, old in pairs)

    def others(self, form: str) -> list[str]:
        """A noun without its accents or with them, and as one word or two: `letterbox`, `wi-fi`."""
        plain = unaccented(form)
        accented = "".join(self._accented.get(part, part) for part in re.split("([- ])", plain))
        found, closed = [plain, accented], _closed(plain)
        if closed == plain:
            found.append(self._hyphenated.get(plain, plain))
        elif closed and self.zipf(closed) >= RAREST_COINAGE and not self._is_word(closed):
            found.append(closed)
        return [other for other in dict.fromkeys(found) if other != form]

    def _is_word(self, form: str) -> bool:
        """Whether a closed spelling is a word of its own, as `hardball` is beside `hard ball`."""
        return any(self._snapshot.lemmatiser.lemmas(form, pos) for pos in PARTS_OF_SPEECH)


def _closed(form: str) -> str:
    """A word, or a compound of two content words as one. Any other phrase gives ""."""
    words = parts(form)
    return "".join(words) if len(words) <= 2 and FUNCTION_WORDS.isdisjoint(words) else ""

"""The one place that normalises a word, and the rules that tell respellings apart from words."""

import re
import unicodedata

_PLAIN = str.maketrans({"_": " ", "’": "'", "‘": "'", "‐": "-", "‑": "-"})
_LIGATURES = str.maketrans({mark: unicodedata.normalize("NFKC", mark) for mark in "ﬀﬁﬂﬃﬄﬅﬆ"})

# British and American endings. The stems have a least length, as "four" is not "for".
_VARIANTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[a-z]{2}[^aeioucdt]|.[aeiou]d|and|end|anc)our|(?<=^od)our", "or"),
        (r"(?<=[a-z]{3})([iy])s(?=e[sdr]?s?$|ing|ation|able)", r"\1z"),
        (r"(?<=[a-z]{2}[btg])re(?=s?$)", "er"),
        (r"(?<=[a-z]{3})ogue(?=s?$)", "og"),
        (r"(?<=[a-z]{3})ence(?=s?$|less)", "ense"),
        (r"(?<=gram)me(?=s?$)", ""),
        (r"([aeiou][^aeiou]+[aeiou]{1,2}l)l(?=ed|ing|er|or|ous|ment|s?$)", r"\1"),
        (r"(?<=[a-z]{2}[iu]l)l(?=ful)", ""),
        (r"[ao]e(?=[a-z]{3})", "e"),
        (r"(?<=dg)e(?=ment)", ""),
        (r"(?<=[a-z]{3})e(?=able)", ""),
        (r"(?<=sul)ph", "f"),
        (r"^grey", "gray"),
        (r"(?<=m)ould", "old"),
        (r"^sceptic", "skeptic"),
        (r"^enquir", "inquir"),
        (r"^practiz", "practic"),
    )
]


def normalise(text: str) -> str:
    """A word as the graph names it: lower case, NFC, and single spaces inside a phrase."""
    if text.isascii():
        return " ".join(text.lower().replace("_", " ").split())
    return " ".join(unicodedata.normalize("NFC", text.lower()).translate(_PLAIN).split())


def fold_ligatures(text: str) -> str:
    """Spell out the ligatures of typeset text, as in ﬁsh. Letters such as æ and œ stay.

    `normalise` does not, as a stored word may hold one: look the text up as it stands first.
    """
    return text if text.isascii() else text.translate(_LIGATURES)


def unaccented(text: str) -> str:
    """Without accents and ligatures, as WordNet spells café."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def skeleton(text: str) -> str:
    """What all spellings of a word share: no accents, hyphens, dots or spaces, American endings."""
    letters = "".join(filter(str.isalnum, unaccented(normalise(text))))
    return americanised(letters) or normalise(text)


def americanised(word: str) -> str:
    """A normalised word with American endings. The rules overshoot, so it may be no word."""
    for pattern, replacement in _VARIANTS:
        if pattern.search(word):  # which is much quicker than substituting nothing
            word = pattern.sub(replacement, word)
    return word

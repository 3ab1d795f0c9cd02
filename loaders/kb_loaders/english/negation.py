"""Words that a prefix or an ending sets against each other, and words that are denied."""

import re
from collections.abc import Sequence
from itertools import takewhile

from kb_loaders.english.function_words import FUNCTION_WORDS, word_set

_NEGATING = re.compile("(un|in|im|il|ir|non|dis|anti|de|mis|counter|not|pre|post|sub|semi)[- ]?")
_OPPOSED = [
    *(("over", "under"), ("pre", "post"), ("up", "down"), ("micro", "macro")),
    *(("inter", "intra"), ("in", "out"), ("in", "ex")),
]
_DENY_THE_LAST = word_set("free proof resistant repellent substitute alternative replacement")
_DENY_THE_NEXT = word_set("non anti zero faux fake imitation low reduced")
_DENY_THE_REST = word_set("no not without excluding sans")
_IN_A_LIST = word_set("or nor and a an any , / -")


def denied(forms: Sequence[str]) -> set[int]:
    """The positions of what is said to be absent: `sugar-free`, `faux fur`, `no added salt`.

    `forms` are a sentence's tokens, in lower case.
    """
    words = [(at, form) for at, form in enumerate(forms) if form != "-"]
    found = set()
    for number, (at, form) in enumerate(words):
        before, after = words[max(number - 1, 0) : number], words[number + 1 : number + 2]
        if form == "free" and after and after[0][1] in ("of", "from"):
            found.update(_list_from(forms, after[0][0] + 1))
        elif form in _DENY_THE_REST:
            found.update(_list_from(forms, at + 1))
        elif form in _DENY_THE_NEXT:
            found.update(place for place, _ in after)
        elif form in _DENY_THE_LAST:
            found.update(place for place, _ in before)
            if form == "free":  # which then is not `gratis`
                found.update(at for _, word in before if word.isalpha())
    return found


def _list_from(forms: Sequence[str], start: int) -> list[int]:
    """The positions of the words from there on. A comma ends them, unless `or` is to come."""
    goes_on = _IN_A_LIST if {"or", "nor"} & set(forms[start:]) else _IN_A_LIST - {","}

    def belongs(at: int) -> bool:
        return forms[at] in goes_on or (forms[at].isalnum() and forms[at] not in FUNCTION_WORDS)

    return list(takewhile(belongs, range(start, len(forms))))


def opposed(one: str, other: str) -> bool:
    """Whether two words are as unstable and stable, careless and careful, or input and output."""
    return _negates(one, other) or _negates(other, one)


def _negates(word: str, other: str) -> bool:
    if word.endswith("less") and other in (word[:-4], word[:-4] + "ful"):
        return True
    if word[-1:] != other[-1:]:  # as most pairs do
        return False
    if word.endswith(other) and _NEGATING.fullmatch(word.removesuffix(other)):
        return True
    word, other = word.replace("-", ""), other.replace("-", "")
    return any(word.startswith(a) and other == b + word.removeprefix(a) for a, b in _OPPOSED)

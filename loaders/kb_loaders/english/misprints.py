"""Telling a misprint from a word that no dictionary has yet."""

import re
import string
from collections.abc import Callable

VOWELS = "aeiouy"
DRAWN_OUT = re.compile(r"(.)\1\1")  # sooo
COMMON = 3.0  # the least Zipf frequency of a word that is taken to have been meant
# By how many powers of ten it is commoner than its misprint. A short word is near many others.
LEAD, LEAD_IF_SHORT, SHORT = 1.5, 3.0, 4


def is_misprint(form: str, zipf: Callable[[str], float]) -> bool:
    """Whether one of the usual slips makes it from a far commoner word, or it is drawn out."""
    if DRAWN_OUT.search(form):
        return True
    least = max(COMMON, zipf(form) + (LEAD_IF_SHORT if len(form) <= SHORT else LEAD))
    return any(zipf(meant) >= least for meant in _corrections(form, zipf(form) > 0))


def _corrections(form: str, is_attested: bool) -> set[str]:
    """Many people swap, drop or double a letter, or mistake a vowel. Other slips do not recur."""
    found = set()
    for at in range(1, len(form) + 1):
        start, end = form[:at], form[at:]
        found.add(start[:-1] + end[:1] + start[-1] + end[1:])
        found.update(start + letter + end for letter in string.ascii_lowercase)
        if end and (end[0] == start[-1] or end[0] in VOWELS or not is_attested):
            found.add(start + end[1:])
        if end and (end[0] in VOWELS or not is_attested):
            others = VOWELS if is_attested else string.ascii_lowercase
            found.update(start + letter + end[1:] for letter in others)
    return found - {form, form + "s", form + "d"}

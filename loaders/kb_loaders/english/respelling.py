"""Telling a respelling from another word, where the rules of `skeleton` do not reach."""

import re
from functools import lru_cache

from kb_loaders.english.spelling import skeleton

SHORTEST_BY_CONSONANTS = 6  # letters; shorter words differ in a vowel alone, as drip and drop do

_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("ph", "f"),
        ("(?<=dr)aught", "aft"),
        ("(?<=pl)ough", "ow"),
        ("(?<=[a-z]{2})ugh|(?<=g)h", ""),
        ("^gel|^gaol", "jail"),
        ("c(?=[eiy])|z", "s"),
        ("c?[cq]ue(?=s?$|book)|ck?", "k"),
        ("(?<=.)e?y", "i"),
        ("[eu]r", "er"),
        (r"(.)\1", r"\1"),
        ("(?<=[^aeiou]{2})e$|(?<=x)e$", ""),
    )
]


@lru_cache(200_000)
def _sounds(word: str) -> str:
    letters = skeleton(word)
    for pattern, sound in _SOUNDS:
        letters = pattern.sub(sound, letters)
    return letters


def is_respelling(word: str, other: str) -> bool:
    """Whether two synonyms are one word, as cheque and check, or pyjamas and pajamas, are."""
    first, second = _sounds(word), _sounds(other)
    if min(len(word), len(other)) >= SHORTEST_BY_CONSONANTS and " " not in word + other:
        first, second = (re.sub("(?<=.)[aeiou]+", "-", sounds) for sounds in (first, second))
    return first == second

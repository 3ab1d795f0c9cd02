"""The ways in which people write a part of speech or a synset."""

import re
from typing import Any

from kb.errors import InputError
from loaders.spelling import normalise

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "x": "other"}

_POS = {name: pos for pos, name in POS_NAMES.items()} | {"s": "a", "adj": "a", "adv": "r"}
_KEY_POS = dict(zip("12345", "nvara", strict=True))

_ID = re.compile(r"(?:[a-z][\w-]*-)?(?P<offset>\d{4,})-(?P<pos>[nvasr])")  # also WN-LMF's
_KEY = re.compile(r"(?P<lemma>.+)%(?P<type>[1-5])(?P<rest>:\d+:\d+.*)")
_NAME = re.compile(r"(?P<lemma>.+?)\.(?P<pos>[nvasr])\.(?P<number>\d{1,4})(\..+)?")


def part_of_speech(text: str) -> str:
    """The graph's letter for `n`, `noun`, `ADJ` and the like."""
    pos = _POS.get(text.lower(), text.lower())
    if pos not in POS_NAMES:
        raise InputError(f"{text!r} is not a part of speech. Use n, v, a or r.")
    return pos


def word_name(word_id: str) -> str:
    return word_id.rpartition(".")[0]


def is_synset(text: str) -> bool:
    """Whether a text has the form of a synset's id, sense key or name."""
    return any(form.fullmatch(text.strip().lower()) for form in (_ID, _KEY, _NAME))


def synset_reference(text: str) -> dict[str, Any]:
    """What show/find-synsets needs to find the synset that `text` means."""
    reference: dict[str, Any] = {"text": text, "id": text.strip(), "index": 0}
    plain = text.strip().lower()
    if found := _ID.fullmatch(plain):
        reference["id"] = f"{found['offset']:0>8}-{part_of_speech(found['pos'])}"
    elif found := _KEY.fullmatch(plain):
        # Corpora write a satellite's key with a 3 as often as with a 5.
        types = "35" if found["type"] in "35" else found["type"]
        reference["keys"] = [f"{found['lemma']}%{kind}{found['rest']}" for kind in types]
        reference["word"] = f"{normalise(found['lemma'])}.{_KEY_POS[found['type']]}"
    elif found := _NAME.fullmatch(plain):
        # As in NLTK, bright.a.02 counts all the adjective's senses, and bright.s.01 its satellites.
        reference["word"] = f"{normalise(found['lemma'])}.{part_of_speech(found['pos'])}"
        reference["satellite"] = found["pos"] == "s"
        reference["index"] = int(found["number"]) - 1
    return reference

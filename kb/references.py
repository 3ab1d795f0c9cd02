"""The ways in which people write a part of speech, a synset or a name."""

import re
from typing import Any

from kb.errors import InputError
from kb_loaders.english.spelling import normalise
from kb_loaders.tags import parse_tag
from kb_loaders.wordnet import synset_id

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb", "x": "other"}

_KEY_POS = dict(zip("12345", "nvara", strict=True))

_KEY = re.compile(r"(?P<lemma>.+)%(?P<type>[1-5])(?P<rest>:\d+:\d+.*)")
_ILI = re.compile(r"(?:c?ili[:-]|https?://globalwordnet\.org/(?:c?ili/)+)?(i\d{1,7})")
_NAME = re.compile(r"(?P<lemma>.+?)\.(?P<pos>[nvasr])\.(?P<number>\d{1,4})(\..+)?")


def part_of_speech(text: str) -> str:
    """The graph's letter for `n`, `noun`, `ADJ`, `VBD` and the like."""
    tag = parse_tag(text)
    if tag is None:
        raise InputError(f"{text!r} is not a part of speech. Use n, v, a or r.")
    return tag.pos or "x"


def is_synset(text: str) -> bool:
    """Whether a text has the form of a synset's id, ILI, sense key or name."""
    plain = text.strip().lower()
    return bool(synset_id(plain)) or any(form.fullmatch(plain) for form in (_ILI, _KEY, _NAME))


def is_new_sense(text: str) -> bool:
    """Whether a text has the form of a new sense's id."""
    return bool(re.fullmatch("new-[0-9a-f]{12}-[nvar]", text.strip().lower()))


def synset_reference(text: str) -> dict[str, Any]:
    """The `id`, `ili`, or `word` with its `keys` or `index`, that a text gives for a synset."""
    reference: dict[str, Any] = {"id": text.strip()}
    plain = text.strip().lower()
    if id := synset_id(plain):
        reference["id"] = id
    elif found := _ILI.fullmatch(plain):
        reference["ili"] = found[1]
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


def checked_name(name: str) -> str:
    """The name of a source, model or inventory, which must also serve as a file's name."""
    if not re.fullmatch(r"\w[\w.+-]{0,99}", name):
        raise InputError(
            f"{name!r} cannot be a name. Use up to 100 letters, digits, dots and dashes."
        )
    return name

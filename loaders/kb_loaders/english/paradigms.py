"""All the inflected forms of a lemma, quickly enough for a whole vocabulary."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

import lemminflect

from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.inflection import head_of

_CLASSES = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
_CONSONANT_Y = re.compile("[^aeiou]y$")
_NO_PLURAL = re.compile("[^su]s$|[^aeiou]ae$|[^a-zà-ÿ]$|^.$")  # one already, or not a word


def inflections(word: str, irregular: Mapping[str, Sequence[str]]) -> list[str]:
    """The forms of a word id, other than its name. `irregular` has WordNet's, by id.

    A phrase inflects its head: `gave up`, `field mice`, `points of view`.
    """
    name, pos = word_name(word), pos_of(word)
    forms = [*irregular.get(word, ())]
    parts = name.split(" ")
    if pos in "nv" or len(parts) == 1:
        at = head_of(parts, pos)
        before, head, after = parts[:at], parts[at], parts[at + 1 :]
        heads = _forms(head, pos, tuple(irregular.get(f"{head}.{pos}", ())))
        forms += [" ".join([*before, form, *after]) for form in heads]
    return sorted(set(forms) - {name})


@lru_cache(maxsize=100_000)
def _forms(word: str, pos: str, irregular: tuple[str, ...]) -> tuple[str, ...]:
    """What the dictionaries list. Rules serve for the words, or the forms, that they lack."""
    listed = lemminflect.getAllInflections(word, _CLASSES[pos]) if pos in _CLASSES else {}
    # It also lists respellings, such as "fee'd" and "under-went".
    forms = [
        form.lower()
        for some in listed.values()
        for form in some
        if form.isalpha() or not word.isalpha()
    ]
    if pos == "n" and not irregular and set(forms) <= {word} and not _NO_PLURAL.search(word):
        forms.append(word[:-2] + "en" if re.search("[^u]man$", word) else _with_s(word))
    elif pos == "v" and not forms:
        forms.append(_with_s(word))
        if not any(form.endswith("ing") for form in irregular):
            forms.append(re.sub("(?<![eoy])e$", "", word) + "ing")
        if all(form.endswith(("ing", "s")) for form in irregular):
            forms.append(_with_i(word).removesuffix("e") + "ed")
    return (*irregular, *forms)


def _with_s(word: str) -> str:
    takes_es = word.endswith(("s", "x", "z", "ch", "sh")) or _CONSONANT_Y.search(word)
    return _with_i(word) + "es" if takes_es else word + "s"


def _with_i(word: str) -> str:
    return word[:-1] + "i" if _CONSONANT_Y.search(word) else word

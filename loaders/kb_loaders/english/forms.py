"""Which inflections of its lemma a form can be. The tagger chooses among them."""

from functools import lru_cache

import lemminflect

from kb_loaders.english.inflection import head_of
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import parts

BASE = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}
PAST = "VBD", "VBN"


def possible_tags(form: str, lemma: str, pos: str) -> list[str]:
    """The Penn tags that a normalised form may have: "cut" is VB, VBD or VBN, and "chose" VBD."""
    base, stems = BASE.get(pos, "X"), parts(lemma)
    pairs = zip(parts(form), stems, strict=False)
    changed = [(word, stem) for word, stem in pairs if skeleton(word) != skeleton(stem)]
    if not changed or pos not in BASE or skeleton(form) == skeleton(lemma):
        head = stems[head_of(stems, pos)]
        if pos == "v":
            return [base, *_listed(head, head, PAST)]
        return [base, "NNS"] if pos == "n" else [base]
    word, stem = changed[0]
    if pos == "n":
        return ["NN" if word.endswith("'s") else "NNS"]
    if pos != "v":
        return [base + ("S" if word.endswith("st") else "R")]
    if word in ("am", "are"):
        return [base]
    if word.endswith("ing") and word != "sing":
        return ["VBG"]
    return _listed(word, stem, (*PAST, "VBZ")) or (["VBZ"] if word.endswith("s") else [*PAST])


@lru_cache(20_000)
def _listed(form: str, lemma: str, tags: tuple[str, ...]) -> list[str]:
    return [tag for tag in tags if lemma and form in lemminflect.getInflection(lemma, tag)]

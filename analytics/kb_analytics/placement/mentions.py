"""The words of a definition that may name its genus or a synonym, each with its senses."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from kb_analytics.doc import Encoding
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.model import Ambiguity, SenseModel
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.sparse import Floats
from kb_loaders.english.function_words import DETERMINERS, FUNCTION_WORDS, word_set
from kb_loaders.english.spelling import normalise, skeleton

PRONOUNS = word_set("one someone somebody anyone")  # "one who ..." is a person
LIGHT_VERBS = word_set("be have do")
COPULAS = word_set("is are refers refer means mean describes denotes involves occurs happens :")
BEFORE_TERMS = word_set("a an the to term , )")
ASIDES = word_set("( ,")  # "A tort, or civil wrong, is"
LONGEST_PREAMBLE = 14  # tokens
SHELLS = word_set("kind type sort form variety species term name word any one each")
AFTER_SHELLS = word_set("of for used given")
BREAKS = word_set("; : .")
FOLLOWERS = ("of", "that", "who", "which", "or", ",", "to", "for", "")


class Mention(NamedTuple):
    """Some tokens of a definition, and how likely each of their senses is there."""

    at: list[int]
    senses: list[Sense]
    probabilities: Floats


def mentions(model: SenseModel, definition: Encoding, pos: str) -> list[Mention]:
    """In order. A phrase is one, and so is each of its words."""
    found = sorted(_ambiguities(model.snapshot, definition.forms, pos), key=lambda one: one.at)
    return [
        Mention(one.at, [sense for senses in one.words for sense in senses], weighed.probabilities)
        for one, weighed in zip(found, model.weigh(definition, found), strict=True)
    ]


def _ambiguities(snapshot: Snapshot, forms: Sequence[str], pos: str) -> Iterator[Ambiguity]:
    for at, form in enumerate(map(normalise, forms)):
        if form in PRONOUNS:
            lemmas = snapshot.lemmatiser.lemmas("someone", pos)
        elif form in FUNCTION_WORDS and form not in LIGHT_VERBS and pos != "r":
            continue
        else:
            lemmas = snapshot.lemmatiser.lemmas(form, pos)
        if lemmas:
            yield Ambiguity([at], [snapshot.senses_of(f"{lemma}.{pos}") for lemma in lemmas])
    for places, words in snapshot.phrases.unbroken(forms):
        if pos == "n" and forms[places[0]].lower() in DETERMINERS:  # "a level" is no exam
            continue
        if senses := [snapshot.senses_of(word) for word in words if word.endswith(f".{pos}")]:
            yield Ambiguity(places, senses)


def preamble(forms: Sequence[str], word: str) -> int:
    """The tokens with which a definition names its word: "In law, a tort is", or "Torts:"."""
    name = skeleton(word)
    spellings = {name, f"{name}s", f"{name}es", f"{name.removesuffix('y')}ies"} if name else ()
    forms = forms[:LONGEST_PREAMBLE]
    for start, end in combinations(range(len(forms)), 2):
        if (not start or forms[start - 1] in BEFORE_TERMS) and (
            forms[end] in COPULAS | ASIDES and skeleton("".join(forms[start:end])) in spellings
        ):
            return next((at + 1 for at in range(end, len(forms)) if forms[at] in COPULAS), 0)
    return 0


def positions(
    definition: Encoding, found: Sequence[Mention], word: str, pos: str
) -> dict[str, Floats]:
    """For each mention: where it stands in the definition of a word."""
    forms = [*map(str.lower, definition.forms), ""]
    is_preamble = np.arange(len(forms)) < preamble(forms, word)
    own = np.append(definition.tags[:, TAGS.index(pos)], 0)
    content = np.append(1 - definition.tags[:, TAGS.index("other")], 0)
    clause = np.cumsum([form in BREAKS for form in forms] & ~is_preamble)
    depth = np.cumsum([(form == "(") - (form == ")") for form in forms])
    first, last = (np.array([mention.at[end] for mention in found], int) for end in (0, -1))
    in_phrase = np.zeros(len(forms))
    in_phrase[[at for mention in found if len(mention.at) > 1 for at in mention.at]] = 1

    is_body = (depth == 0) & ~is_preamble
    content *= is_body
    ends = own * (1 - np.append(own[1:], 0)) * is_body  # of a run, as a compound's head does
    pairs = enumerate(pairwise(forms))
    shells = [at for at, (noun, after) in pairs if noun in SHELLS and after in AFTER_SHELLS]
    ends[shells] = 0  # "a kind of hat" names a hat
    before = np.arange(len(forms)) < first[:, None]
    same_clause = clause == clause[first, None]
    following = np.array(["" if forms[at + 1] in BREAKS else forms[at + 1] for at in last], str)
    return {
        "tag": own[last if pos == "n" else first],
        "is_head": ends[last],
        "heads_before": np.log1p(before @ ends),
        "heads_before_in_clause": np.log1p((before & same_clause) @ ends),
        "words_before": np.log1p(before @ content),
        "clause": np.log1p(clause[first]),
        "clause_words": np.log1p(same_clause @ content),
        "in_brackets": depth[first] > 0,
        "in_preamble": is_preamble[first],
        "is_phrase": last > first,
        "in_phrase": in_phrase[first] * (last == first),
        "after_of": np.array(["of" in forms[max(at - 2, 0) : at] for at in first]),
        "after_or": np.array([forms[at - 1] in ("or", ",") for at in first]),
        "after_negation": np.array([forms[at - 1] in ("not", "without", "no") for at in first]),
        **{f"before_{word or 'end'}": following == word for word in FOLLOWERS},
    }

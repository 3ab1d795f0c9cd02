"""Making a substitute fit its place: inflection, capitals and the indefinite article."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

import lemminflect

from kb_loaders.english.function_words import DETERMINERS, PREPOSITIONS, word_set

# An auxiliary among these shows that "caught" is a participle, not the past tense.
BEFORE_PARTICIPLE = re.compile(
    r"ha(ve|s|d|ving)|am|is|are|was|were|be(en|ing)?|g[eo]t(s|ting|ten)?|'(ve|d|s|re|m)"
)
BEFORE_VERB = re.compile(r"not|n't|never|also|just|already|ever|always|all|often|still|\w+ly")
SINGULAR_SUBJECTS = frozenset({"he", "she", "it"})
DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
UNCHANGED_PLURALS = word_set("aircraft craft deer fish means offspring series sheep species")
PLURAL_ENDINGS = [("s", ""), ("es", ""), ("es", "is"), ("ies", "y"), ("ves", "f"), ("ves", "fe")]
# A capital A is an article only at the start of a sentence: not in "Plan A failed".
ARTICLE = re.compile(
    r"(?:(?<![\w'’.-])(?=a)|(?:^|[.!?:]\s)\W{0,9})(?P<letter>[aA])[nN]?(?P<space>\s+)"
    r"""(?:["'“‘(*_]|<[^<>]*>)*$"""  # quotes and markup are not heard
)
VOWEL_SOUND = re.compile(
    r"(?!e[uw]|onc?e\b|u[bkrstv][aeiou]|uni(?![dmn])|unanim)[aeiou]|h(eir|onest|ono|our)"
)


def penn_tag(form: str, lemma: str, pos: str, before: Sequence[str]) -> str:
    """The Penn tag of a normalised form of a lemma, or "" for the lemma itself.

    `before` holds the lower-case tokens to its left, which tell a participle from a past tense.
    """
    if pos == "v":
        return _verb_tag(form.split(" ")[0], lemma.split(" ")[0], before)
    if form == lemma or pos == "x":
        return ""
    if pos == "n":
        return "NNS" if form.endswith("s") or form in _forms(lemma, "NNS") else ""
    stem = "JJ" if pos == "a" else "RB"
    if form.endswith("st"):
        return stem + "S"
    return stem + "R" if form.endswith(("er", "worse", "more", "less")) else ""


def _verb_tag(form: str, lemma: str, before: Sequence[str]) -> str:
    previous = next((word for word in reversed(before) if not BEFORE_VERB.fullmatch(word)), "")
    participle = previous in DETERMINERS or bool(BEFORE_PARTICIPLE.fullmatch(previous))
    if form == lemma:  # but "has put" and "she put" are inflected
        if participle and form in _forms(lemma, "VBN"):
            return "VBN"
        return "VBD" if previous in SINGULAR_SUBJECTS and form in _forms(lemma, "VBD") else ""
    if form.endswith("ing"):
        return "VBG"
    if form in _forms(lemma, "VBZ"):
        return "VBZ"
    if form in _forms(lemma, "VBP"):
        return ""
    past, perfect = form in _forms(lemma, "VBD"), form in _forms(lemma, "VBN")
    return "VBN" if (participle if past == perfect else perfect) else "VBD"


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """A word or phrase in the form that a Penn tag names: "give up" as VBD is "gave up"."""
    words = lemma.split(" ")
    if not tag or not lemma:
        return lemma
    if tag in DEGREES:
        return _degree(lemma, tag)
    head = head_of(words, tag[0].lower())
    if words[head].replace("-", "").isalpha() and not (tag == "NNS" and is_plural(words[head])):
        words[head] = _forms(words[head], tag)[0]
    return " ".join(words)


def _degree(lemma: str, tag: str) -> str:
    if lemma in ("more", "most", "less", "least"):
        return lemma
    # WordNet lists some comparatives as lemmas: "larger" must not become "more larger".
    kind = "ADJ" if tag.startswith("JJ") else "ADV"
    bases = lemminflect.getAllLemmas(lemma, kind).get(kind, ())
    base = bases[0] if bases and lemma.endswith(("er", "st", "worse")) else lemma
    listed = lemminflect.getInflection(base, tag, inflect_oov=False)
    if listed and " " not in base and not (kind == "ADV" and base.endswith("ly")):
        return listed[0]
    return f"{DEGREES[tag]} {base}"


def _forms(word: str, tag: str) -> tuple[str, ...]:
    forms = lemminflect.getInflection(word, tag) if word else ()
    return tuple(form for form in forms if "'" not in form) or (word,)  # it lists "fee'd"


def head_of(words: Sequence[str], pos: str) -> int:
    """The word that inflects: a verb's first, the one before a preposition, or the last."""
    last = len(words) - 1
    return (
        0 if pos == "v" else next((i - 1 for i in range(1, last) if words[i] in PREPOSITIONS), last)
    )


@lru_cache(maxsize=100_000)
def is_plural(noun: str) -> bool:
    stems = [noun.removesuffix(end) + new for end, new in PLURAL_ENDINGS if noun.endswith(end)]
    plurals = (lemminflect.getInflection(stem, "NNS", inflect_oov=False) for stem in stems if stem)
    return noun == "people" or any(noun in some for some in plurals)


@lru_cache(maxsize=100_000)
def is_countable(noun: str, zipf: Callable[[str], float]) -> bool:
    """Whether its plural is in use. That of a mass noun, as "advices", is forty times rarer."""
    words = noun.split(" ")
    head = words[head_of(words, "n")]
    if (plural := inflect(head, "NNS")) == head:
        return head in UNCHANGED_PLURALS or is_plural(head)
    return zipf(plural) >= zipf(head) - 1.6


def match_case(form: str, model: str) -> str:
    """A form with the capitals of the word that it replaces."""
    if model.isupper() and len(model) > 1:
        return form.upper()
    return form[:1].upper() + form[1:] if model[:1].isupper() else form


def agreed_article(text: str, start: int, form: str) -> tuple[int, int, str] | None:
    """The place and new form of an "a" or "an" that would not suit a form put in at `start`."""
    if article := ARTICLE.search(text, max(start - 40, 0), start):
        ending = "n" if VOWEL_SOUND.match(form.lower()) else ""
        agreed = article["letter"] + (
            ending.upper() if form[:2].isupper() and text.isupper() else ending
        )
        place = article.start("letter"), article.start("space")
        if text[slice(*place)].lower() != agreed.lower():
            return *place, agreed
    return None

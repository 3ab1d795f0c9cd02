"""Making a substitute fit its place: its inflection and capitals."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import lemminflect

from kb_loaders.english.function_words import PARTICLES, PREPOSITIONS, word_set

DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
UNCHANGED_PLURALS = word_set("aircraft craft deer fish means offspring series sheep species")
PLURAL_ENDINGS = [("s", ""), ("es", ""), ("es", "is"), ("ies", "y"), ("ves", "f"), ("ves", "fe")]
# Where lemminflect's first form is a rare one, or that of another word.
USUAL_FORMS = {
    "NNS": {"person": "people", "staff": "staff"} | {noun: noun for noun in UNCHANGED_PLURALS},
    "VBD": {"forecast": "forecast", "program": "programmed"},
    "VBN": {"bear": "borne", "light": "lit", "program": "programmed", "quit": "quit"}
    | {"relay": "relayed", "wake": "woken"},
    "VBG": {"program": "programming"},
}
# Compounds that inflect at an unusual end: attorneys general, but major generals; stir fried.
ADJECTIVES_AFTER = word_set("apparent designate elect general laureate martial public royal")
BEFORE_THEIR_NOUN = word_set("brigadier general lieutenant major")
VERBS_AFTER = word_set(
    """bake boil bomb broil check clean click cook crochet dance dive drive dry dye examine feed fly
    freeze fry glide hop jam jump land paint plate proof punch question read record review roast
    shop sit skate ski stamp stitch test train wash write"""
)
BEFORE_THEIR_COMPLEMENT = word_set("bleed come go keep let make run stay take talk wipe")
INFLECTED_WHOLE = word_set("good-for-nothing jack-in-the-box stick-in-the-mud free-for-all")
PREFIXES = word_set("co de dis fore inter mis pre re un")


@lru_cache(maxsize=100_000)
def inflect(lemma: str, tag: str) -> str:
    """A word or phrase in the form that a Penn tag names: "give up" as VBD is "gave up"."""
    words = lemma.split(" ")
    if not tag or not lemma:
        return lemma
    if tag in DEGREES:
        return _degree(lemma, tag)
    if tag == "NNS" and lemma in ("still life", "low life"):
        return f"{lemma}s"
    head = head_of(words, tag[0].lower())
    words[head] = _inflected_word(words[head], tag)
    return " ".join(words)


def _inflected_word(word: str, tag: str) -> str:
    """Of a compound only the head inflects: mothers-in-law, window-shopped, breastfed."""
    if not word.replace("-", "").isalpha() or (tag == "NNS" and is_plural(word)):
        return word
    if tag == "NNS" and (word.isupper() or word in INFLECTED_WHOLE):
        return word + ("es" if word.endswith("x") else "s")
    if usual := USUAL_FORMS.get(tag, {}).get(word):
        return usual
    if "-" in word:
        parts = word.split("-")
        is_phrasal = tag != "NNS" and parts[-1] in PARTICLES
        head = head_of(parts, "n") if tag == "NNS" else 0 if is_phrasal else -1
        is_particle = tag == "NNS" and parts[head] in PARTICLES | PREPOSITIONS
        parts[head] = parts[head] + "s" if is_particle else _inflected_word(parts[head], tag)
        return "-".join(parts)
    if tag == "NNS" and word.endswith("erby"):
        return word.removesuffix("by") + "sby"
    start = 0 if _is_listed(word, tag) else _last_part(word, tag)
    return word[:start] + _forms(word[start:], tag)[0]


def _last_part(word: str, tag: str) -> int:
    """Where the last word of a closed compound starts, or else 0."""
    for start in range(2, len(word) - 2):
        first = word[:start]
        is_word = first in PREFIXES or (start > 2 and _is_word(first))
        if is_word and _is_listed(word[start:], tag):
            return start
    return 0


def _is_word(form: str) -> bool:
    """Not by lemminflect's lemmas, whose table takes as long to load as the encoder."""
    return any(map(lemminflect.getAllInflections, (form, form.removesuffix("s"))))


def _is_listed(word: str, tag: str) -> bool:
    return bool(word and lemminflect.getInflection(word, tag, inflect_oov=False))


def _degree(lemma: str, tag: str) -> str:
    if lemma in ("more", "most", "less", "least"):
        return lemma
    # WordNet lists some comparatives as lemmas: "larger" must not become "more larger".
    kind = "ADJ" if tag.startswith("JJ") else "ADV"
    base = lemma
    if lemma.endswith(("er", "st", "worse")):
        base = lemminflect.getAllLemmas(lemma, kind).get(kind, [lemma])[0]
    listed = lemminflect.getInflection(base, tag, inflect_oov=False)
    if listed and " " not in base and not (kind == "ADV" and base.endswith("ly")):
        return listed[0]
    return f"{DEGREES[tag]} {base}"


def _forms(word: str, tag: str) -> tuple[str, ...]:
    forms = lemminflect.getInflection(word, tag) if word else ()
    return tuple(form for form in forms if "'" not in form) or (word,)  # it lists "fee'd"


def head_of(words: Sequence[str], pos: str) -> int:
    """Which word of a phrase inflects: mostly a verb's first, and else the last."""
    last = len(words) - 1
    if pos == "v":
        is_compound = last == 1 and words[0] not in BEFORE_THEIR_COMPLEMENT
        return last if is_compound and words[last] in VERBS_AFTER else 0
    for at in range(1, last):
        if words[at] in PREPOSITIONS or words[at] == "de":
            return at - 1
    if last and words[last] in ADJECTIVES_AFTER and words[last - 1] not in BEFORE_THEIR_NOUN:
        return last - 1
    if last == 1 and words[last] in PARTICLES | PREPOSITIONS and _heads_a_particle(words[0]):
        return 0
    return last


def _heads_a_particle(word: str) -> bool:
    """Runners-up and days off, but cover-ups: a word that is no verb itself takes the plural."""
    is_noun = _is_listed(word, "NNS") and not _is_listed(word, "VBD")
    return is_noun or (word in ("looker", "passer"))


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

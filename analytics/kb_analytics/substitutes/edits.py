"""Putting a substitute in a token's place: its inflection and capitals, and what agrees with it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kb_analytics.doc import Token
from kb_loaders.english.articles import agreed_article
from kb_loaders.english.function_words import OBJECT_PRONOUNS, PARTICLES
from kb_loaders.english.inflection import inflect, match_case
from kb_loaders.english.spelling import normalise

POSSESSIVE = re.compile(r"( ?['’])(?:[sS]\b|(?=\s))")  # among tokens it stands apart
OPEN_QUOTE = re.compile(r"(?<!\w)['‘](?:[^'’]|['’]\w)*$")


class Splice(NamedTuple):
    start: int
    end: int
    new: str


def fitted(token: Token, lemma: str) -> str:
    """A lemma inflected and capitalised to stand in a token's place."""
    casing = token.form
    if token.has_own_capitals:
        casing = normalise(casing).title() if token.starts_sentence else normalise(casing)
    return match_case(inflect(_spelling(token, lemma), token.tag), casing)


def _spelling(token: Token, lemma: str) -> str:
    """With the capitals that it has in the token's sense: a doctor is an MD, and Md is a metal."""
    snapshot = token.snapshot
    if (word := snapshot.words.find(f"{lemma}.{token.pos}")) < 0:
        return lemma
    if not (always := snapshot.capitalised[word]):
        if not snapshot.is_acronym[word]:
            return lemma
        if not re.search("[aeiouy]", lemma):
            return lemma.upper()
    field = token.sense and snapshot.lexnames[token.sense.synset]
    meant = {sense.synset for sense in token.senses}
    synsets = [sense.synset for sense in snapshot.senses_of(f"{lemma}.{token.pos}")]
    synsets.sort(key=lambda synset: (synset not in meant, snapshot.lexnames[synset] != field))
    if not synsets or not (always or synsets[0] in meant):
        return always or lemma
    return next((name for name in snapshot.lemmas[synsets[0]] if name.lower() == lemma), lemma)


def splices(token: Token, lemma: str) -> list[Splice]:
    """What puts a lemma in: with its article agreed, and a particle after a short object."""
    form, later = fitted(token, lemma), []
    verb, _, particle = form.rpartition(" ")
    parts = token.pos == "v" and particle.lower() in PARTICLES and verb and " " not in verb
    if len(token.spans) > 1:
        start, end = token.spans[-1]
        gap = len(token.text[:start].rstrip())
        later = [Splice(start, end, particle) if parts else Splice(gap, end, "")]
    elif parts and _has_pronoun_object(token):
        end = token.places[token.at[-1] + 1].end
        later = [Splice(end, end, f" {particle}")]
    form = verb if parts and later else form
    article = agreed_article(token.text, token.start, _spelling(token, lemma))
    return [
        *([Splice(*article)] if article else []),
        Splice(token.start, token.end, form),
        *later,
        *_possessive(token, form),
    ]


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with changes that do not overlap."""
    pieces: list[str] = []
    at = 0
    for start, end, new in sorted(splices):
        pieces += text[at:start], new
        at = end
    return "".join(pieces) + text[at:]


def _possessive(token: Token, form: str) -> list[Splice]:
    """A plural's ending agrees with it: the children's toys, but the kids' toys."""
    ending = POSSESSIVE.match(token.right) if token.tag == "NNS" else None
    if not ending or OPEN_QUOTE.search(token.left):
        return []
    s = "" if form.lower().endswith("s") else "S" if form.isupper() else "s"
    new = ending[1] + s
    return [] if new == ending[0] else [Splice(token.end, token.end + ending.end(), new)]


def _has_pronoun_object(token: Token) -> bool:
    """Not "her", which may begin a longer one."""
    return bool(token.after) and token.after[0] in OBJECT_PRONOUNS - {"her"}

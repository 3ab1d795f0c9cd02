"""Putting a substitute in a token's place: its inflection and capitals, and what agrees with it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kb_analytics.doc import Token
from kb_loaders.english.function_words import OBJECT_PRONOUNS, PARTICLES
from kb_loaders.english.inflection import agreed_article, inflect, match_case
from kb_loaders.english.spelling import normalise

POSSESSIVE = re.compile(r"['’](?:[sS]\b|(?=\s))")
OPEN_QUOTE = re.compile(r"(?<!\w)['‘](?:[^'’]|['’]\w)*$")


class Splice(NamedTuple):
    start: int
    end: int
    new: str


def fitted(token: Token, lemma: str) -> str:
    """A lemma inflected and capitalised to stand in a token's place."""
    word, casing = token.snapshot.words.find(f"{lemma}.{token.pos}"), token.form
    spelt = token.snapshot.capitalised[word] if word >= 0 else ""
    if token.has_own_capitals:
        casing = normalise(casing).title() if token.starts_sentence else normalise(casing)
    return match_case(inflect(spelt or lemma, token.tag), casing)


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
    article = agreed_article(token.text, token.start, form)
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
    new = ending[0][0] + s
    return [] if new == ending[0] else [Splice(token.end, token.end + ending.end(), new)]


def _has_pronoun_object(token: Token) -> bool:
    """Not "her", which may begin a longer one."""
    return bool(token.after) and token.after[0] in OBJECT_PRONOUNS - {"her"}

"""Running text as sentences of tokens, each with its place in the text."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kb_loaders.english.tokens import CLITIC, TOKEN

LONGEST = 96  # tokens; a longer sentence is cut, at a comma if there is one
REACH = 2_000  # characters on each side of a word, in which the ends of its sentence are sought

_ABBREVIATIONS = "mr|mrs|ms|dr|prof|st|jr|sr|gen|gov|sen|rep|inc|corp|co|ltd|vs|fig|cf|etc|approx"
_END = re.compile(
    rf"""(?:(?<![\w'’])(?:{_ABBREVIATIONS}|[a-z])\.(?!\w))
    | (?P<stop>
        [.!?…]["'”’)\]]{{0,3}}(?=\s+["'“‘(\[]?(?-i:[A-Z]))
        | (?<=[a-z]{{2}})[.!?]{{1,3}}(?<!\.\.)(?=\s+[a-z])     # as typed without capitals
        | \n[^\S\n]*\n
    )""",
    re.VERBOSE | re.IGNORECASE,
)
_ADDRESS = r"""
    (?:[a-z]{2,8}://|www\.|(?:[\w-]{1,63}\.){1,4}[a-z]{2,8}/)[^\s<>"]*[\w/=]
    | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*
    | (?:[\w-]{1,63}\.){1,4}(?:com|org|net|edu|gov|io|uk)\b
    | (?<!\w)(?:[@\#]|[ru]/)[a-z_]\w*(?:[.-]\w+)*              # handles and hashtags
    | (?<![\w/])(?:[a-z]:|~|\.{1,2})?(?:[/\\][\w.-]*\w){2,}    # paths
"""
# Letters that an invisible mark, or a hyphen at the end of a line, only seems to part.
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_LINE_END = r"[^\S\n]{0,9}\n[^\S\n]{0,80}"
_JOINT = re.compile(
    rf"(?:(?<=\w)(?:\u00ad{_LINE_END}|[{_INVISIBLE}]+)|(?<=\w[-‐‑]){_LINE_END})(?=\w)"
)
_HYPHENS = str.maketrans("‐‑", "--")
_PIECE = re.compile(r"[^-]+|-")
# Text that was tokenised before has Penn's quotes, and clitics that stand alone.
_TOKEN = re.compile(
    rf"(?P<address>{_ADDRESS})|``|''|(?<=\w\s){CLITIC}|{TOKEN.pattern}", TOKEN.flags
)
_PLAIN = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "`": "'", "-": "--"}


class TextToken(NamedTuple):
    form: str
    start: int
    end: int


def sentences(text: str) -> Iterator[list[TextToken]]:
    """A sentence ends at an empty line, or at a stop that ends no abbreviation."""
    for start, end in pairwise([0, *_stops(text, 0, len(text)), len(text)]):
        yield from _cut(text_tokens(text, start, end))


def sentence_around(text: str, start: int, end: int) -> list[TextToken]:
    """The sentence that holds text[start:end], or the part of a long one that does."""
    first, last = max(start - REACH, 0), end + REACH
    stops = list(_stops(text, first, last))
    first = max((stop for stop in stops if stop <= start), default=first)
    last = min((stop for stop in stops if stop >= end), default=last)
    return next((part for part in _cut(text_tokens(text, first, last)) if part[-1].end > start), [])


def _stops(text: str, start: int, end: int) -> Iterator[int]:
    return (match.end() for match in _END.finditer(text, start, end) if match["stop"])


def _cut(tokens: list[TextToken]) -> Iterator[list[TextToken]]:
    at = 0
    while len(tokens) - at > LONGEST:
        places = range(at + LONGEST, at + LONGEST // 2, -1)
        cut = next((place for place in places if tokens[place - 1].form in ",;:."), places[0])
        yield tokens[at:cut]
        at = cut
    if tokens:
        yield tokens[at:]


def text_tokens(text: str, start: int, end: int) -> list[TextToken]:
    """The tokens of text[start:end]. A hyphen is one too, as each side of it may have a sense.

    Quotes get their plain forms, and a dash that joins nothing is told from a hyphen by `--`. An
    address is one token.
    """
    part = text[start:end].translate(_HYPHENS)
    places: Sequence[int] = range(start, end)
    if gaps := {start + at for joint in _JOINT.finditer(part) for at in range(*joint.span())}:
        part, places = _JOINT.sub("", part), [at for at in places if at not in gaps]
    return [
        TextToken(
            _PLAIN.get(token[0]) or piece[0].replace("’", "'"),
            places[piece.start()],
            places[piece.end() - 1] + 1,
        )
        for token in _TOKEN.finditer(part)
        for piece in ([token] if token["address"] else _PIECE.finditer(part, *token.span()))
    ]

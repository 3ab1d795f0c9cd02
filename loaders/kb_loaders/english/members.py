"""Finding the members of a synset in one of its examples."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.morphology import Lemmatiser

_PIECE = re.compile(r"[^- ]+|-")


class Found(NamedTuple):
    """tokens[start:end] is a form of the name at this position."""

    member: int
    start: int
    end: int


class MemberFinder:
    def __init__(self, lemmatiser: Lemmatiser) -> None:
        self._lemmatiser = lemmatiser
        self.lemmas = lru_cache(200_000)(self._lemmas)

    def find(self, tokens: Sequence[str], names: Iterable[str]) -> Iterator[Found]:
        """The first place of each name that the tokens hold, whether or not hyphens are tokens."""
        lemmas = list(map(self.lemmas, tokens))
        for member, name in enumerate(names):
            parts = _PIECE.findall(name) if "-" in tokens else name.split()
            for start in range(len(tokens) - len(parts) + 1):
                if all(part in lemmas[at] for at, part in enumerate(parts, start)):
                    yield Found(member, start, start + len(parts))
                    break

    def longest(self, tokens: Sequence[str], names: Iterable[str]) -> Found | None:
        """The longest of the names that the tokens hold, and of equals the first."""
        places = self.find(tokens, names)
        return min(places, key=lambda found: (found.start - found.end, found.start), default=None)

    def _lemmas(self, token: str) -> frozenset[str]:
        """All that a token could be a form of."""
        form = token.lower().removesuffix("'s")
        return frozenset().union(*(self._lemmatiser.guesses(form, pos) for pos in PARTS_OF_SPEECH))

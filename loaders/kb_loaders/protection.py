"""What a user keeps from being varied: words, regular expressions and spans."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import regex

from kb_loaders.english.inflection import inflect
from kb_loaders.errors import ReadError
from kb_loaders.sentences import PLAIN_WORDS, is_whole_number

TIMEOUT = 2  # seconds for one pattern on one text
_FLAGS = ("ASCII", "DOTALL", "IGNORECASE", "MULTILINE", "VERBOSE")  # `regex` numbers them anew

Spans = list[tuple[int, int]]
Finder = Callable[[str], Iterator[Any]]  # as `finditer`


@dataclass(frozen=True)
class Protection:
    finders: dict[str, Finder]  # by their pattern
    spans: Spans

    @classmethod
    def of(cls, given: Any) -> Self:
        """From one word or pattern, or from many and pairs of [start, end]."""
        is_many = isinstance(given, Iterable) and not isinstance(given, str)
        items = list(given) if is_many else [] if given is None else [given]
        patterns = [item for item in items if isinstance(item, str | re.Pattern)]
        spans = [_span(item) for item in items if not isinstance(item, str | re.Pattern)]
        return cls({repr(pattern): _finder(pattern) for pattern in patterns}, spans)

    def matches(self, text: str) -> Spans:
        """Where its words and patterns are in a text."""
        found = []
        for name, finder in self.finders.items():
            try:
                found += [match.span() for match in finder(text)]
            except (TimeoutError, MemoryError):
                raise ReadError(
                    f"The pattern {name} was stopped after {TIMEOUT} s on one text. It backtracks, "
                    "as a repeat within a repeat may. Simplify it, or protect plain words."
                ) from None
        return found


def _span(item: Any) -> tuple[int, int]:
    if not isinstance(item, list | tuple) or len(item) != 2 or not all(map(is_whole_number, item)):
        raise ReadError(
            f"Cannot protect {item!r:.60}. Give a list of words and spans, "
            'as in ["credit card", [0, 5]].'
        )
    return int(item[0]), int(item[1])


def _finder(protected: str | re.Pattern[str]) -> Finder:
    """Plain words are protected whole, in any letter case and in the plural."""
    if isinstance(protected, str) and re.fullmatch(PLAIN_WORDS, protected):
        forms = f"{protected}(?:e?s)?|{inflect(protected.lower(), 'NNS')}".replace(" ", r"\s+")
        return re.compile(rf"\b(?:{forms})\b", re.IGNORECASE).finditer
    try:
        pattern = re.compile(protected)
        flags = sum(getattr(regex, name) for name in _FLAGS if pattern.flags & getattr(re, name))
        return partial(regex.compile(pattern.pattern, flags).finditer, timeout=TIMEOUT)
    except (re.error, regex.error, OverflowError, RecursionError) as error:
        raise ReadError(
            f"Cannot protect {protected!r}: {error}. Give words, or a regular expression with a "
            "backslash before any sign that stands for itself."
        ) from error

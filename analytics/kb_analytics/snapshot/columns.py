"""Texts as arrays, which can be used where they are mapped with no parsing."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import chain, pairwise
from typing import Any, Self

import numpy as np
from xxhash import xxh3_64_intdigest

from kb_analytics.sparse import Ints, offsets_of

ERRORS = "surrogatepass"  # a user's text may hold half a character


@dataclass(eq=False)
class Texts(Sequence[str]):
    """A list of strings."""

    letters: np.ndarray  # UTF-8
    offsets: Ints

    def __post_init__(self) -> None:
        # A memoryview gives one element several times as fast as an array does.
        self._letters, self._offsets = self.letters.data, self.offsets.data

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        encoded = [text.encode("utf-8", ERRORS) for text in texts]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets_of(map(len, encoded)))

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, at: int | np.integer) -> str:  # type: ignore[override]
        return str(self._letters[self._offsets[at] : self._offsets[at + 1]], "utf-8", ERRORS)

    def __iter__(self) -> Iterator[str]:
        letters = self._letters
        return (str(letters[start:end], "utf-8", ERRORS) for start, end in pairwise(self._offsets))

    def take(self, positions: Ints) -> list[str]:
        return [self[at] for at in positions.tolist()]


@dataclass(eq=False)
class Index(Texts):
    """Strings whose positions can be found. They go by 64-bit hashes, which do not collide."""

    hashes: np.ndarray  # sorted
    order: Ints  # the position of each hash's text

    def __post_init__(self) -> None:
        super().__post_init__()
        self._hashes, self._order = self.hashes.data, self.order.data

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        texts = list(texts)
        hashes, plain = hashed(texts), Texts.of(texts)
        order = np.argsort(hashes, kind="stable").astype(np.int32)
        return cls(plain.letters, plain.offsets, hashes[order], order)

    def find(self, text: str) -> int:
        """Its position, or -1."""
        wanted = xxh3_64_intdigest(text.encode("utf-8", ERRORS))
        at = bisect_left(self._hashes, wanted)
        return self._order[at] if at < len(self._order) and self._hashes[at] == wanted else -1

    def positions(self, texts: Iterable[str]) -> Ints:
        """The position of each text, or -1."""
        rows = search(self.hashes, hashed(texts))
        rows[rows >= 0] = self.order[rows[rows >= 0]]
        return rows

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and self.find(text) >= 0


@dataclass(eq=False)
class TextLists(Sequence[list[str]]):
    """A list of lists of strings."""

    texts: Texts
    offsets: Ints

    @classmethod
    def of(cls, lists: Sequence[Sequence[str]]) -> Self:
        return cls(Texts.of(chain.from_iterable(lists)), offsets_of(map(len, lists)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, at: int | np.integer) -> list[str]:  # type: ignore[override]
        return [self.texts[n] for n in range(self.offsets.item(at), self.offsets.item(at + 1))]

    def __iter__(self) -> Iterator[list[str]]:
        texts = list(self.texts)
        return (texts[start:end] for start, end in pairwise(self.offsets.tolist()))


def hashed(texts: Iterable[str]) -> np.ndarray:
    hashes = (xxh3_64_intdigest(text.encode("utf-8", ERRORS)) for text in texts)
    return np.fromiter(hashes, np.uint64)


def search(hashes: np.ndarray, wanted: np.ndarray) -> Ints:
    """The place of each wanted hash among sorted ones, or -1."""
    if not len(hashes):
        return np.full(len(wanted), -1, np.int32)
    at = np.searchsorted(hashes, wanted).clip(max=len(hashes) - 1)
    return np.where(hashes[at] == wanted, at, -1).astype(np.int32)


def numbered(texts: Iterable[str]) -> Ints:
    """A number for each text, the same for equal ones, and in their sorted order."""
    texts = list(texts)
    number = {text: at for at, text in enumerate(sorted(set(texts)))}
    return np.fromiter(map(number.__getitem__, texts), np.int32)

"""A named set of word vectors, as `kb load vectors` and `kb embed` store it."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from kb_analytics.sparse import Floats, Ints
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name


@dataclass(frozen=True)
class Vectors:
    """Unit vectors by key. What has no vector gets zeros, so its cosines are 0."""

    rows: dict[str, int]
    words: Floats
    contexts: Floats | None = None  # skip-gram's output vectors, in the same rows
    tagged: bool = False  # keys such as bug.n
    checksum: str | None = None  # of the source that they were loaded from

    @classmethod
    def none(cls) -> Self:
        """A set in which nothing has a vector."""
        return cls({}, np.zeros((0, 1), np.float32))

    @classmethod
    def read(cls, folder: Path) -> Self:
        keys = json.loads((folder / "keys.json").read_bytes())
        contexts = folder / "contexts.npy"
        info = json.loads((folder / "info.json").read_bytes())
        return cls(
            {key: number for number, key in enumerate(keys)},
            np.load(folder / "vectors.npy", mmap_mode="r"),
            np.load(contexts, mmap_mode="r") if contexts.exists() else None,
            info.get("tagged", False),
            info.get("checksum"),
        )

    def find(self, text: str, pos: str | None = None) -> int:
        """The row of a word or token, or -1. Its own spelling and part of speech come first."""
        return next((self.rows[key] for key in self._keys(text, pos) if key in self.rows), -1)

    def of_words(self, ids: Sequence[str]) -> Floats:
        """Vectors for word ids such as `bug.n`. An unlisted phrase gets the mean of its words."""
        rows = np.array([self.find(word_name(word), pos_of(word)) for word in ids], int)
        vectors = self.take(rows)
        for number in np.flatnonzero(rows < 0).tolist():
            parts = word_name(ids[number]).split()
            if len(parts) > 1:
                found = [self.find(part) for part in parts]
                if min(found) >= 0:
                    vectors[number] = unit(self.words[found].sum(axis=0, dtype=np.float32))
        return vectors

    def of_tokens(self, tokens: Iterable[str], *, context: bool = False) -> Floats:
        return self.take(np.array([self.find(token) for token in tokens], int), context=context)

    def of_keys(self, keys: Iterable[str]) -> Floats:
        """Vectors under exactly these keys, such as synset ids."""
        return self.take(np.array([self.rows.get(key, -1) for key in keys], int))

    def take(self, rows: Ints, *, context: bool = False) -> Floats:
        """The vectors in these rows, zeros for -1. Word vectors stand in for absent contexts."""
        table = self.contexts if context and self.contexts is not None else self.words
        vectors = np.zeros((len(rows), table.shape[1]), np.float32)
        vectors[rows >= 0] = table[rows[rows >= 0]]
        return vectors

    def restricted(self, texts: Iterable[str]) -> Self:
        """Only what these words, phrases or tokens can find, in memory: small enough to send."""
        parts = {part for text in texts for part in (text, *text.split())}
        keys = sorted({key for part in parts for key in self._keys(part) if key in self.rows})
        kept = [self.rows[key] for key in keys]
        return type(self)(
            {key: number for number, key in enumerate(keys)},
            np.array(self.words[kept]),
            None if self.contexts is None else np.array(self.contexts[kept]),
            self.tagged,
            self.checksum,
        )

    def _keys(self, text: str, pos: str | None = None) -> Iterator[str]:
        for spelling in (text, text.lower(), text.title()):
            if self.tagged:
                yield from (f"{spelling}.{tag}" for tag in (pos or "") + PARTS_OF_SPEECH + "x")
            yield spelling


def unit(vectors: Floats) -> Floats:
    """Scaled to length 1 along the last axis. Zeros stay zeros."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)

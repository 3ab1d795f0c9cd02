"""Vectors of texts, encoded when they are first needed and kept on disk."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from kb_analytics.embeddings.encoder import SentenceEncoder
from kb_analytics.errors import AnalysisError
from kb_analytics.sparse import Floats
from kb_cypher import Progress

SHOWN = 500  # texts; fewer are done before a bar could be read


class TextStore:
    """A vector is kept under its text, so it serves any WordNet. Processes may share the file."""

    def __init__(self, path: Path, encoder: Callable[[], SentenceEncoder]) -> None:
        self._path = path
        self._encoder = encoder  # it is loaded only if something must be encoded

    def vectors(self, texts: Iterable[str], progress: Progress) -> dict[str, Floats]:
        wanted = set(texts)
        with self._open() as store:
            query = (
                "SELECT text, vector FROM vectors WHERE text IN (SELECT value FROM json_each(?))"
            )
            found = dict(store.execute(query, [json.dumps([*wanted])]))
            if missing := sorted(wanted - found.keys()):
                found |= self._encode(missing, store, progress)
        return {text: np.frombuffer(vector, "<f2") for text, vector in found.items()}

    @contextmanager
    def _open(self) -> Iterator[sqlite3.Connection]:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as store:
                store.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)"
                )
                yield store
        except sqlite3.Error as error:
            raise AnalysisError(
                f"Cannot use {self._path}: {error}. Check the free disk space, or delete that "
                "file, which is made again."
            ) from error

    def _encode(
        self, texts: list[str], store: sqlite3.Connection, progress: Progress
    ) -> dict[str, bytes]:
        encoded: dict[str, bytes] = {}
        try:
            for batch in self._encoder().text_vectors(texts):
                encoded |= {text: vector.astype("<f2").tobytes() for text, vector in batch.items()}
                if len(texts) >= SHOWN:
                    progress("Encoding senses", len(encoded), len(texts))
        finally:  # what was done before an interruption is kept too
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", encoded.items())
        return encoded

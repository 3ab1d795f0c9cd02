"""Vectors of texts, encoded when they are first needed and kept on disk."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from kb_analytics.embeddings.encoder import WIDTH, SentenceEncoder
from kb_analytics.errors import AnalysisError
from kb_analytics.sparse import Floats
from kb_cypher import Progress

SHOWN = 500  # texts; fewer are done before a bar could be read
SAVED = 2_000  # texts at a time, which is the most that an interruption loses

MISSING = "SELECT DISTINCT value FROM json_each(?) WHERE value NOT IN (SELECT text FROM vectors)"
ROWS = "SELECT key, vector FROM json_each(?) JOIN vectors ON text = value"


class TextStore:
    """A vector is kept under its text, so it serves any WordNet. Processes may share the file."""

    def __init__(self, path: Path, encoder: Callable[[], SentenceEncoder]) -> None:
        self._path = path
        self._encoder = encoder  # it is loaded only if something must be encoded

    def vectors(self, texts: Sequence[str], progress: Progress) -> Floats:
        """A row for each text, in half precision."""
        wanted, table = json.dumps(texts), np.zeros((len(texts), WIDTH), np.float16)
        with self._open() as store:
            self._encode([text for (text,) in store.execute(MISSING, [wanted])], store, progress)
            for row, vector in store.execute(ROWS, [wanted]):
                table[row] = np.frombuffer(vector, "<f2")
        return table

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

    def _encode(self, texts: list[str], store: sqlite3.Connection, progress: Progress) -> None:
        texts = sorted(texts, key=len)  # for full batches, as each holds texts of one length
        for start in range(0, len(texts), SAVED):
            encoded: list[tuple[str, bytes]] = []
            for batch in self._encoder().text_vectors(texts[start : start + SAVED]):
                encoded += [(text, row.astype("<f2").tobytes()) for text, row in batch.items()]
                if len(texts) >= SHOWN:
                    progress("Encoding senses", start + len(encoded), len(texts))
            with store:
                store.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", encoded)

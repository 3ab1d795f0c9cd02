"""The folder that holds the snapshot, and all that is derived from it, as a file for each table."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from xxhash import xxh3_64

import kb_analytics
import kb_cypher
from kb_analytics.snapshot.files import Damaged, open_table, write_table
from kb_cypher import Progress, silent
from kb_loaders import english

T = TypeVar("T")

SUFFIX = ".table"


class Store:
    """Holds one table under each name: that of the latest key. So it never grows.

    A key's `repr` must be the same in every process. Nothing is locked. Threads or processes that
    miss the same table each build it, and the results are equal.
    """

    def __init__(self, folder: Path | None, progress: Progress = silent) -> None:
        self.folder, self.progress = folder, progress
        self.is_writable = folder is not None  # until a write fails; what is there is still read
        self._kept: dict[str, tuple[object, Any]] = {}
        self._remembered: dict[str, tuple[object, Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.folder,)

    @property
    def opened(self) -> dict[str, Any]:
        """The tables that this process has used, by name."""
        return {name: table for name, (_, table) in self._kept.items()}

    def table(self, name: str, key: object, kind: Any, build: Callable[[], T]) -> T:
        """The table of this name, key and type, which is built if it is missing or damaged."""
        found = self.find(name, key, kind)
        return self.put(name, key, kind, build()) if found is None else found

    def find(self, name: str, key: object, kind: Any) -> Any:
        """The table, or None."""
        kept_key, table = self._kept.get(name, (None, None))
        if table is None or kept_key != key:
            if (table := self._open(name, key, kind)) is None:
                return None
            self._kept[name] = key, table
        return table

    def put(self, name: str, key: object, kind: Any, table: T) -> T:
        """Keep a table and return it mapped. One that cannot be written stays in memory."""
        try:
            if (
                self._write(name, key, table)
                and (mapped := self._open(name, key, kind)) is not None
            ):
                table = mapped
        except OSError as error:
            logging.getLogger("kb").warning(
                "Cannot write to %s (%s), so commands may be slow to start. Check its "
                "permissions and the free disk space.",
                self.folder,
                error.strerror,
            )
            self.is_writable = False
        self._kept[name] = key, table
        return table

    def remembered(self, name: str, key: object, compute: Callable[[], T]) -> T:
        """`compute()`, kept in this process alone until the key under this name changes."""
        kept = self._remembered.get(name)
        if kept is None or kept[0] != key:
            kept = self._remembered[name] = key, compute()
        return kept[1]

    def _path(self, folder: Path, name: str, key: object) -> Path:
        digest = xxh3_64(repr((key, code_digest())).encode("utf-8", "surrogatepass")).hexdigest()
        return folder / f"{name}@{digest}{SUFFIX}"

    def _open(self, name: str, key: object, kind: Any) -> Any:
        if folder := self.folder:
            with suppress(OSError, Damaged):
                return open_table(self._path(folder, name, key), kind)
        return None

    def _write(self, name: str, key: object, table: Any) -> bool:
        if self.is_writable and (folder := self.folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_table(path := self._path(folder, name, key), table)
            for outdated in set(folder.glob(f"{name}@*{SUFFIX}")) - {path}:
                with suppress(OSError):  # Windows keeps a file that a process has mapped
                    outdated.unlink()
        return self.is_writable


@cache
def code_digest() -> str:
    """Identifies the code, queries and weights that tables are made with."""
    digest = xxh3_64()
    for package in (kb_analytics, kb_cypher, english):
        for path in sorted(Path(package.__path__[0]).rglob("*.*")):
            if path.suffix in (".py", ".cypher", ".json", ".gz", ".npz"):
                digest.update(path.read_bytes())
    return digest.hexdigest()

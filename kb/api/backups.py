"""A whole knowledge base into one file, and out of it again."""

import logging
import os
import shutil
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from kb.api.base import Base
from kb.errors import StateError, public
from kb.files import replacing
from kb.results.backups import BackupReport
from kb.settings import absolute

if TYPE_CHECKING:
    from kb.backup.archive import Backup
    from kb.backup.transfer import Transfer

log = logging.getLogger("kb")


class Backups(Base):
    @public
    def backup(self, path: str | os.PathLike[str]) -> BackupReport:
        """Write the graph and the vectors to one file, whole or not at all."""
        from kb.backup import archive

        self._require_wordnet()
        with replacing(absolute(path)) as scratch, self._writing("backup"):
            files = self._vector_files()
            nodes, edges = archive.write(scratch, self._transfer().read(), files)
        return BackupReport(nodes, edges, _set_names(files))

    @public
    def restore(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> BackupReport:
        """Check a backup, then make this knowledge base equal to it.

        One that holds anything is replaced, reviews and all, only with `overwrite`.
        A restore that was cut short can be run again without.
        """
        from kb.backup.archive import open_checked

        with open_checked(absolute(path), self.progress) as backup, self._writing("restore"):
            transfer = self._transfer()
            sources = [row["source"] for row in self.graph.rows("core/sources")]
            if not overwrite and not any(source["kind"] == "backup" for source in sources):
                self._require_vacant(transfer, backup)
            self.graph.write("backup/begin")
            replaced = [source["name"] for source in sources if source["kind"] == "vectors"]
            self._delete_files([*replaced, *_set_names(backup.files)])
            backup.extract_files(self.settings.home)
            transfer.clear()
            nodes, edges = transfer.write(backup)
            self.graph.write("backup/finish")
        return BackupReport(nodes, edges, _set_names(backup.files))

    def _transfer(self) -> "Transfer":
        from kb.backup.transfer import Transfer

        return Transfer(self.graph, self.progress, shared=self.settings.uri is not None)

    def _vector_files(self) -> dict[str, Path]:
        from kb.backup.archive import VECTOR_FILE

        home = self.settings.home
        files: dict[str, Path] = {}
        for source in self._sources("vectors"):
            folder = home / "vectors" / source["name"]
            if not folder.is_dir():
                log.warning("The backup lacks the vectors %r: %s is gone.", source["name"], folder)
            files |= {file.relative_to(home).as_posix(): file for file in sorted(folder.glob("*"))}
        return {name: file for name, file in files.items() if VECTOR_FILE.fullmatch(name)}

    def _require_vacant(self, transfer: "Transfer", backup: "Backup") -> None:
        from kb.backup.archive import checksum

        remedy = "Restore into a new KB_HOME, or add --overwrite to replace"
        if transfer.count():
            raise StateError(f"This knowledge base is not empty. {remedy} it, reviews included.")
        # A home keeps the vectors of every server that it has been used with.
        for name, expected in backup.files.items():
            file = self.settings.home / name
            if file.exists() and checksum(file) != expected:
                raise StateError(f"{file.parent} holds other vectors. {remedy} them.")

    def _delete_files(self, vector_sets: list[str]) -> None:
        """Delete these vector sets, and all that was derived from the graph being replaced."""
        home = self.settings.home
        for folder in [*home.glob("derived"), *home.glob("vectors/*")]:
            if folder.parent == home or folder.name in vector_sets:
                shutil.rmtree(folder)
        self._last_site = None


def _set_names(files: Iterable[str]) -> list[str]:
    return sorted({PurePosixPath(file).parent.name for file in files})

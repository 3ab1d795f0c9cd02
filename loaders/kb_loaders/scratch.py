"""Scratch folders, and atomic writes through them.

A folder goes even if its process is killed: the next one in that place clears it away.
"""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

PREFIX = ".kb-scratch-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """An empty folder under `parent`, or a private one among the system's temporary files."""
    folder = (parent or Path(tempfile.gettempdir())) / f"{PREFIX}{uuid.uuid4().hex}"
    _sweep(folder.parent)
    try:
        folder.mkdir(0o777 if parent else 0o700)
    except OSError as error:  # name the folder that the user knows
        raise OSError(error.errno, error.strerror, str(folder.parent)) from error
    try:
        with FileLock(folder / "lock"):
            (folder / "work").mkdir()
            yield folder / "work"
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Write a file whole or not at all: the path that this yields becomes `path` on success."""
    with scratch_folder(path.parent) as folder:
        yield folder / path.name
        (folder / path.name).replace(path)


def _sweep(parent: Path) -> None:
    """Delete the folders of dead processes: those that have `work`, and whose lock is free."""
    with suppress(OSError):
        for folder in parent.glob(f"{PREFIX}*"):
            with suppress(OSError):  # it is in use, or is another user's
                if not folder.is_symlink() and (folder / "work").exists():
                    with FileLock(folder / "lock", blocking=False):
                        pass  # Windows cannot delete a lock that is held
                    shutil.rmtree(folder)

"""Writing a file whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from kb.errors import InputError
from kb.settings import absolute
from kb_loaders.scratch import atomic_write

PLOT_FORMATS = (".png", ".svg", ".pdf")


def replacing(path: Path) -> AbstractContextManager[Path]:
    """`atomic_write` for a path that the user gave, which is checked first."""
    _require_folder(path)
    return atomic_write(path)


@contextmanager
def replacing_stream(path: Path) -> Iterator[IO[bytes]]:
    """`replacing` for a long write, to a nameless file of which even `kill -9` leaves nothing."""
    _require_folder(path)
    with TemporaryFile(dir=path.parent) as draft:
        yield draft
        draft.seek(0)
        with atomic_write(path) as copy, copy.open("wb") as file:
            shutil.copyfileobj(draft, file)


def plot_path(location: str | os.PathLike[str]) -> Path:
    """Check a plot's suffix and folder, before the work that it shows is done."""
    path = absolute(location)
    if path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"Cannot draw {path.name}. End it in {', '.join(PLOT_FORMATS)}.")
    _require_folder(path)
    return path


def _require_folder(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Name a file.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: create the folder {path.parent} first.")

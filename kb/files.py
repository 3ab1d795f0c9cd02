"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kb.errors import InputError
from kb.settings import absolute

PLOT_FORMATS = (".png", ".svg", ".pdf")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path, with the same suffix, that becomes `path` if the block succeeds."""
    _require_folder(path)
    scratch = path.with_name(f".{os.getpid()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def plot_path(location: str | os.PathLike[str]) -> Path:
    """Where a plot can go, checked before the work that it shows is done."""
    path = absolute(location)
    if path.suffix.lower() not in PLOT_FORMATS:
        raise InputError(f"Cannot draw {path.name}. End it in {', '.join(PLOT_FORMATS)}.")
    _require_folder(path)
    return path


def _require_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: create the folder {path.parent} first.")

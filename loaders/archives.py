"""Zip archives, within a limit on what they unpack to."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from loaders.errors import InputError

MAX_UNPACKED = 2 * 1024**3  # bytes; WordNet unpacks to 36 MB


def check_size(path: Path) -> None:
    """Refuse a zip archive that unpacks to more than the limit."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile as error:
        raise _damaged(path, error) from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if size > MAX_UNPACKED:
        raise InputError(
            f"{path} unpacks to {size:,} bytes, over the limit of {MAX_UNPACKED:,}. "
            "If you trust it, unpack it yourself and give the folder."
        )


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """A temporary folder with the contents of a .zip file; any other path as it is."""
    if path.suffix.lower() != ".zip":
        yield path
        return
    check_size(path)
    with tempfile.TemporaryDirectory(prefix="kb-") as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                archive.extractall(folder)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise _damaged(path, error) from error
        yield Path(folder)


def _damaged(path: Path, error: Exception) -> InputError:
    return InputError(f"{path} is cut short or damaged ({error}). Download or save it again.")

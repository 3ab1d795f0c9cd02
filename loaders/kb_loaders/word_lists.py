"""Lists of words under keys, as a thesaurus and translations are kept in a home.

The file is gzipped text. Each line has a key and its entries, between tabs.
"""

from collections.abc import Collection, Mapping
from pathlib import Path

from isal import igzip

from kb_loaders.errors import ReadError
from kb_loaders.text import DAMAGE

WordLists = Mapping[str, Collection[str]]


def write_lists(path: Path, lists: WordLists) -> None:
    text = "\n".join("\t".join([key, *sorted(lists[key])]) for key in sorted(lists))
    path.write_bytes(igzip.compress(text.encode(), mtime=0))


def read_lists(path: Path) -> dict[str, list[str]]:
    if not (content := _unpacked(path)):
        raise ReadError(
            f"{path} is damaged. Give the file of the source {path.parent.name} again to "
            "`kb load thesaurus` or `kb load translations`, or run `kb load` for a default one."
        )
    rows = (line.split("\t") for line in content.decode().split("\n"))
    return {key: entries for key, *entries in rows}


def is_intact(path: Path) -> bool:
    """Whether the file is there, and passes gzip's own checksum."""
    return bool(_unpacked(path))


def _unpacked(path: Path) -> bytes:
    """The file's text, or nothing if it is missing or damaged."""
    try:
        return igzip.decompress(path.read_bytes())
    except (OSError, *DAMAGE):
        return b""

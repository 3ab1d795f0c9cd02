"""Pairs of words or synsets to compare, from a table."""

from pathlib import Path

from kb_loaders.errors import ReadError
from kb_loaders.tables import read_table

COLUMNS = {
    "a": ["word 1", "word a", "synset 1", "synset a", "first", "word"],
    "b": ["word 2", "word b", "synset 2", "synset b", "second", "other"],
}


def read_word_pairs(path: Path) -> dict[int, tuple[str, str]]:
    """Each pair, by the number of its line."""
    rows = read_table(path, COLUMNS, required=["a", "b"])
    if pairs := {row.line: (row.cells["a"], row.cells["b"]) for row in rows}:
        return pairs
    raise ReadError(f"{path} has no pairs. Put two words or synsets on each line.")

"""Pairs of words to block, from a table."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from kb_loaders.errors import ReadError
from kb_loaders.headings import could_be_headings
from kb_loaders.reviews import row_time, unescaped_cells
from kb_loaders.tables import Row, read_table

COLUMNS = {
    "word": ["query", "original", "word 1", "word a"],
    "other": ["term", "synonym", "substitute", "replacement", "blocked", "word 2", "word b"],
    "note": ["notes", "comment", "reason"],
    "one_way": [],
    "by": ["reviewer"],
    "at": [],
}
_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "1"), True),
    **dict.fromkeys(("false", "no", "n", "0"), False),
    "": None,
}


class BlockRow(NamedTuple):
    line: int
    word: str
    other: str
    note: str
    one_way: bool | None
    by: str
    at: datetime | None


def read_blocks(path: Path) -> list[BlockRow]:
    rows = list(read_table(path, COLUMNS, required=["word", "other"]))
    if not rows:
        raise ReadError(f"{path} has no pairs. Put two words on each line.")
    word, other = rows[0].cells["word"], rows[0].cells["other"]
    if not rows[0].has_header and could_be_headings(word, other):
        raise rows[0].error(
            f"{word!r} and {other!r} could be headings or a pair. Head the columns word and other."
        )
    return list(map(_block, rows))


def _block(row: Row) -> BlockRow:
    cells = unescaped_cells(row)
    if not (cells["word"] and cells["other"]):
        raise row.error("a block needs two words. Put each in a column of its own.")
    if cells["one_way"].lower() not in _TRUTH:
        raise row.error(f"one_way is {cells['one_way']!r}. Write true or false.")
    one_way = _TRUTH[cells["one_way"].lower()]
    return BlockRow(
        row.line, cells["word"], cells["other"], cells["note"], one_way, cells["by"], row_time(row)
    )

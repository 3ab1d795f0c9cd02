"""Review sheets: the tables in which verdicts come back from a spreadsheet."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from kb_loaders.english.spelling import normalise
from kb_loaders.tables import Row, read_table

VERDICTS = ("accept", "reject", "related")

_SPELLINGS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n"), "reject"),
    "related": "related",
}
# What an exported sheet shows the reviewer.
_SHOWN = ("definition", "members", "offensive", "weight", "in_wordnet", "via", "neighbours")
_COLUMNS = {
    "word": ["lemma"],
    "verdict": ["decision"],
    "synset": [],
    "keys": ["key", "sense key", "sense keys"],
    "wordnet": [],
    "note": ["notes", "comment"],
    "by": ["reviewer"],
    "at": [],
    **{name: [] for name in _SHOWN},
}
_GUARD = re.compile(r"^'(?='*[-=+@])")  # what kept a cell from being read as a formula
_WHOLE_ROW = re.compile(rf"(?!# ).*(\.[nvasr]\.\d|\d{{8}}|%\d).*\b({'|'.join(VERDICTS)})\b", re.I)


class SheetVerdict(NamedTuple):
    line: int
    word: str
    verdict: str
    synset: str
    keys: list[str]
    wordnet: str
    note: str
    by: str
    at: datetime | None
    typed: str  # the word, with its capitals


class ReviewSheet(NamedTuple):
    """Each row that is neither empty nor the header is in one of these."""

    verdicts: list[SheetVerdict]
    undecided: int
    passed_over: int


def read_sheet(path: Path) -> ReviewSheet:
    """Read the rows that have a verdict, and count the others."""
    others: list[Row] = []
    rows = list(
        read_table(
            path,
            _COLUMNS,
            ["word", "verdict"],
            any_of=["synset", "keys"],
            needs_header=True,
            passed_over=others,
        )
    )
    for row in others:
        if row.cells["word"] and row.cells["verdict"].lower() in _SPELLINGS:
            raise row.error("this verdict stands above the header. Move the header to the top.")
    for row in (*others, *rows):
        filled = list(filter(None, row.cells.values()))
        if len(filled) == 1 and _WHOLE_ROW.match(filled[0]):
            raise row.error("a whole verdict is in one cell. Part every row as the header is.")
    verdicts = [_verdict(row) for row in rows if row.cells["verdict"]]
    return ReviewSheet(verdicts, len(rows) - len(verdicts), len(others))


def unguarded(row: Row) -> dict[str, str]:
    """A row's cells, as they were before a table of ours made them safe for a spreadsheet."""
    return {name: _GUARD.sub("", " ".join(cell.split())) for name, cell in row.cells.items()}


def _verdict(row: Row) -> SheetVerdict:
    cells = unguarded(row)
    if not (verdict := _SPELLINGS.get(cells["verdict"].lower())):
        raise row.error(f"{cells['verdict']!r} is no verdict. Write accept, reject or related.")
    if not cells["word"] or not (cells["synset"] or cells["keys"]):
        raise row.error("a verdict needs a word, and a synset or its sense keys. Fill them in.")
    return SheetVerdict(
        line=row.line,
        word=normalise(cells["word"]),
        verdict=verdict,
        synset=cells["synset"],
        keys=cells["keys"].split(),
        wordnet=cells["wordnet"],
        note=cells["note"],
        by=cells["by"],
        at=row_time(row),
        typed=cells["word"],
    )


def row_time(row: Row) -> datetime | None:
    if not (cell := row.cells["at"]):
        return None
    try:
        time = datetime.fromisoformat(cell.upper())
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        problem = (
            f"{cell!r} is not a time like 2025-01-31T14:00:00Z. Correct it, or leave it empty."
        )
        raise row.error(problem) from None

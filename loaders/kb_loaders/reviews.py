"""Review sheets: the tables in which verdicts come back from a spreadsheet."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from kb_loaders.english.spelling import normalise
from kb_loaders.tables import Row, read_table

VERDICTS = ("accept", "reject", "related")
RELATIONS = ("synonym", "kind", "similar")

_SPELLINGS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y"), "accept"),
    **dict.fromkeys(("reject", "rejected", "no", "n"), "reject"),
    "related": "related",
}
# What an exported sheet shows the reviewer.
_SHOWN = ("definition", "members", "offensive", "weight", "in_wordnet", "via", "neighbours", "adds")
_SENSE = ("relation", "new_definition", "new_examples", "new_synonyms", "new_sense", "glossary")
_COLUMNS = {
    "word": ["lemma"],
    "verdict": ["decision"],
    "synset": [],
    "keys": ["key", "sense key", "sense keys"],
    "wordnet": [],
    "note": ["notes", "comment"],
    "by": ["reviewer"],
    "at": [],
    **{name: [] for name in (*_SENSE, "first_definition", "other_places")},
    **{name: [] for name in _SHOWN},
}
_GUARD = re.compile(r"^'(?='*[-=+@])")  # what kept a cell from being read as a formula
_WHOLE_ROW = re.compile(rf"(?!# ).*(\.[nvasr]\.\d|\d{{8}}|%\d).*\b({'|'.join(VERDICTS)})\b", re.I)


class SenseChoice(NamedTuple):
    """What a verdict says of a new sense. None keeps what the sense has."""

    sense: str | None = None  # its id
    relation: str | None = None
    definition: str | None = None
    examples: Sequence[str] | None = None
    synonyms: Sequence[str] | None = None
    source: str | None = None  # its glossary
    original: str | None = None  # the definition there

    @property
    def needs_sense(self) -> bool:
        """Whether it says what a verdict on a word cannot."""
        is_worded = self.definition is not None or self.examples or self.synonyms
        return bool(self.sense or is_worded or self.relation not in (None, "synonym"))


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
    choice: SenseChoice = SenseChoice()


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


def unescaped_cells(row: Row) -> dict[str, str]:
    """A row's cells, as they were before a table of ours made them safe for a spreadsheet."""
    return {name: _GUARD.sub("", " ".join(cell.split())) for name, cell in row.cells.items()}


def _verdict(row: Row) -> SheetVerdict:
    cells = unescaped_cells(row)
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
        choice=_choice(row, cells),
    )


def _choice(row: Row, cells: dict[str, str]) -> SenseChoice:
    relation = cells["relation"].lower() or None
    if relation not in (None, *RELATIONS):
        raise row.error(f"{cells['relation']!r} is no relation. Write synonym, kind or similar.")
    if cells["at"] and "relation" not in row.present:  # the verdicts of a release with no others
        relation = "synonym"
    # Only a row that was exported had the sense's lists, so only there does an empty cell drop one.
    examples, synonyms = (
        re.split(separator, cells[name])
        if cells[name] or (cells["new_sense"] and name in row.present)
        else None
        for name, separator in (("new_examples", r"\|"), ("new_synonyms", r"[|,;]"))
    )
    return SenseChoice(
        sense=cells["new_sense"] or None,
        relation=relation,
        definition=cells["new_definition"] or None,
        examples=examples,
        synonyms=synonyms,
        source=cells["glossary"] or None,
        original=cells["first_definition"] or None,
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

"""The one reader of people's tables: it finds the header, and names each row's cells by it."""

import logging
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from kb_loaders.cells import HEAD, Cells, read_cells
from kb_loaders.errors import ReadError
from kb_loaders.headings import Columns, missing_column, plain, warn_of_unused
from kb_loaders.scores import is_number

MAX_TITLES = 3  # more full rows than this above a header are hardly titles

log = logging.getLogger("kb")


class Row(NamedTuple):
    """One row. `cells` has every column that was asked for, stripped, and "" where it is absent."""

    path: Path
    line: int
    cells: dict[str, str]
    has_header: bool = True
    present: Container[str] = ()  # the columns that its table has

    def error(self, problem: str) -> ReadError:
        return ReadError.at(self.path, self.line, problem)


class _Header(NamedTuple):
    """A table that has none gets one on line 0, with no cells, and the columns in their order."""

    line: int
    cells: list[str]
    places: dict[str, int]


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Sequence[str],
    *,
    any_of: Sequence[str] = (),
    needs_header: bool = False,
    is_list: bool = False,
    passed_over: list[Row] | None = None,
) -> Iterator[Row]:
    """Yield a table's rows, and warn of the columns that are not used.

    Args:
        columns: Each column's name, with the other headings that people give it. Headings match
            in any order and letter case. A table with no header has the columns in this order.
        required: The columns that a header must name.
        any_of: Columns of which a header must name at least one.
        needs_header: Refuse a table that has none.
        is_list: Without a header, allow further cells, and take commas as text outside a .csv.
        passed_over: Gets every other row that is not empty: titles, comments, repeats of the
            header, and the rows of a workbook's later sheets. Without this list, there is a
            warning of rows above the header that could be entries.
    """
    wanted, blank = Columns(columns, required), dict.fromkeys(columns, "")
    unread: list[int] = []
    rest = read_cells(path, wanted, is_list=is_list, unread=unread)
    head = list(islice(rest, HEAD))

    header = _find_header(path, head, wanted, needs_header)
    if header.cells:
        _check_columns(path, head, header, wanted, any_of)
    if passed_over is None:
        passed_over = []
        _warn_of_entries_above(path, head, header, wanted)

    names = header.cells or wanted.names
    headings = [plain(cell) for cell in header.cells if cell]
    for line, cells in chain(head, rest):
        if line == header.line:
            continue
        size = len(cells)
        named = blank | {name: cells[i] for name, i in header.places.items() if i < size}
        row = Row(path, line, named, bool(header.cells), header.places)
        if line < header.line or _repeats(cells, headings) or _is_comment(cells, header, wanted):
            passed_over.append(row)
        elif any(cells[len(names) :]) and (header.cells or not is_list):
            raise row.error(
                f"expected at most {len(names)} cells ({', '.join(names)}), found {size}. Quote "
                "cells that hold the separator, and name each column in a header row."
            )
        else:
            yield row
    passed_over += (Row(path, line, blank) for line in unread)


def _find_header(path: Path, head: list[Cells], columns: Columns, is_needed: bool) -> _Header:
    for at, (line, cells) in enumerate(head):
        if not columns.missing_from(cells) and (is_needed or _is_header(path, head, at, columns)):
            return _Header(line, cells, columns.places(path, line, cells))

    _refuse_incomplete_header(path, head, columns)
    if is_needed:
        raise ReadError(
            f"{path} has no header row with the columns {', '.join(columns.required)}. Put one on "
            "its first line, and in a workbook on the first sheet."
        )
    return _Header(0, [], {name: i for i, name in enumerate(columns.names)})


def _refuse_incomplete_header(path: Path, head: list[Cells], columns: Columns) -> None:
    """Raise if the first row under any titles names some columns, and lacks a required one."""
    wide = [at for at, (_, row) in enumerate(head) if _width(row) > 1 and row[0][:2] != "# "]
    if not head or (not wide and len(columns.required) == 1):  # a plain list may begin with "tag"
        return
    at = wide[0] if wide else 0
    line, cells = head[at]
    missing = columns.missing_from(cells)
    if missing and any(map(columns.named_by, cells)) and not _has_values(head, at, columns):
        raise missing_column(path, line, missing[0], _unknown(cells, columns))


def _is_header(path: Path, head: list[Cells], at: int, columns: Columns) -> bool:
    """Tell headings from entries such as "word", which would turn the rows above into titles."""
    line, cells = head[at]
    known = [cell for cell in cells if columns.named_by(cell)]
    if len(known) > 2 or sum(map(columns.is_own_name, known)) > 1:
        return True
    if _has_values(head, at, columns):
        return False

    # A row that is narrower than the header is a title. Any other could be an entry.
    above = [row for _, row in head[:at] if not row[0].startswith("# ")]
    doubtful = [row for row in above if _width(row) >= _width(cells)]
    if not doubtful:
        return True
    texts = [" ".join(row).strip() for row in doubtful]
    has_empty_line = line - head[0][0] > at
    is_set_off = has_empty_line or all(re.search(r"[\d:]|( \S+){3}", text) for text in texts)
    if len(known) > 1:
        signs = [True, is_set_off and len(doubtful) <= MAX_TITLES]
    elif all(" " in row[0] for row in doubtful):
        signs = [is_set_off, not any(map(str.islower, texts))]
    else:
        return False
    if any(signs) and not all(signs):
        raise ReadError.at(
            path,
            line,
            f"{', '.join(filter(None, cells))!r} could be a header under a title, or an entry. "
            "Delete the title, or else put a header on the first line.",
        )
    return all(signs)


def _has_values(head: list[Cells], at: int, columns: Columns) -> bool:
    """Whether a row holds what no header would: the count in "word,12", or the tag in "word,n"."""
    cells = head[at][1]
    below = {place for _, row in head[at + 1 :] if row != cells for place in enumerate(row)}
    others = [(i, cell) for i, cell in enumerate(cells) if cell and not columns.named_by(cell)]
    return any(is_number(cell) or (i, cell) in below for i, cell in others)


def _check_columns(
    path: Path, head: list[Cells], header: _Header, columns: Columns, any_of: Sequence[str]
) -> None:
    if any_of and header.places.keys().isdisjoint(any_of):
        unknown = _unknown(header.cells, columns)
        raise missing_column(path, header.line, " or ".join(any_of), unknown)
    below = [cells for line, cells in head if line > header.line]
    warn_of_unused(path, header.cells, header.places.values(), below, columns.names)


def _warn_of_entries_above(
    path: Path, head: list[Cells], header: _Header, columns: Columns
) -> None:
    """Warn of full rows above the header, which sorting or joining tables may have moved down."""
    last_required = max(1, *(header.places[name] for name in columns.required))
    full = [
        line
        for line, cells in head
        if line < header.line and any(cells[last_required:]) and not cells[0].startswith("# ")
    ]
    if full:
        where = f"line {full[0]}" if len(full) == 1 else f"lines {full[0]} to {full[-1]}"
        advice = "If that is no title, move the header to the top."
        log.warning("%s: left out %s, above the header. %s", path, where, advice)


def _repeats(cells: list[str], headings: list[str]) -> bool:
    """Whether a row repeats the header, as where files were joined, each with its own habits."""
    given = list(filter(None, cells))
    if len(headings) < 2 or len(given) != len(headings):
        return False
    return all(plain(cell) == heading for cell, heading in zip(given, headings, strict=True))


def _is_comment(cells: list[str], header: _Header, columns: Columns) -> bool:
    """Whether a row is a comment. A full row may open with a note such as "# 1 choice"."""
    if not cells[0].startswith("# "):
        return False
    if not header.cells or len(cells) == 1:
        return True
    required = [header.places[name] for name in columns.required]
    has_required = all(place < len(cells) and cells[place] for place in required)
    return len(cells) < len(header.cells) and not has_required


def _unknown(cells: list[str], columns: Columns) -> list[str]:
    return [cell for cell in cells if cell and not columns.named_by(cell)]


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))

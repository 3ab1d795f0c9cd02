"""A file as rows of cells: CSV, TSV and Excel, as spreadsheets and editors save them."""

import csv
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain, islice, tee
from pathlib import Path
from statistics import mode
from typing import Any, NamedTuple

from kb_loaders.archives import check_size
from kb_loaders.errors import ReadError
from kb_loaders.headings import Columns
from kb_loaders.text import lines

Cells = tuple[int, list[str]]  # a line's number and its cells
Lines = Iterator[tuple[int, str]]

SEPARATORS = "\t;,|"
HEAD = 40  # the header and the separator are looked for in this many lines

log = logging.getLogger("kb")


class _Layout(NamedTuple):
    """What the first lines of a tab-separated text tell of its rows."""

    width: int
    required: Sequence[int]  # the places of these columns
    is_quoted: bool = False  # a program that quotes its headings quotes whatever needs it


def read_cells(
    path: Path, columns: Columns, *, is_list: bool = False, unread: list[int] | None = None
) -> Iterator[Cells]:
    """Yield every row that is not empty. A header of `columns` may show the separator.

    In a list with no header only tabs part the cells, unless it is a .csv file, so that 1,000
    stays whole. `unread` gets the numbers of the rows on a workbook's later sheets.
    """
    if is_workbook(path):
        rows = _workbook_cells(path, [] if unread is None else unread)
    else:
        rows = _text_cells(path, columns, is_list)
    return ((line, cells) for line, cells in rows if any(cells))


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in (".xlsx", ".xlsm")


def _text_cells(path: Path, columns: Columns, is_list: bool) -> Iterator[Cells]:
    rest = lines(path)
    head = list(islice(rest, HEAD))
    if head and re.fullmatch(r'"?sep=."?', head[0][1]):  # Excel's hint, which is not a row
        head[0] = (1, "")
    sample = [line for _, line in head if line.strip()]

    separator = max(SEPARATORS, key=lambda separator: _fit(sample, separator, columns))
    if is_list and path.suffix.lower() != ".csv" and len(_header(sample, separator, columns)) < 2:
        separator = "\t"
    if separator == "\t":
        return _tabbed_cells(path, chain(head, rest), _layout(sample, columns))
    return _quoted_cells(path, chain(head, rest), separator)


def _fit(sample: list[str], separator: str, columns: Columns) -> tuple[int, int, bool]:
    """How well a separator fits: the header's width, the lines that it parts, and valid quotes."""
    parted = sum(len(_split(line, separator)) > 1 for line in sample)
    return len(_header(sample, separator, columns)), parted, bool(_records(sample, separator))


def _header(sample: list[str], separator: str, columns: Columns) -> list[str]:
    """The first row that names the required columns, or an empty one."""
    # Both as CSV and line by line, as a heading may hold a line break, and a title a stray quote.
    rows = chain(_records(sample, separator), (_split(line, separator) for line in sample))
    return next((cells for cells in rows if not columns.missing_from(cells)), [])


def _records(sample: Iterable[str], separator: str) -> list[list[str]]:
    """The rows of these lines, as far as their quotes follow the rules of CSV."""
    rows = []
    with suppress(csv.Error):
        for cells in csv.reader((line + "\n" for line in sample), delimiter=separator, strict=True):
            rows.append([cell.strip() for cell in cells])
    return rows


def _split(line: str, separator: str) -> list[str]:
    """One line's cells. Quotes that break the rules of CSV are taken as text."""
    if '"' in line and (rows := _records([line], separator)):
        return rows[0]
    return [cell.strip() for cell in line.split(separator)]


def _layout(sample: list[str], columns: Columns) -> _Layout:
    if header := _header(sample, "\t", columns):
        places = [i for i, cell in enumerate(header) if columns.named_by(cell) in columns.required]
        is_quoted = any(line.startswith(f'"{header[0]}"\t"') for line in sample)
        return _Layout(len(header), places, is_quoted)
    widths = [line.count("\t") + 1 for line in sample if not line.startswith("# ")]
    return _Layout(mode(widths or [1]), range(len(columns.required)))


def _tabbed_cells(path: Path, numbered: Lines, layout: _Layout) -> Iterator[Cells]:
    """The rows of a TSV file, in which a quote may open a cell of several lines, or be a stray."""
    while found := next(numbered, None):
        number, line = found
        cells = _split(line, "\t")
        if '"' in line and layout.width > 1:
            numbered, ahead = tee(numbered)
            joined, block = _record(line, ahead)
            del ahead  # or it would keep every later line in memory
            if len(block) > 1 and _is_one_row(path, number, joined, block, layout):
                cells = [cell.strip() for cell in joined]
                list(islice(numbered, len(block) - 1))
        yield number, cells


def _record(first: str, ahead: Lines) -> tuple[list[str], list[str]]:
    """The cells of the row that begins on this line, and its lines. Nothing, if it is not CSV."""
    texts, kept = tee(chain([first], (line for _, line in ahead)))
    reader = csv.reader((line + "\n" for line in texts), csv.excel_tab, strict=True)
    try:
        return next(reader), list(islice(kept, reader.line_num))
    except csv.Error:
        return [], []


def _is_one_row(path: Path, line: int, cells: list[str], block: list[str], layout: _Layout) -> bool:
    """Whether the quotes around these lines make a cell of them, or are strays in two rows."""
    broken = [i for i, cell in enumerate(cells) if "\n" in cell]
    holds_tab = any("\t" in cells[i] for i in broken)
    if layout.is_quoted or (len(cells) == layout.width and not holds_tab):
        return True
    narrowest = min(block[0].count("\t"), block[-1].count("\t")) + 1
    if broken[0] in layout.required or len(cells) > layout.width:
        return narrowest <= max(1, *layout.required)  # too few cells for a row of its own
    if narrowest < len(cells):
        return True
    raise ReadError.at(
        path,
        line,
        f"the quotes here and on line {line + len(block) - 1} could enclose one cell, or belong "
        "to separate rows. Remove the tabs from that cell or the quotes from those rows, or save "
        "the table as .xlsx or .csv.",
    )


def _quoted_cells(path: Path, numbered: Lines, separator: str) -> Iterator[Cells]:
    reader = csv.reader(
        (line + "\n" for _, line in numbered),
        delimiter=separator,
        skipinitialspace=True,
        strict=True,
    )
    start = 1
    try:
        for cells in reader:
            yield start, [cell.strip() for cell in cells]
            start = reader.line_num + 1
    except csv.Error as error:
        problem = f"a quoted cell is not closed properly ({error}). Double any quote inside a cell."
        raise ReadError.at(path, start, problem) from error


def _workbook_cells(path: Path, unread: list[int]) -> Iterator[Cells]:
    """The rows of the first sheet. `unread` gets the numbers of the other sheets' rows."""
    import openpyxl  # noqa: PLC0415  # slow to import, and most tables are text

    try:
        check_size(path)
        with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as workbook:
            first, *others = workbook.worksheets
            yield from _rows_of(first)
            for sheet in others:
                if filled := [number for number, cells in _rows_of(sheet) if any(cells)]:
                    unread += filled
                    log.warning(
                        "%s: only the first sheet is read. To read %r, move it to the front.",
                        path,
                        sheet.title,
                    )
    except ReadError:
        raise
    except Exception as error:  # openpyxl parses as it goes, and has no error class for damage
        raise ReadError(
            f"{path} is damaged, or is not an Excel workbook ({error}). Save it again."
        ) from error


def _rows_of(sheet: Any) -> Iterator[Cells]:
    from openpyxl.utils.escape import unescape  # noqa: PLC0415

    sheet.reset_dimensions()  # some programs declare fewer rows or columns than they write
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        texts = ("" if value is None else str(value) for value in values)
        # A control character is written as _x000D_.
        yield number, [unescape(text).replace("\r\n", "\n").strip() for text in texts]

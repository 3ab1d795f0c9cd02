"""Tables for spreadsheets, in which text stays text."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation

from kb.errors import InputError
from kb.files import replacing
from kb.results.table import cell, spreadsheet_cell
from kb_loaders.reviews import VERDICTS

Rows = Sequence[Sequence[Any]]

WIDTHS = {
    "definition": 60,
    "examples": 80,
    "members": 30,
    "note": 30,
    "verdict": 10,
    "weight": 8,
    "at": 28,
}


def write_sheet(path: Path, columns: Sequence[str], rows: Rows) -> None:
    """Write the kind of sheet that the file's suffix names."""
    check_suffix(path)
    with replacing(path) as scratch:
        WRITERS[path.suffix.lower()](scratch, columns, rows)


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in WRITERS:
        raise InputError(f"End the name {path.name} in .csv, .tsv or .xlsx, to choose its format.")


def write_tsv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, csv.excel_tab, lineterminator="\n")
        writer.writerows(map(spreadsheet_cell, row) for row in (columns, *rows))


def _write_csv(path: Path, columns: Sequence[str], rows: Rows) -> None:
    # Excel reads a CSV file as UTF-8 only if it has a byte-order mark.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(spreadsheet_cell, row) for row in (columns, *rows))


def _write_xlsx(path: Path, columns: Sequence[str], rows: Rows) -> None:
    workbook = Workbook()
    sheet = workbook.active
    for number, values in enumerate((columns, *rows), 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, float):
                sheet.cell(number, column, value)
            else:
                written = sheet.cell(number, column, _workbook_text(value))
                written.data_type, written.number_format = "s", "@"  # never a formula or a date

    sheet.freeze_panes = "A2"
    for heading in sheet[1]:
        letter = heading.column_letter
        heading.font = Font(bold=True)
        sheet.column_dimensions[letter].width = WIDTHS.get(heading.value, 20)
        if heading.value == "verdict" and rows:
            choices = f'"{",".join(VERDICTS)}"'
            cells = f"{letter}2:{letter}{len(rows) + 1}"
            sheet.add_data_validation(DataValidation("list", choices, sqref=cells))
    workbook.save(path)


def _workbook_text(value: Any) -> str:
    """Text as it is read back. A cell of text needs no apostrophe, but the reader takes one off."""
    text = spreadsheet_cell(value) if cell(value).startswith("'") else cell(value)
    return ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


WRITERS = {".csv": _write_csv, ".tsv": write_tsv, ".xlsx": _write_xlsx}

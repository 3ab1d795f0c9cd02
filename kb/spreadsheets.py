"""Cells that a spreadsheet shows as they are, and never runs."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from kb.results.table import cell

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def inert(value: Any) -> str:
    """A value as a cell. Text that would be read as a formula gets a leading apostrophe.

    So does such text that has apostrophes already, so that a reader can always take one off.
    """
    text = cell(value, digits=None)
    is_formula = text.lstrip("'").startswith(FORMULA_STARTS) and not isinstance(value, int | float)
    return f"'{text}" if is_formula else text


def tsv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, csv.excel_tab).writerow(map(inert, values))
    return line.getvalue().removesuffix("\r\n")

"""Sheets for the writers of train/written, and the check of the drafts that they hand in.

A module for each kind has `plan`, which yields sheets, and `accept`, which turns a draft into rows.
"""

from pathlib import Path
from typing import Any, NamedTuple

Rows = list[list[str]]


class Sheet(NamedTuple):
    folder: str  # of train/written, in which its rows are filed
    number: int
    lines: list[str]  # for the writer
    key: Any  # for `accept`: what the sheet's numbers stand for, as JSON can hold it


def write_table(rows: Rows, path: Path) -> None:
    if rows:
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join("\t".join(map(str.strip, row)) + "\n" for row in rows), "utf-8")

"""A table's column of scores: its numbers, however they are written, and their weights."""

import logging
import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kb_loaders.errors import ReadError

TOP_SCORE = 5.0  # of the scale on which people rated PPDB 2.0; its model's scores can pass it
UNSCORED_WEIGHT = 0.5  # the middle of the scale

_NO_VALUE = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
_NUMBER = re.compile(
    r"(?P<sign>[-+−]?)(?=[.,]?\d)"
    r"(?P<whole>\d*|[1-9]\d{0,2}(?P<separator>[.,'’\s])\d{3}(?:(?P=separator)\d{3})*)"
    r"(?:(?!(?P=separator))(?P<decimal>[.,])(?P<fraction>\d*))?"
    r"(?P<exponent>e[-+]?\d+)?\s?(?P<percent>%)?",
    re.IGNORECASE,
)
_TWO_WAYS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")  # 1,234 and 1.234

log = logging.getLogger("kb")


class _Number(NamedTuple):
    value: float
    decimal: str | None  # the decimal mark, and the separator of thousands, if it has them
    separator: str | None


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def read_scores(path: Path, cells: Mapping[str, int], *, exact: bool = False) -> dict[str, float]:
    """The value of each of a column's `cells`, which are given with their lines. NaN for none.

    In 1,234 and 1.234 the mark is what it is in the column's other numbers. If they do not show
    that, the cell is refused, unless the cells are `exact`, as a workbook's are, or all have
    three digits after a point, as a program writes them.
    """
    numbers = {cell: _number(path, line, cell) for cell, line in cells.items()}
    doubtful = {cell: match[1] for cell in cells if (match := _TWO_WAYS.fullmatch(cell))}
    clear = [n for cell, n in numbers.items() if cell not in doubtful and not math.isnan(n.value)]
    decimals = {number.decimal for number in clear}
    separators = {number.separator for number in clear}
    if exact or not clear:
        decimals.add(".")

    values = {cell: number.value for cell, number in numbers.items()}
    for cell, mark in doubtful.items():
        whole, with_fraction = cell.replace(mark, ""), f"{cell.replace(mark, '.')}0"
        if (mark in decimals) == (mark in separators):
            raise ReadError.at(
                path,
                cells[cell],
                f"the score {cell!r} could be {whole} or {with_fraction}. Write it as one of "
                "those, or save the table as .xlsx.",
            )
        if mark in separators:
            values[cell] = float(whole.replace("−", "-"))
    return values


def table_weights(path: Path, scores: np.ndarray) -> np.ndarray:
    """Weights from 0 to 1, in the order of the scores. The scale is told by the best and worst."""
    best, worst = np.nanmax(scores, initial=0), np.nanmin(scores, initial=0)
    if worst < 0 and best == 0:
        log.warning("No score in %s is positive, so they are read as natural logarithms.", path)
        return weights(np.exp(scores), 1)
    if worst < 0:
        log.warning("%s has negative scores, so the lowest, %g, gets the weight 0.", path, worst)
    top = 1 if best <= 1 else max(best, TOP_SCORE)
    return weights(scores - worst, top - worst)


def weights(scores: np.ndarray, top: float) -> np.ndarray:
    """Scores as shares of `top`, from 0 to 1."""
    return np.where(np.isnan(scores), UNSCORED_WEIGHT, np.clip(scores, 0, top) / top)


def _number(path: Path, line: int, cell: str) -> _Number:
    """A cell that can be read in two ways is read here with a decimal mark."""
    if cell.lower() in _NO_VALUE:
        return _Number(math.nan, None, None)
    if match := _NUMBER.fullmatch(cell):
        sign, whole = match["sign"].replace("−", "-"), re.sub(r"\D", "", match["whole"])
        value = float(f"{sign}{whole}.{match['fraction'] or ''}{match['exponent'] or ''}")
        if math.isfinite(value):
            scale = 100 if match["percent"] else 1
            return _Number(value / scale, match["decimal"], match["separator"])
    raise ReadError.at(path, line, f"the score {cell!r} is not a number. Write it like 3.25.")

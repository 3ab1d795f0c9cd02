"""A list of results that turns into a pandas frame and reads well in a notebook."""

import dataclasses
import html
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from kb.errors import StateError

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")

NOTEBOOK_ROWS = 50
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
OMITTED = "omitted"  # in a field's metadata: JSON lacks its key while it is None


class Table(list[T]):
    """A list of dataclasses or dictionaries that all have the same fields."""

    def to_dicts(self) -> list[dict[str, Any]]:
        return [plain(row) for row in self]

    def to_pandas(self) -> "pandas.DataFrame":
        """Needs pandas, which the `pandas` extra installs."""
        try:
            import pandas
        except ImportError:
            raise StateError(
                "pandas is not installed. Install kb with its pandas extra, or use to_dicts()."
            ) from None
        return pandas.DataFrame(self.to_dicts())

    def _repr_html_(self) -> str:
        rows = [plain(row) for row in self[:NOTEBOOK_ROWS]]
        head = "".join(f"<th>{html.escape(column)}</th>" for column in (rows[0] if rows else ()))
        body = "".join(
            "<tr>" + "".join(f"<td>{html.escape(cell(v))}</td>" for v in row.values()) + "</tr>"
            for row in rows
        )
        shown = f"{len(rows)} of " if len(rows) < len(self) else ""
        return f"<table><tr>{head}</tr>{body}</table><p>{shown}{len(self):,} rows</p>"


def plain(value: Any) -> Any:
    """`value` as the dictionaries, lists and scalars that JSON holds."""
    if dataclasses.is_dataclass(value):
        return {
            field.name: plain(item)
            for field in dataclasses.fields(value)
            if (item := getattr(value, field.name)) is not None or OMITTED not in field.metadata
        }
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value


def cell(value: Any, digits: int | None = 3) -> str:
    """A plain value as the text of one table cell."""
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float() if digits is not None:
            return f"{value:.{digits}f}"
        case list():
            return ", ".join(cell(item, digits) for item in value)
        case dict():
            pairs = ", ".join(f"{key}: {cell(item, digits)}" for key, item in value.items())
            return f"{{{pairs}}}"
    return str(value)


def spreadsheet_cell(value: Any) -> str:
    """A value as a cell. Text that would be read as a formula gets a leading apostrophe.

    So does such text that has apostrophes already, so that a reader can always take one off.
    """
    text = cell(value, digits=None)
    is_formula = text.lstrip("'").startswith(FORMULA_STARTS) and not isinstance(value, int | float)
    return f"'{text}" if is_formula else text

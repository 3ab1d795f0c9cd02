"""What an export wrote."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Export:
    """`count` is of a table's rows, the senses of an extension or script, or synonym rules.

    Those draw on so many added words that are `accepted`, and so many that are only `proposed`.
    A review sheet adds no words.
    """

    path: Path
    count: int
    accepted: int = 0
    proposed: int = 0


@dataclass(frozen=True)
class BundleExport:
    """The `fingerprint` is the same for bundles that hold the same data and weights."""

    path: Path
    fingerprint: str
    size: int  # bytes

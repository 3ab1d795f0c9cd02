"""What an export wrote."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Export:
    """`count` is of a table's rows, an extension's senses, or a synonym file's rules."""

    path: Path
    count: int

"""What a load reports."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Loaded:
    """One source after a load. Nothing is counted for one that was `unchanged`."""

    name: str
    kind: str
    outcome: Literal["loaded", "replaced", "unchanged"]
    counts: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)  # by reason

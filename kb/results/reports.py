"""What a load, an export or a backup reports, and the link that `browse` gives."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal


@dataclass(frozen=True)
class Loaded:
    """One source after a load. Nothing is counted for one that was `unchanged`.

    One that an earlier release had loaded in part is `completed`.
    """

    name: str
    kind: str
    outcome: Literal["loaded", "replaced", "completed", "unchanged"]
    counts: dict[str, int] = field(default_factory=dict)
    skipped: dict[str, int] = field(default_factory=dict)  # by reason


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


@dataclass(frozen=True)
class BackupReport:
    nodes: int
    edges: int
    vectors: list[str]


@dataclass(frozen=True)
class BrowserLink:
    """An address for a web browser, and what to type there.

    `password` is None for a server of the user's own, whose password they have already.
    """

    url: str
    username: str
    password: str | None = field(repr=False)

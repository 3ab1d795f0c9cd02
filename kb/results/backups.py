"""What a backup or a restore carried."""

from dataclasses import dataclass


@dataclass(frozen=True)
class BackupReport:
    nodes: int
    edges: int
    vectors: list[str]

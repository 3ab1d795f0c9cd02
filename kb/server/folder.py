"""The server's folder in a home, and the few files in it that are ours and not Neo4j's."""

import json
import secrets
from dataclasses import dataclass
from pathlib import Path

from kb.server.ports import Ports
from kb_loaders.scratch import atomic_write


@dataclass(frozen=True)
class Launch:
    """The latest launch of the server. Its process id is noted once it is ready."""

    ports: Ports
    pid: int | None = None


class Folder:
    def __init__(self, home: Path) -> None:
        self.path = home.resolve() / "server"
        self.lock = self.path / "start.lock"
        self.log = self.path / "console.log"
        self.password = self.path / "password"
        self._launch = self.path / "launch.json"

    def create(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)

    def read_password(self) -> str:
        return self.password.read_text(encoding="utf-8").strip()

    def generate_password(self) -> None:
        self._replace(self.password, secrets.token_hex(12))

    def log_position(self) -> str | None:
        """Where the transaction log ends. Every commit is added to it before it takes effect."""
        logs = (self.path / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*")
        try:
            last = max(logs, key=lambda log: int(log.suffix[1:]))
            return f"{last.name}:{last.stat().st_size}:{last.stat().st_mtime_ns}"
        except (OSError, ValueError):
            return None

    def read_launch(self) -> Launch | None:
        """None if the note is missing or damaged, or came along as a home was copied or moved."""
        try:
            note = json.loads(self._launch.read_bytes())
            launch = Launch(Ports(*note["ports"]), note["pid"])
            return launch if note["folder"] == str(self.path) else None
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write_launch(self, launch: Launch) -> None:
        note = {"folder": str(self.path), "ports": launch.ports, "pid": launch.pid}
        self._replace(self._launch, json.dumps(note))

    def _replace(self, file: Path, text: str) -> None:
        """Write a file atomically, readable by its owner alone."""
        with atomic_write(file) as draft:
            draft.touch(mode=0o600)
            draft.write_text(text + "\n", encoding="utf-8")

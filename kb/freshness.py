"""The one check that tells whether the graph has changed since it was last read."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from kb.server.folder import Folder
from kb.settings import Settings
from kb_cypher import Graph
from kb_cypher.state import GraphState, read_state
from kb_loaders.scratch import atomic_write

Note = tuple[str | None, GraphState | None]  # a state, and the position at which it holds


class StateKeeper:
    """Keeps the graph's last state, in this process and in a file for the next."""

    def __init__(self, settings: Settings, graph: Callable[[], Graph]) -> None:
        self._settings, self._graph = settings, graph
        self._file = settings.derived / "state.json"
        self._note: Note = None, None

    def position(self) -> str | None:
        """A text that changes with every commit. The private server need not run to give it."""
        if self._settings.uri:
            return self._graph().last_commit()
        return Folder(self._settings.home).log_position()

    def read(self) -> GraphState:
        position = self.position()  # first, so that a commit after it is noticed next time
        noted_at, state = self._note if self._note[0] == position else self._read_note()
        if not (state and position and position == noted_at):
            earlier, state = state, read_state(self._graph(), state or self._note[1])
            noted_at = position if state.is_settled else None
            if noted_at or state != earlier:
                self._write_note(noted_at, state)
        self._note = noted_at, state
        return state

    def _read_note(self) -> Note:
        try:
            position, state = json.loads(self._file.read_bytes())
            return position, GraphState(**state)
        except (OSError, ValueError, TypeError):
            return None, None

    def _write_note(self, position: str | None, state: GraphState) -> None:
        with suppress(OSError):  # it only saves time
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with atomic_write(self._file) as draft:
                draft.write_text(json.dumps([position, asdict(state)], default=str), "utf-8")

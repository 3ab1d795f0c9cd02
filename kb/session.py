"""What every function of the API works with: the settings, connection, lock and snapshot."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, Self

from kb.bundle import Bundle
from kb.errors import Error, ServerError, StateError, translated
from kb.freshness import StateKeeper
from kb.loading.leftovers import sweep_unfinished
from kb.server import Server
from kb.server.folder import Launch
from kb.settings import Settings
from kb_analytics.caching import cached_property
from kb_analytics.snapshot import Overlay, Snapshot, Store
from kb_analytics.snapshot.pull import KINDS, open_snapshot
from kb_analytics.snapshot.store import code_digest
from kb_cypher import Address, Graph, Progress, Row, forks, lock, schema, silent
from kb_cypher.errors import AURA_FREE, Halted
from kb_cypher.state import GraphState

log = logging.getLogger("kb")

RESTORING = "A restore is running or was cut short. Let it finish, or run `kb restore` again."
UNFINISHED = (
    "Loading %s is under way or was cut short, so queries may show only part of it, or parts of "
    "two versions, until that command has run to its end."
)
BUNDLED = (
    "This needs the knowledge base, and %s is only a bundle for look-ups and text jobs. Unset "
    "KB_BUNDLE, or leave out `bundle`."
)
AURA_DOMAIN = ".databases.neo4j.io"


class Session:
    """One open knowledge base. Nothing is started, reached or read until it is needed.

    Threads and forked children may share it.
    """

    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self.settings = settings
        self.progress = progress
        self.server = Server(settings.home, settings.cache, before_stop=self._renew_snapshot)
        self._graph: Graph | None = None
        self._launch: Launch | None = None  # of the private server that the graph is connected to
        self._halted: Launch | None = None  # of one that has shut its database
        self._warnings: set[str] = set()
        self._states = StateKeeper(settings, self._connected)
        self._make_locks()
        forks.after_fork(self, Session._make_locks)

    def _make_locks(self) -> None:
        self._connecting = threading.Lock()
        self._turn_to_write = threading.Lock()
        self._writing_thread: int | None = None
        self._call = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as in another process, connects by itself.

        Its bytes change whenever its answers may, for those who cache by them, as Hugging Face's
        `datasets` does.
        """
        with translated():
            version = self.bundle.fingerprint if self.bundle else self._states.position()
        return _copy, (type(self), self.settings, self.progress, version, code_digest())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. The server keeps running, so that the next one is quick."""
        with self._connecting:
            if self._graph:
                self._graph.close()
            self._graph = None
        self.__dict__.pop("store", None)
        self.__dict__.pop("bundle", None)

    @contextmanager
    def call(self) -> Iterator[None]:
        """One public call. It checks once that the snapshot is fresh and the server is up."""
        outer = getattr(self._call, "checked", None)
        self._call.checked = {}
        try:
            yield
        except Halted:
            self._halted = self._launch
            raise
        finally:
            self._call.checked = None if outer is None else {}

    def _checked(self) -> dict[str, Any]:
        """What this thread's call has found already. A writer changes that as it goes."""
        checked = getattr(self._call, "checked", None)
        return {} if checked is None or self._is_writing() else checked

    @property
    def graph(self) -> Graph:
        """The connection, made on first use. A private server that has stopped is started."""
        if self.settings.bundle:
            raise StateError(BUNDLED % self.settings.bundle)
        checked = self._checked()
        with self._connecting:
            if self._graph is None:
                self._graph = self._first_connection()
            elif not (self.settings.uri or "server" in checked or self._is_writing()):
                self._follow_server(self._graph)
            checked["server"] = True
            return self._graph

    def _connected(self) -> Graph:
        return self.graph

    def _follow_server(self, graph: Graph) -> None:
        """Reconnect if the server has stopped or halted, even if it was started again since."""
        if self._launch and self._launch == self.server.launch:
            if self._launch != self._halted:
                return
            self.server.end()
        if not self.server.folder.path.exists():  # a start would make an empty home in its place
            raise ServerError(
                f"{self.settings.home} was moved or deleted. Open the knowledge base again, "
                "where it is now."
            )
        graph.reconnect(self._address())

    def _first_connection(self) -> Graph:
        try:
            return self._connect()
        except Halted:
            if self.settings.uri is not None:
                raise
        self.server.end()  # Only a restart brings its database back.
        return self._connect()

    def _connect(self) -> Graph:
        graph = Graph(self._address())
        try:
            schema.check(graph)
        except BaseException:
            graph.close()
            raise
        return graph

    def _address(self) -> Address:
        given = self.settings
        if given.uri is None:
            address = self.server.start(self.progress)
            self._launch = self.server.launch
            return address
        if given.password is None:
            raise ServerError(f"NEO4J_URI names {given.uri}: set NEO4J_PASSWORD too.")
        return Address(given.uri, given.username, given.password, given.database)

    @contextmanager
    def writing(self, command: str) -> Iterator[None]:
        """Be the only writer, among threads as among processes. A thread's blocks may nest."""
        if self._is_writing():
            yield
            return
        if command in ("load", "restore"):
            self._warn_of_size()
        with self._turn_to_write, lock.writing(self.graph, command):
            self._writing_thread = threading.get_ident()
            try:
                schema.create(self.graph)
                sweep_unfinished(self.graph, self.settings)
                yield
            finally:
                self._writing_thread = None
                self._checked().clear()

    def _is_writing(self) -> bool:
        return self._writing_thread == threading.get_ident()

    @cached_property
    def bundle(self) -> Bundle | None:
        return Bundle.open(self.settings.bundle) if self.settings.bundle else None

    @cached_property
    def store(self) -> Store:
        """Where the snapshot's tables are kept."""
        store = self.bundle.store() if self.bundle else Store(self.settings.derived)
        store.progress = lambda task, done, total: self.progress(task, done, total)
        return store

    @property
    def state(self) -> GraphState:
        """What is loaded and computed. A graph that is half restored is refused."""
        checked = self._checked()
        state = checked.get("state") or (self.bundle.state if self.bundle else self._states.read())
        if any(source["kind"] == "backup" for source in state.sources):
            raise StateError(RESTORING)
        checked["state"] = state
        return state

    @property
    def overlay(self) -> Overlay:
        """The verdicts, proposals and clusters as they now are, over the `snapshot`."""
        self.require_wordnet()
        state, graph = self.state, self._connected
        return self.store.remembered(
            "overlay", state, lambda: Overlay(open_snapshot(self.store, state, graph), state, graph)
        )

    @property
    def snapshot(self) -> Snapshot:
        """What was loaded, as it now is."""
        return self.overlay.snapshot

    def keeping_to_wordnet(self, wordnet_only: bool = True) -> "Session":
        """This very session, or if `wordnet_only` a view of it whose overlay has no new senses."""
        if not wordnet_only:
            return self
        view = object.__new__(_WordNetView)
        view.__dict__ = self.__dict__
        return view

    def _renew_snapshot(self) -> None:
        """Before the server stops, so that text jobs will not have to start it."""
        with suppress(Error), translated(), self.call():
            if not (self.settings.uri or self.settings.bundle) and self.state.is_settled:
                self.overlay.prepare()

    def require_whole(self) -> None:
        """Refuse a graph that is half restored, and warn of one that is half loaded."""
        packs = self.all_sources("ppdb")
        if unfinished := [pack["name"] for pack in packs if pack["status"] != "complete"]:
            self.warn_once(UNFINISHED % ", ".join(unfinished))

    def all_sources(self, *kinds: str) -> list[Row]:
        """The sources of these kinds, or of any, also those whose load was cut short."""
        return [source for source in self.state.sources if not kinds or source["kind"] in kinds]

    def sources(self, *kinds: str) -> list[Row]:
        """The usable sources of these kinds: those of which some version loaded to the end."""
        return self.state.usable(*kinds)

    def require_wordnet(self) -> Row:
        """The WordNet's source."""
        self.require_whole()
        for source in self.sources("wordnet"):
            return source
        raise StateError("No WordNet is loaded yet. Run `kb load` first.")

    def inputs(self, *vectors: str | None) -> list[str]:
        """What a run computes from, as `name@checksum`: the lexical sources and its vectors."""
        sources = self.sources(*KINDS) + [
            s for s in self.sources("vectors") if s["name"] in vectors
        ]
        return [f"{source['name']}@{source['checksum']}" for source in sources]

    def _warn_of_size(self) -> None:
        """Before a database of Neo4j's cloud is filled. Its address does not tell its tier."""
        if AURA_DOMAIN in (self.settings.uri or "").lower() and not self.graph.rows("core/sources"):
            self.warn_once(AURA_FREE)

    def warn_once(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning(message)


class _WordNetView(Session):
    @property
    def overlay(self) -> Overlay:
        return super().overlay.wordnet_only()


@lru_cache(1)  # a worker is sent the handle with every task
def _copy(kind: type[Session], settings: Settings, progress: Progress, *version: object) -> Session:
    return kind(settings, progress)

"""What every function of the API works with: the settings, connection, lock and resources."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Self, TypeVar

from kb.errors import ServerError, StateError
from kb.loading.leftovers import sweep_unfinished
from kb.server import Server
from kb.server.folder import Launch
from kb.settings import Settings
from kb_cypher import Address, Graph, Progress, Row, forks, lock, schema, silent
from kb_cypher.errors import AURA_FREE, Halted
from kb_cypher.graph import Commit

if TYPE_CHECKING:
    from kb_analytics.resources import Resources

T = TypeVar("T")

log = logging.getLogger("kb")

RESTORING = "A restore is running or was cut short. Let it finish, or run `kb restore` again."
UNFINISHED = (
    "Loading %s is under way or was cut short, so results may hold only part of it, or parts of "
    "two versions, until that command has run to its end."
)
AURA_DOMAIN = ".databases.neo4j.io"
LEXICAL_KINDS = ("wordnet", "ppdb", "semcor", "glosses")


class Session:
    """One open knowledge base. Nothing is started, reached or read until it is needed.

    Threads and forked children may share it.
    """

    def __init__(self, settings: Settings, progress: Progress = silent) -> None:
        self.settings = settings
        self.progress = progress
        self.server = Server(settings.home, settings.cache)
        self._graph: Graph | None = None
        self._launch: Launch | None = None  # of the private server that the graph is connected to
        self._halted: Launch | None = None  # of one that has shut its database
        self._check_due = False
        self._warnings: set[str] = set()
        self._resources: Resources | None = None
        self._seen: tuple[Commit | None, dict[object, Any]] = None, {}  # and what was asked then
        self._make_locks()
        forks.after_fork(self, Session._make_locks)

    def _make_locks(self) -> None:
        self._connecting = threading.Lock()
        self._turn_to_write = threading.Lock()
        self._writing_thread: int | None = None
        self._glance = threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as in another process, connects by itself."""
        return type(self), (self.settings, self.progress)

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
        self.forget_resources()

    @contextmanager
    def call(self) -> Iterator[None]:
        """One public call. Its first use of `graph` checks that the private server still serves."""
        if self.settings.uri is None and not self._is_writing():
            self._check_due = True
        try:
            yield
        except Halted:
            self._halted = self._launch
            raise

    @property
    def graph(self) -> Graph:
        """The connection, made on first use, to a database that is ours or is free to be."""
        with self._connecting:
            if self._graph is None:
                self._graph = self._first_connection()
            elif self._check_due:
                self._follow_server(self._graph)
            self._check_due = False
            return self._graph

    def _follow_server(self, graph: Graph) -> None:
        """Reconnect if the server has stopped or halted, even if it was started again since."""
        if self._launch and self._launch == self.server.launch:
            if self._launch != self._halted:
                return
            self.server.stop()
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
        self.server.stop()  # Only a restart brings its database back.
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

    def _is_writing(self) -> bool:
        return self._writing_thread == threading.get_ident()

    @contextmanager
    def at_a_glance(self) -> Iterator[Commit]:
        """A short block that reuses the sources and resources, if the graph is as it was."""
        commit, (earlier, seen) = self.graph.last_commit(), self._seen
        self._glance.seen = seen if commit == earlier else {}
        try:
            yield commit
            self._seen = commit, self._glance.seen
        finally:
            self._glance.seen = None

    def _asked(self, ask: Callable[[], T]) -> T:
        seen = getattr(self._glance, "seen", None)
        if seen is None:
            return ask()
        if ask not in seen:
            seen[ask] = ask()
        return seen[ask]

    def require_whole(self) -> None:
        """Refuse a graph that is half restored."""
        self.all_sources()

    def all_sources(self, *kinds: str) -> list[Row]:
        """The sources of these kinds, or of any, also those whose load was cut short."""
        sources = self._asked(self._read_sources)
        return [source for source in sources if not kinds or source["kind"] in kinds]

    def _read_sources(self) -> list[Row]:
        sources = [row["source"] for row in self.graph.rows("core/sources")]
        if any(source["kind"] == "backup" for source in sources):
            raise StateError(RESTORING)
        packs = (source for source in sources if source["kind"] == "ppdb")
        unfinished = [pack["name"] for pack in packs if pack["status"] != "complete"]
        if unfinished:
            self.warn_once(UNFINISHED % ", ".join(unfinished))
        return sources

    def sources(self, *kinds: str) -> list[Row]:
        """The usable sources of these kinds: those of which some version loaded to the end."""
        return [source for source in self.all_sources(*kinds) if "checksum" in source]

    def require_wordnet(self) -> Row:
        """The WordNet's source."""
        for source in self.sources("wordnet"):
            return source
        raise StateError("No WordNet is loaded yet. Run `kb load` first.")

    def inputs(self, *vectors: str | None) -> list[str]:
        """What a run computes from, as `name@checksum`: the lexical sources and its vectors."""
        usable = self.sources()
        sources = [source for source in usable if source["kind"] in LEXICAL_KINDS]
        sources += [s for s in usable if s["kind"] == "vectors" and s["name"] in vectors]
        return [f"{source['name']}@{source['checksum']}" for source in sources]

    def resources(self) -> "Resources":
        """What the jobs share, for the graph as it now is."""
        resources = self._asked(self._current_resources)
        resources.progress = self.progress
        return resources

    def _current_resources(self) -> "Resources":
        from kb_analytics.resources import Resources, graph_state

        self.require_wordnet()
        state, kept = graph_state(self.graph), self._resources
        if kept is None or kept.state != state:
            self.forget_resources()
            kept = self._resources = Resources(self.graph, state, self.settings.derived)
        return kept

    def _warn_of_size(self) -> None:
        """Before a database of Neo4j's cloud is filled. Its address does not tell its tier."""
        if AURA_DOMAIN in (self.settings.uri or "").lower() and not self.graph.rows("core/sources"):
            self.warn_once(AURA_FREE)

    def warn_once(self, message: str) -> None:
        if message not in self._warnings:
            self._warnings.add(message)
            log.warning(message)

    def forget_resources(self) -> None:
        self._resources, self._seen = None, (None, {})

"""The connection to one Neo4j database.

The driver is imported with the first connection, as a job that reads the snapshot needs none.
"""

from __future__ import annotations

import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

from kb_cypher import forks
from kb_cypher.errors import Conflict, QueryError, Unreachable, explained, is_conflict
from kb_cypher.library import text, writes, writes_results

if TYPE_CHECKING:
    import neo4j

Row = dict[str, Any]
T = TypeVar("T")

PAUSES = [0.05 * attempt for attempt in range(20)]  # seconds
IDLE_SECONDS = 1  # a connection unused for longer is tested first, and replaced if it is dead
BOLT_URI = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:.]+\])(:\d{1,5})?/?(\?[\w=&-]*)?", re.I
)


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str = "neo4j"

    def __post_init__(self) -> None:
        if not BOLT_URI.fullmatch(self.uri):  # not repeated below, as it may hold a password
            raise Unreachable(
                "NEO4J_URI is not a Bolt address such as bolt://localhost:7687. Browser's http:// "
                "address is another port, and the password goes in NEO4J_PASSWORD."
            )


class Transaction:
    """Runs queries by name. They take effect together or not at all."""

    def __init__(self, runner: neo4j.Transaction | neo4j.Session) -> None:
        self._runner = runner

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        return [dict(record) for record in self._runner.run(text(name), parameters)]

    def write(self, name: str, /, **parameters: Any) -> neo4j.SummaryCounters:
        return self._runner.run(text(name), parameters).consume().counters


class Graph:
    """Runs queries by name, each in a transaction of its own. Threads and forks may share it.

    A query that another transaction made fail is sent again. One whose connection was lost is
    not: a write may be in or not, so the command's next run deletes and rewrites instead.
    """

    def __init__(self, address: Address) -> None:
        self.address = address
        self.before_write: Callable[[], None] | None = None  # the check of the writer's lock
        self._driver = _driver(address)
        forks.after_fork(self, Graph._leave_parent)

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.address,)

    def close(self) -> None:
        self._driver.close()

    def reconnect(self, address: Address) -> None:
        """Go on with a server that was started again, perhaps on another port."""
        stale, self._driver, self.address = self._driver, _driver(address), address
        stale.close()

    def rows(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._run(name, lambda transaction: transaction.rows(name, **parameters))

    def one(self, name: str, /, **parameters: Any) -> Row:
        """The only row. Rows are slow and lists are fast, so bulk reads collect into one."""
        (row,) = self.rows(name, **parameters)
        return row

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """Rows as they come. A `Conflict` is left to the caller, who has seen some of them."""
        with self.session() as session:
            yield from map(dict, session.run(text(name), parameters))

    def write(self, name: str, /, **parameters: Any) -> neo4j.SummaryCounters:
        """Run a write, which may use `IN TRANSACTIONS`."""
        return self._run(name, lambda transaction: transaction.write(name, **parameters))

    def last_commit(self) -> str:
        """Neo4j's bookmark. While it stays the same, nobody has changed anything."""
        with self.session() as session:
            session.run("RETURN 1").consume()
            return " ".join(sorted(session.last_bookmarks().raw_values))

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """A transaction that writes results, and is counted as one that edits nothing else."""
        with self.session(fetch_size=-1) as session, session.begin_transaction() as transaction:
            # First, so that two such transactions take turns and cannot deadlock.
            transaction.run(text("core/count-result")).consume()
            yield Transaction(transaction)
            self._check_lock()

    def ask(
        self, query: str, parameters: Mapping[str, Any], *, timeout: float, write: bool = False
    ) -> tuple[list[neo4j.GqlStatusObject], list[neo4j.Record]]:
        """Neo4j's statuses, with its warnings, and the records of an analyst's own query."""
        import neo4j
        from neo4j.exceptions import AuthError, Neo4jError

        access = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS

        def attempt() -> tuple[list[neo4j.GqlStatusObject], list[neo4j.Record]]:
            with self.session(
                default_access_mode=access, notifications_min_severity="WARNING"
            ) as session:
                try:
                    result = session.run(neo4j.Query(query, timeout=timeout), dict(parameters))
                    records = list(result)
                    return list(result.consume().gql_status_objects), records
                except Neo4jError as error:
                    if isinstance(error, AuthError) or is_conflict(error):
                        raise
                    raise QueryError(_advice(error, timeout)) from error

        if not write:
            return retried(attempt)
        self._check_lock()
        return attempt()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """The driver's own session, with its errors explained."""
        pid, driver = os.getpid(), self._driver
        with explained(self.address.uri):
            session = driver.session(
                database=self.address.database,
                # In a cluster, a read must see this connection's earlier writes.
                bookmark_manager=driver.execute_query_bookmark_manager,
                **options,
            )
            try:
                yield session
            finally:
                if os.getpid() == pid:  # a child that leaves the block must not end it for both
                    session.close()

    def _run(self, name: str, work: Callable[[Transaction], T]) -> T:
        def attempt() -> T:
            if writes(name):
                self._check_lock()
            if writes_results(name):
                with self.transaction() as transaction:
                    return work(transaction)
            with self.session(fetch_size=-1) as session:
                return work(Transaction(session))

        # A query that commits as it goes is not rolled back whole.
        return attempt() if "IN TRANSACTIONS" in text(name) else retried(attempt)

    def _check_lock(self) -> None:
        if check := self.before_write:
            check()

    def _leave_parent(self) -> None:
        forks.leak(self._driver)  # once finalised, it says goodbye on the parent's sockets
        self._driver = _driver(self.address)
        self.before_write = None


def retried(attempt: Callable[[], T]) -> T:
    """Call `attempt` until it meets no `Conflict`, for some ten seconds of pauses at most.

    The driver's managed transactions would also resend after a lost connection or lack of memory.
    """
    for pause in PAUSES:
        with suppress(Conflict):
            return attempt()
        time.sleep(pause)
    return attempt()


def _driver(address: Address) -> neo4j.Driver:
    import neo4j

    with explained(address.uri):
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password),
            connection_timeout=10,
            liveness_check_timeout=IDLE_SECONDS,
            max_connection_lifetime=180,  # some firewalls drop one at four minutes, and say nothing
            telemetry_disabled=True,
            notifications_min_severity="OFF",
        )


def _advice(error: neo4j.exceptions.Neo4jError, timeout: float) -> str:
    code = error.code or ""
    if "AccessMode" in code:
        return "This query changes the graph. Add --write if that is what you mean."
    if "TimedOut" in code or "LockClientStopped" in code:
        return f"The query ran for over {timeout:g} seconds. Narrow it, or raise --timeout."
    if "Memory" in code:
        return "The query needs too much memory. Bound its paths, or add a LIMIT."
    if "ParameterMissing" in code:
        return f"{error.message}. Give each as -p name=value."
    return error.message or code

"""One writer at a time, by a lock that dies with its holder."""

import logging
import os
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from kb_cypher import schema
from kb_cypher.errors import LockLost
from kb_cypher.graph import Graph
from kb_cypher.library import text

LOST = (
    "The writer's lock was lost, as Neo4j stopped or ended its connection, so another command may "
    "have written meanwhile. Run the command again."
)


def holder(graph: Graph) -> str | None:
    """The command that is writing now, if any."""
    return next((row["command"] for row in graph.rows("core/writer")), None)


@contextmanager
def writing(graph: Graph, command: str) -> Iterator[None]:
    """Wait for the lock, and hold it in a transaction that is never committed.

    Once it is lost, every write through `graph` raises `LockLost`, and so does the block's end.
    Threads that share `graph` must take turns to enter.
    """
    from neo4j.exceptions import DriverError, Neo4jError

    schema.create_indexes(graph, "schema/lock")
    if other := holder(graph):
        logging.getLogger("kb").warning("Waiting for `kb %s` to finish.", other)
    # A new connection: children forked earlier would keep a pooled one open after our death.
    with closing(Graph(graph.address)) as own, own.session() as session:
        transaction = session.begin_transaction(metadata={"kb": command}, timeout=0)
        transaction.run(text("core/lock")).consume()
        pid, turn = os.getpid(), threading.Lock()

        def check() -> None:
            try:
                with turn:  # a transaction serves one thread at a time
                    if graph.before_write is check:  # and not released while we waited
                        transaction.run("RETURN 1").consume()
            except (DriverError, Neo4jError) as error:
                raise LockLost(LOST) from error

        graph.before_write = check
        try:
            yield
            if os.getpid() == pid:  # a forked child may leave the block too, and holds nothing
                check()
        finally:
            if os.getpid() == pid:
                with turn, suppress(DriverError, Neo4jError):  # a dead server holds no lock
                    graph.before_write = None
                    transaction.rollback()

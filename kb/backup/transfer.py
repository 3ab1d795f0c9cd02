"""The graph out of Neo4j as records, and back in."""

import itertools
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from more_itertools import chunked

from kb.backup.archive import Backup
from kb.backup.records import Node
from kb_cypher import Graph, GraphError, Progress

T = TypeVar("T")

OUR_LABELS = ["BlockedPair", "Cluster", "NewSense", "Run", "Sentence", "Source", "Synset", "Word"]
BATCH = 10_000


class Transfer:
    """Reads, clears and writes the graph: on a `shared` server, only nodes with our labels."""

    def __init__(self, graph: Graph, progress: Progress, *, shared: bool) -> None:
        self._graph = graph
        self._progress = progress
        self._labels = OUR_LABELS if shared else None

    def count(self) -> int:
        return self._graph.one("backup/count", labels=self._labels)["nodes"]

    def read(self) -> Iterator[Node]:
        total = self.count()
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        for done, row in enumerate(self._graph.stream("backup/nodes", labels=self._labels)):
            if done % BATCH == 0:
                self._progress("Backing up the graph", done, total)
            edges = [(kind, numbers[end], properties) for kind, end, properties in row["edges"]]
            yield Node(numbers[row["id"]], row["labels"], row["properties"], edges)

    def clear(self) -> None:
        self._progress("Clearing the graph", 0, None)
        self._graph.write("backup/clear-edges", labels=self._labels)
        self._graph.write("backup/clear-nodes", labels=self._labels)

    def write(self, backup: Backup) -> tuple[int, int]:
        """Create the backup's nodes and edges, and count them."""
        ids = self._write_nodes(backup)
        if len(ids) < backup.node_count:
            logging.getLogger("kb").warning(
                "Left out %d nodes, with their edges: on your own server kb makes only nodes "
                "that have one of its labels.",
                backup.node_count - len(ids),
            )
        return len(ids), self._write_edges(backup, ids)

    def _write_nodes(self, backup: Backup) -> dict[int, str]:
        ids: dict[int, str] = {}
        for nodes in _batches(filter(self._belongs, backup.nodes())):
            rows = [[node.labels, node.properties] for node in nodes]
            created = self._graph.one("backup/create-nodes", rows=rows)["ids"]
            ids.update(zip((node.number for node in nodes), created, strict=True))
            self._progress("Restoring nodes", len(ids), backup.node_count)
        return ids

    def _write_edges(self, backup: Backup, ids: dict[int, str]) -> int:
        edges = (
            [ids[node.number], kind, ids[end], properties]
            for node in backup.nodes()
            for kind, end, properties in node.edges
            if node.number in ids and end in ids
        )
        done = 0
        for rows in _batches(edges):
            counters = self._graph.write("backup/create-edges", rows=rows)
            if counters.relationships_created < len(rows):
                raise GraphError("Nodes were deleted during the restore. Run it again.")
            done += len(rows)
            self._progress("Restoring edges", done, backup.edge_count)
        return done

    def _belongs(self, node: Node) -> bool:
        return self._labels is None or any(label in self._labels for label in node.labels)


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    """Batches of items, each read while the server works on the one before."""
    batches = chunked(items, BATCH)
    with ThreadPoolExecutor(1) as reader:
        upcoming: Future[list[T]] = reader.submit(next, batches, [])
        while batch := upcoming.result():
            upcoming = reader.submit(next, batches, [])
            yield batch

"""The one batched writer."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from cypher.errors import GraphError
from cypher.graph import Graph
from cypher.progress import Progress, silent


class Writer:
    """Sends rows to a query that starts with `UNWIND $rows AS row`, a batch at a time."""

    def __init__(self, graph: Graph, progress: Progress = silent, batch: int = 20_000) -> None:
        self._graph = graph
        self._progress = progress
        self._batch = batch

    def write(
        self, name: str, rows: Sequence[Any], /, *, task: str, edges: int = 0, **parameters: Any
    ) -> Counter[str]:
        """Write `rows`, and count the `nodes` and `edges` made.

        `rows` needs only a length and slices, so it can build each batch as it is asked for.
        A row whose ends are not found is dropped silently by MATCH: give `edges`, the number
        that each row must create, to have that noticed.
        """
        made: Counter[str] = Counter()
        starts = range(0, len(rows), self._batch)
        # The next batch is built while the server works on this one.
        with ThreadPoolExecutor(1) as builder:
            upcoming = builder.submit(self._slice, rows, 0)
            for start in starts:
                batch = upcoming.result()
                upcoming = builder.submit(self._slice, rows, start + self._batch)
                counters = self._graph.write(name, rows=batch, **parameters)
                if edges and counters.relationships_created != edges * len(batch):
                    raise GraphError(
                        f"{task}: nodes were deleted meanwhile. Run the command again."
                    )
                made.update(nodes=counters.nodes_created, edges=counters.relationships_created)
                self._progress(task, start + len(batch), len(rows))
        return made

    def _slice(self, rows: Sequence[Any], start: int) -> list[Any]:
        return list(rows[start : start + self._batch])

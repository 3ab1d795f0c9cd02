"""The `Run` node: what was computed from what, and how far it has come."""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from kb_cypher.graph import Graph, Transaction


class Run:
    """One `predict` or `cluster`. After an interruption, `finished` has its finished shards.

    `name` is the model or inventory, and `targets` is None for the whole vocabulary.
    """

    def __init__(
        self,
        graph: Graph,
        command: str,
        name: str,
        *,
        targets: Sequence[str] | None,
        parameters: Mapping[str, Any],
        inputs: Sequence[str],
    ) -> None:
        targets = None if targets is None else sorted(set(targets))
        identity = json.dumps([command, name, targets]).encode()
        self.id = f"{command}-{hashlib.sha256(identity).hexdigest()[:12]}"
        self.name, self.targets, self._graph = name, targets, graph
        begun = graph.one(
            "core/begin-run",
            id=self.id,
            command=command,
            name=name,
            targets=targets,
            parameters=json.dumps(parameters, sort_keys=True),
            inputs=list(inputs),
        )
        self.finished = frozenset[int](begun["shards"])

    @contextmanager
    def shard(self, number: int) -> Iterator[Transaction]:
        """A transaction for one shard's results, which also records the shard as finished."""
        with self._graph.transaction() as transaction:
            yield transaction
            transaction.write("core/finish-shard", id=self.id, shard=number)

    def finish(self) -> None:
        self._graph.write("core/finish-run", id=self.id)

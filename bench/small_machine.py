"""The memory that the default data takes, with the heap that a machine of 4 GB gives Neo4j."""

import os
from collections.abc import Iterator
from unittest.mock import patch

from bench.commands import cost
from bench.harness import Bench, Comparison, throwaway

MEMORY = 4.0  # GB
HEAP = "1g"
COMMANDS = (["load"], ["predict"], ["cluster"], ["substitute", "I caught a *bug* last week"])


def measure(bench: Bench) -> Iterator[Comparison]:
    home = bench.scratch / "small"
    with patch.dict(os.environ, KB_HEAP=HEAP), throwaway(home):
        costs = {command[0]: cost(home, *command) for command in COMMANDS}
    for name, spent in costs.items():
        note = f"Python alone {spent.python:.2f} GB; {spent.seconds:.0f} s"
        work = f"kb {name} on the default data, with Neo4j"
        yield Comparison(work, "the machine", spent.with_server, MEMORY, 1, "GB", note)

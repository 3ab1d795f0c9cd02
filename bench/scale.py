"""How time and memory grow from a synthetic pack of 800,000 rows to one of 8 million."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

import kb
from bench.harness import Bench, Comparison
from bench.synthetic import pack

SIZES = (800_000, 8_000_000)
MOST_MEMORY = 3.0  # GB

# The units of work: candidates for predict, and paraphrases to be placed for cluster.
WORK = """
MATCH (target:Word)
WITH COUNT { (target)-[:PARAPHRASE]->() } AS degree, COUNT { (target)-[:IN_SYNSET]->() } AS senses
RETURN sum(degree * senses) AS predict, sum(degree) AS cluster
"""


@dataclass(frozen=True)
class Cost:
    work: int
    seconds: float
    gigabytes: float
    stored: float  # GB in Neo4j's store afterwards


def measure(bench: Bench) -> Iterator[Comparison]:
    small, large = (_costs(bench, rows) for rows in SIZES)
    for command, cost in large.items():
        base = small[command]
        note = (
            f"{base.work:,} units of work in {base.seconds:.0f} s, {cost.work:,} in "
            f"{cost.seconds:.0f} s; the store then has {base.stored:.2f} and {cost.stored:.2f} GB"
        )
        each = (1e6 * one.seconds / one.work for one in (cost, base))
        work = f"kb {command} at {SIZES[1]:,} rows"
        yield Comparison(f"{work}, time a unit", f"at {SIZES[0]:,}", *each, 1, "µs", note)
        note = f"all Python processes together; {base.gigabytes:.2f} GB at {SIZES[0]:,} rows"
        yield Comparison(f"{work}, memory", "the limit", cost.gigabytes, MOST_MEMORY, 1, "GB", note)


def _costs(bench: Bench, rows: int) -> dict[str, Cost]:
    path, home = pack(bench, rows), bench.scratch / "scale"
    shutil.rmtree(home, ignore_errors=True)
    with kb.open(home) as db:
        try:
            db.load_wordnet()
            db.load_vectors()
            db.load_semcor()
            costs = {"load": _cost(rows, home, "load", "ppdb", path)}
            (work,) = db.query(WORK, timeout=600)
            return costs | {name: _cost(work[name], home, name) for name in work}
        finally:
            db.server.stop()
            shutil.rmtree(home)


def _cost(work: int, home: Path, *arguments: object) -> Cost:
    """Run a command. Its memory is the most that it and its workers hold together."""
    command = [sys.executable, "-c", "from kb.cli import main; main()", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    child = psutil.Popen(
        command, env=os.environ | {"KB_HOME": str(home)}, stdout=subprocess.DEVNULL
    )
    while child.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [child, *child.children(recursive=True)]
            peak = max(peak, sum(process.memory_info().rss for process in family))
        time.sleep(0.25)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    elapsed = time.perf_counter() - start
    stored = sum(path.stat().st_size for path in home.glob("server/data/databases/neo4j/**/*"))
    cost = Cost(work, elapsed, peak / 1e9, stored / 1e9)
    print(f"kb {arguments[0]}: {cost}", file=sys.stderr)  # the whole row takes over an hour
    return cost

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


def measure(bench: Bench) -> Iterator[Comparison]:
    small, large = (_costs(bench, rows) for rows in SIZES)
    for command, cost in large.items():
        base = small[command]
        note = (
            f"{base.work:,} units of work in {base.seconds:.0f} s, {cost.work:,} in "
            f"{cost.seconds:.0f} s"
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
            costs = {"load": Cost(rows, *_run(home, "load", "ppdb", path))}
            (work,) = db.query(WORK, timeout=600)
            return costs | {name: Cost(work[name], *_run(home, name)) for name in work}
        finally:
            db.server.stop()
            shutil.rmtree(home)


def _run(home: Path, *arguments: object) -> tuple[float, float]:
    """The seconds that a command takes, and the most memory that it and its workers hold."""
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
    print(f"kb {arguments[0]}: {elapsed:.0f} s, {peak / 1e9:.2f} GB", file=sys.stderr)
    return elapsed, peak / 1e9

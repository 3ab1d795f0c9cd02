"""How time and memory grow from a synthetic pack of 800,000 rows to one of 8 million."""

from collections.abc import Iterator

from bench.commands import Cost, cost
from bench.harness import Bench, Comparison, throwaway
from bench.synthetic import pack

SIZES = (800_000, 8_000_000)
MOST_MEMORY = 3.0  # GB

# The units of work: candidates for predict, and paraphrases to be placed for cluster.
WORK = """
MATCH (target:Word)
WITH COUNT { (target)-[:PARAPHRASE]->() } AS degree, COUNT { (target)-[:IN_SYNSET]->() } AS senses
RETURN sum(degree * senses) AS predict, sum(degree) AS cluster
"""


def measure(bench: Bench) -> Iterator[Comparison]:
    small, large = (_costs(bench, rows) for rows in SIZES)
    for command, (units, spent) in large.items():
        base_units, base = small[command]
        work = f"kb {command} at {SIZES[1]:,} rows"
        each = 1e6 * spent.seconds / units, 1e6 * base.seconds / base_units
        note = (
            f"{base_units:,} units of work in {base.seconds:.0f} s, {units:,} in "
            f"{spent.seconds:.0f} s; the store then has {base.store:.2f} and {spent.store:.2f} GB"
        )
        yield Comparison(f"{work}, time a unit", f"at {SIZES[0]:,}", *each, 1, "µs", note)
        note = f"all Python processes together; {base.python:.2f} GB at {SIZES[0]:,} rows"
        yield Comparison(f"{work}, memory", "the limit", spent.python, MOST_MEMORY, 1, "GB", note)


def _costs(bench: Bench, rows: int) -> dict[str, tuple[int, Cost]]:
    """Each command's units of work and its cost, with such a pack beside the default data."""
    path, home = pack(bench, rows), bench.scratch / "scale"
    with throwaway(home) as db:
        db.load()
        costs = {"load": (rows, cost(home, "load", "ppdb", path))}
        (work,) = db.query(WORK, timeout=600)
        return costs | {name: (work[name], cost(home, name)) for name in work}

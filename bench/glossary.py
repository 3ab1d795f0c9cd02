"""How time and memory grow from a glossary of 10,000 entries to one of 100,000.

KB_BENCH_GLOSSARY gives two other sizes, as in 1000,10000.
"""

import os
import random
from collections.abc import Iterator
from pathlib import Path

from bench.commands import cost
from bench.harness import Bench, Comparison, seconds
from kb.cli.output import tsv_line
from kb.loading.new_senses import PlacedSense, save_senses

SIZES = "10000,100000"
NAME = "bench-glossary"


def measure(bench: Bench) -> Iterator[Comparison]:
    few, many = map(int, os.environ.get("KB_BENCH_GLOSSARY", SIZES).split(","))
    small, large = _costs(bench, few), _costs(bench, many)
    for (work, unit, target), ours in large.items():
        theirs = small[work, unit, target]
        yield Comparison(f"{work}, at {many:,} entries", f"at {few:,}", ours, theirs, target, unit)


def _costs(bench: Bench, size: int) -> dict[tuple[str, str, float | None], float]:
    db, home = bench.db, bench.db.settings.home

    def renew() -> None:
        save_senses(db, [PlacedSense("bench.n", "a test", [(0, "kind", 1)])], f"{NAME}-saved")
        _ = db.overlay.new_senses

    try:
        load = cost(home, "load", "glossary", _table(bench, size), "--name", NAME)
        return {
            ("kb load glossary, time an entry", "ms", 1): 1e3 * load.seconds / size,
            ("kb load glossary, Python's memory", "GB", None): load.python,
            ("kb load glossary, memory with Neo4j", "GB", None): load.with_server,
            ("Saving a sense and renewing the overlay", "s", None): seconds(renew, 3),
            ("kb show", "s", None): cost(home, "show", "bug").seconds,
        }
    finally:
        for source in db.all_sources("glossary"):
            if source["name"].startswith(NAME):
                db.remove_source(source["name"])


def _table(bench: Bench, size: int) -> Path:
    """Real definitions: those of synsets drawn at random, under words that WordNet lacks."""
    snapshot, path = bench.db.snapshot, bench.scratch / f"glossary-{size}.tsv"
    rows = [["word", "pos", "definition", "examples"]]
    for at in random.Random(0).sample(range(len(snapshot.synsets)), size):
        lemma, pos = snapshot.lemmas[at][0], snapshot.synsets[at][-1]
        examples = [example.replace(lemma, f"neo{lemma}") for example in snapshot.examples[at]]
        rows.append([f"neo{lemma}", pos, snapshot.definitions[at], " | ".join(examples[:2])])
    path.write_text("".join(tsv_line(row) + "\n" for row in rows), "utf-8")
    return path

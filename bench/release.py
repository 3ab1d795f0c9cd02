"""Substituting, augmenting and predicting, beside the first release's code on the same graph.

It needs a clone of kb with its history.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import accumulate, takewhile
from pathlib import Path
from subprocess import PIPE, Popen

import numpy as np

from bench.commands import cost
from bench.harness import CHECKOUT, RELEASE, Bench, Comparison, check_out

CALLS = 200
CHARACTERS = 20_000
RIVAL = f"Release {RELEASE}"

SENTENCES = """
MATCH (word:Word)-[:IN_SYNSET {rank: 1}]->(synset:Synset)
WHERE COUNT { (word)-[:IN_SYNSET]->() } > 2
UNWIND synset.examples AS example
WITH word, synset, example
WHERE size(split(example, ' ' + word.name + ' ')) = 2 AND size(example) > 35
WITH word.name AS name, min(reverse(left(synset.id, 8))) AS shuffled, min(example) AS example
RETURN replace(example, ' ' + name + ' ', ' *' + name + '* ') AS text
ORDER BY shuffled, text
"""

# Times each call that it is sent.
TIMER = """
import json, sys, time, kb
with kb.open() as db:
    for method, argument in map(json.loads, sys.stdin):
        start = time.perf_counter()
        getattr(db, method)(argument)
        print(time.perf_counter() - start, flush=True)
"""


def measure(bench: Bench) -> Iterator[Comparison]:
    sides = CHECKOUT, check_out(RELEASE, bench.scratch / "release")
    yield from _predicting(bench, sides)
    yield from _substituting(bench, sides)


def _predicting(bench: Bench, sides: tuple[Path, Path]) -> Iterator[Comparison]:
    home = bench.db.settings.home
    shutil.rmtree(bench.db.settings.derived, ignore_errors=True)  # other rows have encoded senses
    for side, runs in zip(sides, found := ([], []), strict=True):
        runs += [cost(home, "predict", checkout=side) for _ in range(2)]
    for case, ours, theirs in zip(("the first time", "again"), *found, strict=True):
        work, note = f"kb predict for every word, {case}", f"{ours.python:.1f} GB"
        yield Comparison(work, RIVAL, ours.seconds, theirs.seconds, 2, note=note)


def _substituting(bench: Bench, sides: tuple[Path, Path]) -> Iterator[Comparison]:
    marked = [row["text"] for row in bench.db.query(SENTENCES)]
    plain = (f"{text[0].upper()}{text[1:].replace('*', '')}. " for text in marked[CALLS:])
    *_, text = takewhile(lambda text: len(text) <= CHARACTERS, accumulate(plain))
    environment = os.environ | {"KB_HOME": str(bench.db.settings.home)}
    command = [sys.executable, "-c", TIMER]

    with ExitStack() as stack:
        timers = [
            stack.enter_context(Popen(command, cwd=side, env=environment, stdin=PIPE, stdout=PIPE))
            for side in sides
        ]

        def medians(method: str, arguments: Sequence[str]) -> np.ndarray:
            """The sides take turns, as the machine's speed varies from minute to minute."""
            times = [[_ask(timer, method, one) for timer in timers] for one in arguments]
            return np.median(times, axis=0)

        # No sentence comes twice, so that no answer can be remembered.
        calls = medians("substitute", [f"Now {sentence}" for sentence in marked[:CALLS]])
        yield Comparison("One call of substitute, for a word that is new to it", RIVAL, *calls)
        calls = medians("substitute", marked[:CALLS])
        yield Comparison("One warm call of substitute", RIVAL, *calls, target=0.4)
        first, *others = (text.replace(". ", end) for end in (" now. ", "! ", "? ", ". "))
        work = f"Augmenting {len(text):,} characters"
        yield Comparison(f"{work} that are new to it", RIVAL, *medians("augment", [first]))
        yield Comparison(f"{work}, warm", RIVAL, *medians("augment", others), target=0.2)


def _ask(timer: Popen, method: str, argument: str) -> float:
    assert timer.stdin and timer.stdout
    timer.stdin.write(json.dumps([method, argument]).encode() + b"\n")
    timer.stdin.flush()
    return float(timer.stdout.readline())

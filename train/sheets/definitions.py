"""Sheets on which synsets get a second definition, as another dictionary would word it."""

import random
from collections.abc import Iterator

from more_itertools import chunked

import kb
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot import Snapshot
from kb_loaders.english.ids import pos_of
from train.sheets import Rows, Sheet

SYNSETS, PER_SHEET = 9_600, 400
RAREST = 2.3  # the Zipf frequency of a synset's first member


def everyday_synsets(snapshot: Snapshot) -> list[int]:
    """Those with a member that is neither a name nor rare, in random order."""
    firsts = (lemmas[0] for lemmas in snapshot.lemmas)
    zipf = snapshot.frequencies.zipf
    found = [n for n, name in enumerate(firsts) if name.islower() and zipf(name) >= RAREST]
    return random.Random(0).sample(found, len(found))


def hint(snapshot: Snapshot, synset: int) -> str:
    """What tells the sense without its definition: its genus and an example."""
    genus = SynsetTexts(snapshot).genus[synset]
    parts = [f"({snapshot.lemmas[genus][0]})"] if genus >= 0 else []
    return " ".join(parts + snapshot.examples[synset][:1])


def plan() -> Iterator[Sheet]:
    with kb.open() as db:
        snapshot = db.snapshot
    key_of = {synset: key for key, synset in snapshot.synsets_by_key().items()}
    for number, some in enumerate(chunked(everyday_synsets(snapshot)[:SYNSETS], PER_SHEET), 1):
        lines = [
            f"{at} {pos_of(snapshot.synsets[synset])} [{', '.join(snapshot.lemmas[synset][:4])}] "
            f"{hint(snapshot, synset)}"
            for at, synset in enumerate(some, 1)
        ]
        yield Sheet("definitions", number, lines, [key_of[synset] for synset in some])


def accept(keys: list[str], draft: str) -> Rows:
    lines = (line.partition("|") for line in draft.splitlines() if line)
    return [[keys[int(number) - 1], definition] for number, _, definition in lines]

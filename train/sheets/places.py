"""Sheets on which entries of the modern glossary, and other terms, get their places."""

import random
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from more_itertools import chunked

import kb
from kb.api.senses import sense_model
from kb_analytics.placement import Entry, Placer
from kb_analytics.placement.candidates import Candidates
from kb_analytics.placement.evidence import gather
from train.sheets import Rows, Sheet
from train.written_text import modern_entries

ENTRIES, PER_SHEET = 1_800, 60
MOST_SENSES = 4  # of each of a definition's first words


def plan() -> Iterator[Sheet]:
    entries = random.Random(0).sample(list(modern_entries()), ENTRIES)
    return _sheets([entry._replace(examples=()) for entry in entries], [""] * ENTRIES, 1)


def plan_terms() -> Iterator[Sheet]:
    """For the terms on standard input, with the words under which their writer would look."""
    rows = [line.strip().split("|") for line in sys.stdin]
    return _sheets([Entry(*row[:3]) for row in rows], [row[3] for row in rows], 101)


def _sheets(entries: Sequence[Entry], hints: Sequence[str], first: int) -> Iterator[Sheet]:
    with kb.open() as db:
        placer = Placer(sense_model(db))
    snapshot, read = placer.snapshot, zip(gather(placer.index, entries), hints, strict=True)
    key_of = {synset: key for key, synset in snapshot.synsets_by_key().items()}
    for number, some in enumerate(chunked(read, PER_SHEET), first):
        lines, filed = [], []
        for at, (evidence, hint) in enumerate(some, 1):
            entry = evidence.entry
            synsets = shown(placer, placer.candidates(evidence, str(entry.pos)), hint)
            lines.append(f"#{at} {entry.word}.{entry.pos}: {entry.definition}")
            for n, synset in enumerate(synsets, 1):
                members = ", ".join(snapshot.lemmas[synset][:3])
                lines.append(f"{n} [{members}] {snapshot.definitions[synset][:80]}")
            filed.append([*entry[:3], [key_of[synset] for synset in synsets]])
        yield Sheet("places", number, lines, filed)


def shown(placer: Placer, candidates: Candidates, hint: str) -> list[int]:
    """Those that an earlier placer likes, and others so as not to teach its faults; in id order."""
    logits, found = placer.logits(candidates), set[int]()
    for column, most in (0, 4), (1, 8):
        found.update(candidates.synsets[np.argsort(-logits[:, column])[:most]].tolist())
    for name in "gloss", "own", "head", "synonyms":
        synsets, votes = candidates.votes[name]
        found.update(synsets[np.argsort(-votes)[:2]].tolist())
    for mention in candidates.mentions[:2]:
        likeliest = np.argsort(-mention.probabilities)[:MOST_SENSES]
        found.update(mention.senses[at].synset for at in likeliest)
    for name in hint.split(","):
        senses = placer.snapshot.senses_of(f"{name.strip()}.{candidates.pos}")
        found.update(sense.synset for sense in senses[:MOST_SENSES])
    return sorted(found)


def accept(entries: list[list[Any]], draft: str) -> Rows:
    rows = []
    for number, answers in re.findall(r"(?m)^#?(\d+) (.*)", draft):
        *entry, keys = entries[int(number) - 1]
        places = [sign + keys[int(n) - 1] for sign, n in re.findall(r"([=<])(\d+)", answers)]
        rows.append([*entry, " ".join(places)])
    return rows

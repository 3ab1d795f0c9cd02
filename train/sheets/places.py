"""Sheets on which entries of the modern glossary get their places."""

import random
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from more_itertools import chunked

import kb
from kb.api.senses import sense_model
from kb_analytics.placement import Placer
from kb_analytics.placement.candidates import Candidates
from train.sheets import Rows, Sheet
from train.written_text import modern_entries

ENTRIES, PER_SHEET = 1_800, 60
MOST_SENSES = 4  # of each of a definition's first words


def plan() -> Iterator[Sheet]:
    with kb.open() as db:
        placer = Placer(sense_model(db))
    snapshot, entries = placer.snapshot, random.Random(0).sample(list(modern_entries()), ENTRIES)
    key_of = {synset: key for key, synset in snapshot.synsets_by_key().items()}
    bare = [entry._replace(examples=()) for entry in entries]
    for number, some in enumerate(chunked(placer.index.evidence(bare), PER_SHEET), 1):
        lines, filed = [], []
        for at, evidence in enumerate(some, 1):
            entry = evidence.entry
            synsets = shown(placer, placer.candidates(evidence, str(entry.pos)))
            lines.append(f"#{at} {entry.word}.{entry.pos}: {entry.definition}")
            for n, synset in enumerate(synsets, 1):
                members = ", ".join(snapshot.lemmas[synset][:3])
                lines.append(f"{n} [{members}] {snapshot.definitions[synset][:80]}")
            filed.append([*entry[:3], [key_of[synset] for synset in synsets]])
        yield Sheet("places", number, lines, filed)


def shown(placer: Placer, candidates: Candidates) -> list[int]:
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
    return sorted(found)


def accept(entries: list[list[Any]], draft: str) -> Rows:
    rows = []
    for number, answers in re.findall(r"(?m)^#?(\d+) (.*)", draft):
        *entry, keys = entries[int(number) - 1]
        places = [sign + keys[int(n) - 1] for sign, n in re.findall(r"([=<])(\d+)", answers)]
        rows.append([*entry, " ".join(places)])
    return rows

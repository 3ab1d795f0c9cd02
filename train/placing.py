"""Sheets on which entries of the modern glossary get their places, and the filing of those.

python -m train.placing plan SHEETS           draw the entries, and write the sheets to a folder
python -m train.placing accept SHEETS DRAFT   file a draft that is named as its sheet is
"""

import json
import random
import re
from pathlib import Path

import click
import numpy as np
from more_itertools import chunked

import kb
from kb.api.senses import sense_model
from kb_analytics.placement import Placer
from kb_analytics.placement.candidates import Candidates
from train.writing import write_table
from train.written_text import WRITTEN, modern_entries

ENTRIES, PER_SHEET = 1_800, 60
MOST_SENSES = 4  # of each of a definition's first words


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("sheets", type=Path)
def plan(sheets: Path) -> None:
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
        stem = sheets / f"places-{number:03}"
        stem.with_suffix(".txt").write_text("\n".join(lines) + "\n", "utf-8")
        stem.with_suffix(".json").write_text(json.dumps(filed), "utf-8")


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


@main.command()
@click.argument("sheets", type=Path)
@click.argument("draft", type=Path)
def accept(sheets: Path, draft: Path) -> None:
    entries, rows = json.loads((sheets / f"{draft.stem}.json").read_bytes()), []
    for number, answers in re.findall(r"(?m)^#?(\d+) (.*)", draft.read_text("utf-8")):
        *entry, keys = entries[int(number) - 1]
        places = [sign + keys[int(n) - 1] for sign, n in re.findall(r"([=<])(\d+)", answers)]
        rows.append([*entry, " ".join(places)])
    write_table(rows, WRITTEN / "places" / f"{draft.stem.partition('-')[2]}.tsv")
    print(f"Filed {len(rows)} of {len(entries)} entries.")


if __name__ == "__main__":
    main()

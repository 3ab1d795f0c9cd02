"""Sheets on which synsets get a second definition, as another dictionary would word it.

python -m train.redefining plan SHEETS           draw the synsets, and write the sheets to a folder
python -m train.redefining accept SHEETS DRAFT   file a draft that is named as its sheet is
"""

import json
import random
from pathlib import Path

import click
from more_itertools import chunked

import kb
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot import Snapshot
from kb_loaders.english.ids import pos_of
from train.writing import write_table
from train.written_text import WRITTEN

SYNSETS, PER_SHEET = 4_800, 400
RAREST = 2.3  # the Zipf frequency of a synset's first member


@click.group(help=__doc__)
def main() -> None:
    pass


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


@main.command()
@click.argument("sheets", type=Path)
def plan(sheets: Path) -> None:
    with kb.open() as db:
        snapshot = db.snapshot
    key_of = {synset: key for key, synset in snapshot.synsets_by_key().items()}
    for number, some in enumerate(chunked(everyday_synsets(snapshot)[:SYNSETS], PER_SHEET), 1):
        lines = [
            f"{at} {pos_of(snapshot.synsets[synset])} [{', '.join(snapshot.lemmas[synset][:4])}] "
            f"{hint(snapshot, synset)}\n"
            for at, synset in enumerate(some, 1)
        ]
        stem = sheets / f"definitions-{number:03}"
        stem.with_suffix(".txt").write_text("".join(lines), "utf-8")
        stem.with_suffix(".json").write_text(json.dumps([key_of[s] for s in some]), "utf-8")


@main.command()
@click.argument("sheets", type=Path)
@click.argument("draft", type=Path)
def accept(sheets: Path, draft: Path) -> None:
    keys = json.loads((sheets / f"{draft.stem}.json").read_bytes())
    lines = (line.partition("|") for line in draft.read_text("utf-8").splitlines() if line)
    rows = [[keys[int(number) - 1], definition] for number, _, definition in lines]
    write_table(rows, WRITTEN / "definitions" / f"{draft.stem.partition('-')[2]}.tsv")
    print(f"Filed {len(rows)} of {len(keys)} definitions.")


if __name__ == "__main__":
    main()

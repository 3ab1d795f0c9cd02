"""python -m train.sheets: plan the sheets for train/written, and accept their drafts."""

import json
from pathlib import Path

import click

from train.sheets import definitions, labels, places, senses, write_table
from train.written_text import WRITTEN

PLANS = {
    "senses": senses.plan,
    "goods": senses.plan_goods,
    "labels": labels.plan,
    "definitions": definitions.plan,
    "places": places.plan,
    "terms": places.plan_terms,
}
CHECKS = {  # by the name that a sheet has before its number
    "senses": senses.accept,
    "synonyms": senses.accept_synonyms,
    "modern": senses.accept,
    "labels": labels.accept,
    "definitions": definitions.accept,
    "places": places.accept,
}


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("kind", type=click.Choice(list(PLANS)))
@click.argument("sheets", type=Path)
def plan(kind: str, sheets: Path) -> None:
    """Write the sheets of one kind to a folder: text for the writer, and JSON for `accept`."""
    sheets.mkdir(parents=True, exist_ok=True)
    for sheet in PLANS[kind]():
        stem = sheets / f"{sheet.folder}-{sheet.number:03}"
        stem.with_suffix(".txt").write_text("\n".join(sheet.lines) + "\n", "utf-8")
        stem.with_suffix(".json").write_text(json.dumps(sheet.key), "utf-8")


@main.command()
@click.argument("sheets", type=Path)
@click.argument("draft", type=Path)
def accept(sheets: Path, draft: Path) -> None:
    """Check a draft that is named as its sheet is, and file its sound rows."""
    folder, _, number = draft.stem.partition("-")
    key = json.loads((sheets / f"{draft.stem}.json").read_bytes())
    rows = CHECKS[folder](key, draft.read_text("utf-8"))
    write_table(rows, WRITTEN / folder / f"{number}.tsv")
    print(f"Filed {len(rows)} rows for the sheet's {len(key)} entries.")


if __name__ == "__main__":
    main()

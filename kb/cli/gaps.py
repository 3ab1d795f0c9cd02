"""kb gaps"""

from typing import Any

import click

from kb import Gap, GapSense, KnowledgeBase
from kb.api.gaps import checked_sheet
from kb.cli.output import emit, format_option, notice, pass_db

TABLE = ["word", "pos", "lacks", "count", "place", "sentence"]


@click.command()
@click.argument("corpus")
@click.option("--sheet", metavar="FILE", help="Write a .csv, .tsv or .xlsx for the definitions.")
@click.option("--force", is_flag=True, help="Replace the sheet if it exists.")
@click.option("--min-count", type=click.IntRange(1), default=2, help="The fewest uses of a gap.")
@click.option("--top", type=click.IntRange(1), default=100, help="How many gaps.")
@format_option
@pass_db
def gaps(
    db: KnowledgeBase, corpus: str, sheet: str | None, force: bool, format: str, **options: Any
) -> None:
    """List the words and senses of a corpus that the knowledge base lacks, commonest first.

    CORPUS is a text file, or a folder of them.
    """
    if sheet:
        checked_sheet(sheet, force)  # before the corpus is read, which may take long
    found = db.gaps(corpus, **options)
    written = db.export_gaps(sheet, found, overwrite=force) if sheet else None
    rows = [_row(gap, sense) for gap in found for sense in gap.senses]
    emit(found if format == "json" else rows, format, TABLE)
    if written:
        notice(
            f"Wrote {written.count:,} senses to {sheet}. Fill in the definitions that you want, "
            "then run `kb load glossary` on it."
        )


def _row(gap: Gap, sense: GapSense) -> dict[str, Any]:
    values = [gap.word, gap.pos, gap.lacks, sense.count, sense.place and sense.place.name]
    return dict(zip(TABLE, [*values, sense.sentences[0]], strict=True))

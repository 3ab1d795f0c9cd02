"""kb block"""

from typing import Any

import click

import kb
from kb.cli.output import emit, format_option, notice, pass_db
from kb.cli.review import by_option

COLUMNS = ["word", "other", "one_way", "by", "at", "note"]


@click.command()
@click.argument("pair", nargs=-1, metavar="[WORD OTHER]")
@click.option("--one-way", is_flag=True, help="Still allow WORD for OTHER.")
@click.option("--note", help="A remark to keep with the block.")
@by_option
@click.option("--undo", is_flag=True, help="Allow OTHER for WORD again.")
@click.option("--list", "listing", is_flag=True, help="List the blocks.")
@click.option("--input", "file", metavar="FILE", help="Block a table's pairs: word and other.")
@format_option
@pass_db
def block(
    db: kb.KnowledgeBase,
    pair: tuple[str, ...],
    undo: bool,
    listing: bool,
    file: str | None,
    format: str,
    **options: Any,
) -> None:
    """Never put OTHER for WORD, nor WORD for OTHER.

    The pair is barred from substitutes, variants, synonyms and search rules, in any form.
    """
    if listing + bool(file) + bool(pair) != 1 or len(pair) != 2 * bool(pair or undo):
        raise click.UsageError(
            "Give two words, each in quotes if it is a phrase; or else only --list or --input FILE."
        )
    if listing:
        emit(db.blocks(), format, COLUMNS)
        return
    if file:
        done = db.import_blocks(file, **options)
        notice(f"New blocks: {len(done):,}.")
    else:
        done = db.undo_block(*pair) if undo else kb.Table([db.block(*pair, **options)])
        for one in done:
            words = f"{one.other} for {one.word}" if one.one_way else f"{one.word} and {one.other}"
            notice(f"{'No longer blocked' if undo else 'Blocked'}: {words}.")
    if format != "table":
        emit(done, format, COLUMNS)

"""kb similarity"""

import math
from collections.abc import Sequence
from typing import Any

import click

import kb
from kb.cli.output import emit, format_option, notice, pass_db
from kb.defaults import MEASURES
from kb.results.table import plain
from kb.settings import absolute
from kb_loaders.word_pairs import read_word_pairs

COLUMNS = ("measure", "score", "synset_a", "synset_b", "hypernym")


@click.command()
@click.argument("pair", metavar="A B", nargs=-1)
@click.option("--input", "file", metavar="FILE", help="A table of pairs, in place of A and B.")
@click.option(
    "--measure",
    "measures",
    type=click.Choice(MEASURES, case_sensitive=False),
    multiple=True,
    help="It may be repeated.  [default: all for A and B, and path for a file]",
)
@click.option("--pos", metavar="n|v|a|r", help="Only this part of speech of a word.")
@click.option("--counts", metavar="FILE", help="Counts for res, jcn and lin, as in ic-brown.dat.")
@format_option
@pass_db
def similarity(
    db: kb.KnowledgeBase,
    pair: tuple[str, ...],
    file: str | None,
    measures: tuple[str, ...],
    format: str,
    **options: Any,
) -> None:
    """Say how alike two words or synsets are.

    \b
    kb similarity dog cat
    kb similarity dog.n.01 "guinea pig" --measure wup
    """
    if len(pair) != (0 if file else 2):
        raise click.UsageError("Give two words or synsets, a phrase in quotes; or --input FILE.")
    if file:
        rows = _compare_file(db, file, measures or ["path"], options)
    else:
        rows = _compare_pair(db, pair, measures, options)
    if format == "table":  # NLTK's infinity has 300 digits
        rows = [row | {"score": math.inf} if (row["score"] or 0) > 1e100 else row for row in rows]
    emit(rows, format, ("line", "a", "b", *COLUMNS) if file else COLUMNS)


def _compare_file(
    db: kb.KnowledgeBase, file: str, measures: Sequence[str], options: dict[str, Any]
) -> list[dict[str, Any]]:
    """A row for each pair and measure, with the number of the pair's line."""
    pairs = read_word_pairs(absolute(file))
    batches = [db.similarity(list(pairs.values()), measure=name, **options) for name in measures]
    return [
        plain(result) | {"line": line}
        for line, *results in zip(pairs, *batches, strict=True)
        for result in results
    ]


def _compare_pair(
    db: kb.KnowledgeBase, pair: Sequence[str], measures: Sequence[str], options: dict[str, Any]
) -> list[dict[str, Any]]:
    """A row for each measure. Unless it was asked for, one that cannot be had is left out."""
    rows = []
    for name in measures or MEASURES:
        try:
            rows.append(plain(db.similarity(pair[0], pair[1], measure=name, **options)))
        except kb.StateError as error:
            if measures or not rows:
                raise
            notice(str(error))
    return rows

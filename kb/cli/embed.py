"""kb embed"""

from typing import Any

import click

from kb import KnowledgeBase
from kb.cli.load import report
from kb.cli.output import format_option, pass_db


@click.command()
@click.argument("corpus")
@click.option("--name", help="The set's name; by default the corpus's. It replaces one so named.")
@click.option(
    "--tagged/--plain", default=None, help="Whether tokens have tags.  [default: as it looks]"
)
@click.option("--dimensions", default=300, help="The length of a vector.")
@click.option("--window", default=3, help="Context words on each side.")
@click.option("--min-count", default=100, help="Leave out words that occur less often.")
@click.option("--sample", default=1e-4, help="Thin out words that are more frequent than this.")
@click.option("--negative", default=10, help="Negative samples for each context word.")
@click.option("--epochs", default=5, help="Passes over the corpus.")
@click.option("--workers", type=int, help="Threads.  [default: one for each core]")
@click.option("--seed", default=0, help="With --workers 1, a seed fixes the result.")
@format_option
@pass_db
def embed(db: KnowledgeBase, corpus: str, format: str, **options: Any) -> None:
    """Train skip-gram vectors on a corpus.

    CORPUS is a text file, plain or gzipped, or a folder of them, with a sentence on each line.
    Tagged text, as in bugs/NNS, gives a vector for each word and part of speech. Use the result
    with --vectors NAME.
    """
    report([db.embed(corpus, **options)], format)

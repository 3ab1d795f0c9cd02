"""The options that narrow the queue and the exports."""

from typing import Any

import click

import kb
from kb.api.targets import read_words
from kb.cli.output import grouped
from kb.defaults import ADDS

filter_options = grouped(
    click.argument("targets", metavar="[WORD|SYNSET]...", nargs=-1),
    click.option(
        "--adds",
        type=click.Choice(ADDS, case_sensitive=False),
        multiple=True,
        help="Only new words, new senses, or twins of a sense that the word has.",
    ),
    click.option("--new-only", is_flag=True, help="Only words that WordNet lacks."),
    click.option("--pos", metavar="n|v|a|r", help="Only this part of speech."),
    click.option("--lexname", metavar="NAME", multiple=True, help="Only this lexicographer file."),
    click.option("--below", metavar="SYNSET", multiple=True, help="Only it and all below it."),
    click.option("--targets", "listed", metavar="FILE", help="More words whose senses count."),
    click.option("--words", metavar="FILE", help="Only the added words that a file lists."),
    click.option(
        "--in-neighbour/--not-in-neighbour",
        default=None,
        help="Only words that a neighbouring synset has, or only the others.",
    ),
)


def with_files_read(
    db: kb.KnowledgeBase,
    targets: tuple[str, ...],
    listed: str | None,
    words: str | None,
    **options: Any,
) -> dict[str, Any]:
    """A command's options, with the words of --targets and --words in place of their files."""
    more = db.read_targets(listed, wordnet_only=False) if listed else ()
    return options | {"targets": [*targets, *more], "words": read_words(words) if words else None}

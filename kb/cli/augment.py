"""kb augment"""

import json
from functools import partial
from typing import Any

import click

from kb import Augmentation, KnowledgeBase, Variant
from kb.cli.output import emit_lines, format_option, notice, pass_db
from kb.cli.substitute import ranker_options
from kb.defaults import SAFE

LINE_BREAKS = str.maketrans({"\n": r"\n", "\r": r"\r"})


@click.command()
@click.argument("text", required=False)
@click.option("--input", "path", metavar="FILE", help="A text on each line; - is standard input.")
@click.option("-n", default=1, help="How many distinct variants, at most.")
@click.option("--rate", default=0.3, help="The share of the content words to replace.")
@click.option("--seed", default=0, help="A text's variants depend on this alone.")
@click.option("--min-score", default=SAFE, help="How sure it must be of a word's sense.")
@click.option(
    "--protect", multiple=True, metavar="REGEX", help="Words or a pattern to leave alone."
)
@ranker_options
@format_option
@pass_db
def augment(
    db: KnowledgeBase, text: str | None, path: str | None, format: str, **options: Any
) -> None:
    """Vary a text, by replacing some words with others that mean the same there.

    As in: kb augment "Please send the report before the meeting starts." -n 3

    Names, placeholders, markup, code and addresses stay. A line of --input is plain text,
    {"text"} or {"tokens", "labels"}, and an object may have a "protect" of its own. Each gets one
    line, or with -n above 1 its variants after the line's number and a tab. With --format json
    each variant comes with its edits.
    """
    if (text is None) == (path is None):
        raise click.UsageError('Give either a text, as in "The film was awful", or --input FILE.')
    results = db.variants_file(path, **options) if path else [db.variants(text or "", **options)]
    show = partial(_print_line, is_numbered=options["n"] > 1) if path else _print_text
    emit_lines(results, format, path, ["text", "variant"], _rows, show)


def _rows(found: Augmentation) -> list[list[str]]:
    return [[_printed(variant)] for variant in found.variants]


def _print_text(number: int, found: Augmentation) -> None:
    for text in _versions(found, "the text"):
        click.echo(text)


def _print_line(number: int, found: Augmentation, *, is_numbered: bool) -> None:
    for text in _versions(found, f"line {number}"):
        line = text.translate(LINE_BREAKS)
        click.echo(f"{number}\t{line}" if is_numbered else line)


def _versions(found: Augmentation, name: str) -> list[str]:
    """The variants, or else the text as it is, so that no line is lost in a pipe."""
    if found.text and not found.variants:
        notice(f"No word of {name} has a safe replacement. A lower --min-score allows more.")
    return [_printed(variant) for variant in found.variants] or [_printed(found)]


def _printed(version: Augmentation | Variant) -> str:
    """The text, or JSON of the tokens and labels if the request had those."""
    if version.tokens is None:
        return version.text or ""
    return json.dumps({"tokens": version.tokens, "labels": version.labels})

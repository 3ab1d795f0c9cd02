"""kb disambiguate and kb evaluate senses"""

from dataclasses import fields
from typing import Any

import click

from kb import Disambiguation, KnowledgeBase, TaggedWord
from kb.cli.output import (
    emit,
    emit_lines,
    format_option,
    notice,
    pass_db,
    sense_model_option,
    wordnet_only_option,
)
from kb.results.table import plain
from kb_analytics.snapshot.new_senses import credit

NOTHING = "No word has a sense in WordNet. Names and function words need *asterisks* to be read."


@click.command()
@click.argument("text", required=False)
@click.option("--input", "path", metavar="FILE", help="A text on each line; - is standard input.")
@click.option("--pos", metavar="n|v|a|r", help="The marked word's part of speech.")
@click.option("--asterisks/--no-asterisks", default=True, help="Whether they mark a word.")
@sense_model_option
@wordnet_only_option
@format_option
@pass_db
def disambiguate(
    db: KnowledgeBase,
    text: str | None,
    path: str | None,
    pos: str | None,
    format: str,
    **options: Any,
) -> None:
    """Give the sense of every content word, or of the one between asterisks.

    As in: kb disambiguate "The bank raised its rates"

    A line of --input is plain text, or {"text"} with optional "start", "end" and "pos". A bad line
    is reported, and the others are answered.
    """
    if (text is None) == (path is None):
        raise click.UsageError('Give either a text, as in "The bank raised its rates", or --input.')
    if path and pos:
        raise click.UsageError('With --input, each line gives its own "pos".')
    results = (
        db.disambiguate_file(path, **options)
        if path
        else [db.disambiguate(text or "", pos=pos, **options)]
    )
    header = ["text", *(field.name for field in fields(TaggedWord))]
    emit_lines(results, format, path, header, _rows, _print_line if path else _print_text)


def _rows(found: Disambiguation) -> list[list[Any]]:
    return [list(plain(word).values()) for word in found.words]


def _print_text(number: int, found: Disambiguation) -> None:
    if found.words:
        emit(_table(found), "table")
    else:
        notice(NOTHING if (found.text or "").strip() else "The text is empty.")


def _print_line(number: int, found: Disambiguation) -> None:
    if found.words:
        if number > 1:
            click.echo()
        emit([{"line": number, **row} for row in _table(found)], "table")
    elif found.text:
        notice(f"Line {number}: {NOTHING}")


def _table(found: Disambiguation) -> list[dict[str, Any]]:
    text = found.text or ""
    return [
        {
            "word": " … ".join(" ".join(text[start:end].split()) for start, end in word.spans),
            "synset": f"new, at {word.hypernym_name}" if word.source else word.name,
            "probability": word.probability,
            "missing": word.missing,
            "definition": word.definition + (f" [{credit(word.source)}]" if word.source else ""),
        }
        for word in found.words
    ]


@click.command("senses")
@click.argument("gold")
@sense_model_option
@format_option
@pass_db
def evaluate_senses(db: KnowledgeBase, gold: str, format: str, **options: Any) -> None:
    """Score the choice of sense against sense-tagged text.

    GOLD is NAME.data.xml with NAME.gold.key.txt beside it, or a folder of such pairs.
    """
    emit(db.evaluate_senses(gold, **options), format)

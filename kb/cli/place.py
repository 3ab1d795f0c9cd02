"""kb place, kb find and kb evaluate places"""

from collections.abc import Iterator
from typing import Any

import click

from kb import KnowledgeBase, Placement
from kb.cli.output import emit, emit_lines, format_option, notice, pass_db

HEADER = ("line", "word", "pos", "rank", "relation", "weight", "synset", "name", "definition")

pos_option = click.option("--pos", metavar="n|v|a|r", help="The part of speech.")
definition_option = click.option("--definition", metavar="TEXT", help="What the word means.")
example_option = click.option(
    "--example", "examples", metavar="TEXT", multiple=True, help="A sentence that uses it."
)


@click.command()
@click.argument("word", nargs=-1)
@definition_option
@example_option
@click.option(
    "--synonym", "synonyms", metavar="WORD", multiple=True, help="One that means the same."
)
@pos_option
@click.option(
    "--input",
    "file",
    metavar="FILE",
    help="A glossary's table, or a word or JSON object on each line; - for standard input.",
)
@click.option("--top", default=5, help="How many places.")
@click.option("--save", is_flag=True, help="Keep it as a new sense, in the glossary `saved`.")
@format_option
@pass_db
def place(
    db: KnowledgeBase,
    word: tuple[str, ...],
    file: str | None,
    top: int,
    save: bool,
    format: str,
    **entry: Any,
) -> None:
    """Rank the places in WordNet for a sense of a word.

    The word is a synonym in a synset, or a new kind below one. With no definition or example, it
    is placed by a glossary's definition, or else by its paraphrases.
    """
    if bool(word) == bool(file) or (file and any(entry.values())):
        raise click.UsageError("Give a word and what you know of it, or else --input FILE.")
    if file:
        results = db.place_file(file, top=top, save=save)
    else:
        results = iter([db.place(" ".join(word), top=top, save=save, **entry)])
    emit_lines(results, format, file, HEADER, _rows, _show)


def _rows(found: Placement) -> Iterator[list[Any]]:
    for rank, one in enumerate(found.places, 1):
        how = [rank, one.relation, one.weight]
        yield [found.word, found.pos, *how, one.synset, one.name, one.definition]


def _show(number: int, found: Placement) -> None:
    if not found.word:
        return
    if number > 1:
        click.echo()
    rows = [vars(one) | {"word": found.word, "synset": one.name} for one in found.places]
    emit(rows, "table", ["word", "relation", "weight", "synset", "definition"])
    if found.listed:
        notice(f"WordNet has this sense of {found.word!r} already, as {found.listed}.")
    if found.saved:
        notice(f"Saved as {found.saved}. `kb review` can accept its place.")


@click.command()
@click.argument("description", nargs=-1, required=True)
@pos_option
@click.option("--top", default=10, help="How many synsets.")
@format_option
@pass_db
def find(db: KnowledgeBase, description: tuple[str, ...], format: str, **options: Any) -> None:
    """Find the synsets that a description means, as in "a place where bees are kept"."""
    found = db.find(" ".join(description), **options)
    if format == "json":
        emit(found, format)
    else:
        columns = "name", "score", "members", "definition", *["id"] * (format == "tsv")
        emit([{name: getattr(one, name) for name in columns} for one in found], format, columns)


@click.command("places")
@click.argument("gold")
@format_option
@pass_db
def evaluate_places(db: KnowledgeBase, gold: str, format: str) -> None:
    """Score the places of words with definitions, as in SemEval-2016 task 14.

    GOLD is NAME.data.tsv, with NAME.key.tsv beside it.
    """
    emit(db.evaluate_places(gold), format)

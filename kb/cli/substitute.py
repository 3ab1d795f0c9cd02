"""kb substitute and kb evaluate substitutes"""

from typing import Any

import click

from kb import KnowledgeBase
from kb.cli.output import (
    emit,
    emit_json,
    emit_lines,
    format_option,
    grouped,
    notice,
    offensive_option,
    pass_db,
    sense_model_option,
    vectors_option,
    wordnet_only_option,
)
from kb.defaults import FLOOR
from kb.results.substituting import Substitution
from kb_analytics.senses.config import MISSING
from kb_analytics.snapshot.new_senses import credit
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL, RANKERS

RANKER = click.Choice(RANKERS, case_sensitive=False)
COLUMNS = ("lemma", "form", "score", "sense", "origin")

model_options = grouped(
    click.option(
        "--encoder",
        metavar="MODEL",
        help=f"A name on the model hub, or a folder.  [default: {ENCODER}]",
    ),
    click.option(
        "--language-model",
        metavar="MODEL",
        help=f"Likewise, to fill gaps.  [default: {LANGUAGE_MODEL}]",
    ),
    click.option(
        "--corpus", metavar="PATH", help="For synvsm: CoNLL-U, or plain text for spaCy to parse."
    ),
    click.option(
        "--parses", metavar="FILE", help="For synvsm: the sentences as CoNLL-U, in place of spaCy."
    ),
    sense_model_option,
    vectors_option,
)
ranker_options = grouped(
    offensive_option,
    wordnet_only_option,
    click.option("--ranker", type=RANKER, default="default", help="How to rank."),
    click.option(
        "--inventory",
        metavar="NAME",
        help="The clusters to draw on; a filter for addcos and synvsm.",
    ),
    model_options,
)


@click.command()
@click.argument("sentence", required=False)
@click.option(
    "--input", "path", metavar="FILE", help="A sentence on each line; - is standard input."
)
@click.option("--pos", metavar="n|v|a|r", help="The part of speech, if it is misread.")
@click.option("--candidate", "candidates", multiple=True, help="Rank these words and no others.")
@click.option("--top", type=click.IntRange(1), help="How many.  [default: 10, or all candidates]")
@ranker_options
@format_option
@pass_db
def substitute(
    db: KnowledgeBase,
    sentence: str | None,
    path: str | None,
    pos: str | None,
    candidates: tuple[str, ...],
    format: str,
    **options: Any,
) -> None:
    """Suggest substitutes for the word between asterisks.

    As in: kb substitute "I caught a *bug* last week"

    A line of --input is such a sentence, or {"text", "start", "end"} with optional "pos" and
    "candidates". A bad line is reported, and the others are answered.
    """
    if sentence is not None and path is None:
        found = db.substitute(sentence, pos=pos, candidates=candidates or None, **options)
        _print_one(found, format)
    elif path is None or sentence is not None:
        raise click.UsageError('Give either a sentence, as in "a *bright* boy", or --input FILE.')
    elif pos or candidates:
        raise click.UsageError('With --input, each line gives its own "pos" and "candidates".')
    else:
        results = db.substitute_file(path, **options)
        emit_lines(
            results, format, path, ["sentence", *COLUMNS], _rows, _print_line, keep_error=True
        )


def _print_one(found: Substitution, format: str) -> None:
    if format == "json":
        emit_json(found)
        return
    if found.is_name and not found.substitutes:
        notice("Reading it as a name, which stays. If it is none, give --pos.")
    elif found.sense and found.missing >= MISSING:
        notice(
            f"No known sense of {found.lemma}.{found.pos} seems to fit, so these may not. They are "
            f"for {found.sense}: {found.definition}. `kb load glossary` can teach the right one."
        )
    elif found.sense:
        sense = f"a sense of {credit(found.source)}" if found.source else found.sense
        notice(f"Reading it as {found.lemma}.{found.pos}, {sense}: {found.definition}")
    elif not found.substitutes:
        notice(f"The knowledge base has no {found.lemma}.{found.pos}. Check its spelling.")
    rows = [dict(zip(COLUMNS, row, strict=True)) for row in _rows(found)]
    emit(rows, format, ["form", "lemma", "score", "sense", "origin"])


def _rows(found: Substitution) -> list[list[Any]]:
    return [[getattr(one, column) for column in COLUMNS] for one in found.substitutes]


def _print_line(number: int, found: Substitution) -> None:
    if found.text:
        forms = ", ".join(one.form for one in found.substitutes)
        is_missing = found.sense and found.missing >= MISSING
        sense = "no known sense fits" if is_missing else found.sense or found.pos
        line = f"{number}. {found.lemma} ({sense}): {forms}"
        click.echo(" ".join(line.splitlines()))


@click.command("substitutes")
@click.argument("gold")
@click.option(
    "--ranker",
    "rankers",
    type=RANKER,
    multiple=True,
    help="Repeatable.  [default: addcos, default]",
)
@click.option(
    "--candidates",
    type=click.Choice(["pooled", "paraphrases", "own"]),
    help="Run only this experiment.",
)
@click.option(
    "--inventory", "inventories", multiple=True, metavar="NAME", help="Repeatable.  [default: all]"
)
@click.option("--held-out", is_flag=True, help="Only the paper's 40% of frequent targets.")
@click.option("--floor", default=FLOOR, help="The gold weight of a paraphrase that nobody gave.")
@click.option("--sample", type=click.IntRange(1), help="Only so many sentences, at random.")
@click.option("--seed", default=0, help="For the sample and the shuffled control.")
@model_options
@format_option
@pass_db
def evaluate_substitutes(db: KnowledgeBase, gold: str, format: str, **options: Any) -> None:
    """Score rankers and sense filters against gold substitutes.

    GOLD is a file or folder of SemEval-2007, CoInCo or SWORDS.
    """
    emit(db.evaluate_substitutes(gold, **options), format)

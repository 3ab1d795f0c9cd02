"""kb review"""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

import kb
from kb.cli.entries import PLACES
from kb.cli.filters import filter_options, with_files_read
from kb.cli.output import emit, emit_json, format_option, grouped, model_option, notice, pass_db
from kb.cli.page import marked, phrase
from kb.cli.review_session import ReviewSession
from kb.defaults import WORTH_REVIEWING
from kb_loaders.reviews import RELATIONS

_NARROWING = ("targets", "listed", "words", "pos", "lexname", "below", "adds")

by_option = click.option(
    "--by", metavar="NAME", envvar="KB_REVIEWER", help="The reviewer.  [default: your login name]"
)
sense_option = click.option("--sense", metavar="ID", help="Which of the word's new senses.")
new_option = click.option("--new", is_flag=True, help="Allow words that the knowledge base lacks.")
queue_options = grouped(
    click.option("--min-weight", type=click.FloatRange(0, 1), default=WORTH_REVIEWING),
    model_option,
    filter_options,
    click.option("--limit", type=click.IntRange(1), metavar="N", help="Only the first N."),
)


def _queue(db: kb.KnowledgeBase, **selection: Any) -> kb.Queue:
    return db.review_queue(**with_files_read(db, **selection))


class WalkByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_named = args and args[0] in (*self.commands, *ctx.help_option_names)
        return super().parse_args(ctx, args if is_named else ["walk", *args])


@click.group(cls=WalkByDefault)
def review() -> None:
    """Judge proposals, in the terminal or in a spreadsheet.

    `kb review [WORD|SYNSET]...` is short for `kb review walk`.
    """


@review.command()
@queue_options
@by_option
@pass_db
def walk(db: kb.KnowledgeBase, by: str | None, **selection: Any) -> None:
    """Walk through the undecided proposals, one key for each verdict."""
    if queue := _queue(db, **selection):
        ReviewSession(db, queue, by).run()
    else:
        notice("Nothing is left to review. A lower --min-weight, or fewer filters, may find more.")


def _add_verdict(verdict: str, help: str) -> None:
    @review.command(verdict, help=help)
    @click.argument("word")
    @click.argument("synset")
    @click.option("--note", help="A remark to keep with the verdict.")
    @click.option(
        "--relation",
        type=click.Choice(RELATIONS, case_sensitive=False),
        help="A synonym in the synset, or a new synset at it.",
    )
    @click.option("--definition", help="Enter a new sense, or reword the one that is placed here.")
    @click.option("--example", multiple=True, help="A sentence with the new sense.")
    @click.option("--synonym", multiple=True, help="Another word of its new synset.")
    @sense_option
    @by_option
    @new_option
    @pass_db
    def judge(db: kb.KnowledgeBase, word: str, synset: str, **options: Any) -> None:
        options |= {f"{name}s": options.pop(name) or None for name in ("example", "synonym")}
        done = db.review(word, synset, verdict, **options)
        word = marked(done.form or done.word, done.offensive)
        if done.sense:
            place = f" as {PLACES[done.relation]} {done.name}" if done.relation else ""
            meaning = " ".join(phrase(done.sense.definition))
            click.echo(f"{verdict}: {word} ({meaning}){place}, by {done.by}")
        else:
            click.echo(f"{verdict}: {word} for {done.name}, by {done.by}")


_add_verdict("accept", "Make a word a member of a synset, or give a new sense its place there.")
_add_verdict("reject", "Turn a word down for a synset, or a new sense altogether.")
_add_verdict("related", "Mark a word as close to a synset, though no member of it.")


@review.command()
@click.argument("word")
@click.argument("synset")
@sense_option
@by_option
@pass_db
def undo(db: kb.KnowledgeBase, word: str, synset: str, **options: str | None) -> None:
    """Take back a verdict."""
    db.undo_review(word, synset, **options)
    notice("The verdict is taken back.")


@review.command("list")
@click.option("--by", metavar="NAME", help="Only this reviewer's.")
@format_option
@pass_db
def list_reviews(db: kb.KnowledgeBase, by: str | None, format: str) -> None:
    """List the verdicts."""
    reviews = db.reviews(by=by)
    if format == "table":
        reviews = kb.Table(
            replace(one, word=marked(one.form or one.word, one.offensive)) for one in reviews
        )
    columns = ["word", "name", "verdict", "by", "at", "note"]
    if any(one.sense for one in reviews):
        columns.insert(1, "relation")
    emit(reviews, format, columns)


@review.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@queue_options
@click.option("--verdicts", is_flag=True, help="Write all the verdicts so far, not the queue.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@pass_db
def export_sheet(
    db: kb.KnowledgeBase, file: Path, verdicts: bool, force: bool, **selection: Any
) -> None:
    """Write the queue as a .csv, .tsv or .xlsx sheet."""
    if not verdicts:
        done = db.export_queue(file, _queue(db, **selection), overwrite=force)
        notice(f"Wrote {done.count:,} proposals. Fill in verdicts, then run `kb review import`.")
    elif selection["in_neighbour"] is not None or any(selection[name] for name in _NARROWING):
        raise click.UsageError(
            "--verdicts writes every verdict: give no words, synsets or filters."
        )
    else:
        notice(f"Wrote {db.export_reviews(file, overwrite=force).count:,} verdicts to {file}.")


@review.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@by_option
@new_option
@click.option("--force", is_flag=True, help="Replace a reviewer's verdict even if it may be newer.")
@format_option
@pass_db
def import_sheet(
    db: kb.KnowledgeBase, file: Path, force: bool, format: str, **options: Any
) -> None:
    """Record a sheet's verdicts, and list those that have no place here."""
    done = db.import_reviews(file, overwrite=force, **options)
    notice(
        f"Verdicts recorded: {done.recorded:,}. Known already: {done.unchanged:,}. "
        f"Not recorded: {len(done.strays):,}. Rows with no verdict: {done.undecided:,}. "
        f"Titles, comments and other rows: {done.passed_over:,}."
    )
    if format == "json":
        emit_json(done)
    elif done.strays:
        emit(done.strays, format)

"""kb export"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import kb
from kb.cli.filters import filter_options, with_files_read
from kb.cli.output import notice, offensive_option, pass_db, wordnet_only_option
from kb.cli.show import model_option


def export_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        filter_options,
        click.option("--by", metavar="NAME", help="Only the words that this reviewer accepted."),
        model_option,
        click.option(
            "--accepted-only", is_flag=True, help="Leave those out, even with --min-weight."
        ),
        click.option(
            "--min-weight",
            type=click.FloatRange(0, 1),
            help="Also write undecided proposals of this weight or more.",
        ),
        click.argument("file", type=click.Path(dir_okay=False, path_type=Path)),
    ):
        command = option(command)
    return command


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        wordnet_only_option,
        offensive_option,
        click.option(
            "--loose",
            is_flag=True,
            help="Also a synset's other members, and with --corpus broader and narrower terms.",
        ),
        click.option("--queries", metavar="FILE", help="Expand only the words of this query log."),
        click.option("--vocabulary", metavar="FILE", help="Expand only to the terms listed here."),
        click.option(
            "--senses",
            type=click.IntRange(1),
            metavar="N",
            help="Expand a word's first N, even if they are not its usual one.",
        ),
        click.option(
            "--corpus", metavar="PATH", help="Expand only to the senses of these documents."
        ),
    ):
        command = option(command)
    return export_options(command)


def report(written: kb.Export, what: str, file: Path) -> None:
    notice(
        f"Wrote {written.count:,} {what} to {file}. Added words: {written.accepted:,} accepted, "
        f"{written.proposed:,} not reviewed."
    )


@click.group()
def export() -> None:
    """Write the accepted words for other tools, or a bundle to deploy."""


@export.command()
@export_options
@pass_db
def tsv(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """A table, with sense keys."""
    report(db.export_tsv(file, **with_files_read(db, **options)), "rows", file)


@export.command()
@export_options
@click.option("--base", metavar="ID:VERSION", help="The lexicon to extend, as wn names it.")
@pass_db
def lmf(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """A WN-LMF extension, for the wn library."""
    report(db.export_lmf(file, **with_files_read(db, **options)), "senses", file)


@export.command()
@export_options
@pass_db
def ewe(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """A change script for EWE, the editor of Open English WordNet."""
    report(db.export_ewe(file, **with_files_read(db, **options)), "entries", file)


@export.command()
@rule_options
@pass_db
def solr(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """A file of synonym rules, for Solr and Elasticsearch."""
    report(db.export_solr(file, **with_files_read(db, **options)), "rules", file)


@export.command()
@rule_options
@pass_db
def elasticsearch(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """The same rules, as the body of PUT _synonyms/SET."""
    report(db.export_elasticsearch(file, **with_files_read(db, **options)), "rules", file)


@export.command()
@rule_options
@pass_db
def rules(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
    """The same rules as a .tsv, .csv or .xlsx table, each with its sense and score."""
    report(db.export_rules(file, **with_files_read(db, **options)), "rows", file)


@export.command()
@click.argument("folder", metavar="DIR")
@pass_db
def bundle(db: kb.KnowledgeBase, folder: str) -> None:
    """All that look-ups and text jobs need, to run with no Java, home or network."""
    written = db.export_bundle(folder)
    notice(
        f"Wrote {written.size / 1e6:,.0f} MB to {folder}, with the fingerprint "
        f"{written.fingerprint}. Name that folder in KB_BUNDLE to run from it."
    )

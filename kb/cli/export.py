"""kb export"""

from pathlib import Path
from typing import Any

import click

import kb
from kb.cli.filters import filter_options, with_files_read
from kb.cli.output import (
    Decorator,
    grouped,
    model_option,
    notice,
    offensive_option,
    pass_db,
    wordnet_only_option,
)

export_options = grouped(
    click.argument("file", type=click.Path(dir_okay=False, path_type=Path)),
    click.option(
        "--min-weight",
        type=click.FloatRange(0, 1),
        help="Also write undecided proposals of this weight or more.",
    ),
    click.option("--accepted-only", is_flag=True, help="Leave those out, even with --min-weight."),
    model_option,
    click.option("--by", metavar="NAME", help="Only the words that this reviewer accepted."),
    filter_options,
)
lmf_options = grouped(
    export_options,
    click.option("--base", metavar="ID:VERSION", help="The lexicon to extend, as wn names it."),
)
rule_options = grouped(
    export_options,
    click.option("--corpus", metavar="PATH", help="Expand only to the senses of these documents."),
    click.option(
        "--senses",
        type=click.IntRange(1),
        metavar="N",
        help="Expand a word's first N, even if they are not its usual one.",
    ),
    click.option("--vocabulary", metavar="FILE", help="Expand only to the terms listed here."),
    click.option("--queries", metavar="FILE", help="Expand only the words of this query log."),
    click.option(
        "--loose",
        is_flag=True,
        help="Also a synset's other members, and with --corpus broader and narrower terms.",
    ),
    offensive_option,
    wordnet_only_option,
)


@click.group()
def export() -> None:
    """Write the accepted words for other tools, or a bundle to deploy."""


def _add_format(name: str, parameters: Decorator, unit: str, help: str) -> None:
    """Add `kb export NAME`, which calls `export_NAME` and reports its count in this `unit`."""

    @export.command(name, help=help)
    @parameters
    @pass_db
    def write(db: kb.KnowledgeBase, file: Path, **options: Any) -> None:
        written = getattr(db, f"export_{name}")(file, **with_files_read(db, **options))
        notice(
            f"Wrote {written.count:,} {unit} to {file}. Added words: {written.accepted:,} "
            f"accepted, {written.proposed:,} not reviewed."
        )


_add_format("tsv", export_options, "rows", "A table, with sense keys.")
_add_format("lmf", lmf_options, "senses", "A WN-LMF extension, for the wn library.")
_add_format(
    "ewe", export_options, "entries", "A change script for EWE, the editor of Open English WordNet."
)
_add_format("solr", rule_options, "rules", "A file of synonym rules, for Solr and Elasticsearch.")
_add_format(
    "elasticsearch", rule_options, "rules", "The same rules, as the body of PUT _synonyms/SET."
)
_add_format(
    "rules",
    rule_options,
    "rows",
    "The same rules as a .tsv, .csv or .xlsx table, each with its sense and score.",
)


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

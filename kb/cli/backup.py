"""`kb backup` and `kb restore`."""

from pathlib import Path

import click

from kb import KnowledgeBase
from kb.cli.output import notice, pass_db
from kb.results.reports import BackupReport

file_argument = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@file_argument
@pass_db
def backup(db: KnowledgeBase, file: Path) -> None:
    """Write the whole knowledge base to FILE, with its reviews and vectors."""
    notice(f"Wrote {_contents(db.backup(file))} to {file}.")


@click.command()
@file_argument
@click.option("--overwrite", is_flag=True, help="Replace what is here, reviews included.")
@pass_db
def restore(db: KnowledgeBase, file: Path, overwrite: bool) -> None:
    """Check the backup in FILE, and restore it into an empty knowledge base."""
    notice(f"Restored {_contents(db.restore(file, overwrite=overwrite))}.")


def _contents(report: BackupReport) -> str:
    vectors = f" (with vectors: {', '.join(report.vectors)})" if report.vectors else ""
    return f"{report.nodes:,} nodes and {report.edges:,} edges{vectors}"

"""kb remove"""

import click

from kb import KnowledgeBase
from kb.cli.output import notice, pass_db


@click.command()
@click.argument("kind", type=click.Choice(["source", "model", "inventory"]))
@click.argument("name")
@pass_db
def remove(db: KnowledgeBase, kind: str, name: str) -> None:
    """Remove a source, a model's proposals or an inventory. Reviews stay."""
    getattr(db, f"remove_{kind}")(name)
    notice(f"Removed the {kind} {name}.")

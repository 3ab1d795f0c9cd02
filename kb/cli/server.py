"""`kb server start` and `kb server stop`."""

import click

from kb import KnowledgeBase
from kb.cli.output import notice, pass_db
from kb.errors import StateError


@click.group()
def server() -> None:
    """Start or stop the private Neo4j. Other commands start it when they need it."""


@server.command()
@pass_db
def start(db: KnowledgeBase) -> None:
    """Install Neo4j if need be, start it and leave it running."""
    if db.settings.uri:
        raise StateError(
            "NEO4J_URI names a server of your own, which kb does not start. "
            "Unset it to use the private one."
        )
    address = db.server.start(db.progress)
    notice(f"Neo4j is running at {address.uri}. `kb browse` opens Neo4j Browser.")


@server.command()
@pass_db
def stop(db: KnowledgeBase) -> None:
    """Stop the private Neo4j. Its data stays."""
    notice("Neo4j has stopped." if db.server.stop() else "The private Neo4j was not running.")

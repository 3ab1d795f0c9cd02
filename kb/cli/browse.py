"""`kb browse`."""

import contextlib
import time
import webbrowser

import click

from kb import KnowledgeBase
from kb.cli.output import notice, pass_db


@click.command()
@click.argument("word", required=False)
@click.option("--no-open", is_flag=True, help="Print the address without opening it.")
@pass_db
def browse(db: KnowledgeBase, word: str | None, no_open: bool) -> None:
    """Open Neo4j Browser with our style and guide, ready to draw WORD or a synset."""
    link = db.browse(word)
    click.echo(f"Address:  {link.url}")
    click.echo(f"Username: {link.username}")
    click.echo(f"Password: {link.password or 'the one in NEO4J_PASSWORD'}")
    if word:
        notice("Sign in, then run the query that waits in the editor.")
    if not no_open:
        webbrowser.open(link.url)
    if db.settings.uri:
        notice("Serving Browser for your server. Press Ctrl-C when you have finished.")
        with contextlib.suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)

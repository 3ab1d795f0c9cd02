"""`kb serve`."""

import contextlib
import ipaddress
import logging
import os
import re
import secrets
from urllib.parse import quote

import click

from kb import KnowledgeBase
from kb.cli.output import notice, pass_db
from kb.web.app import http_server, listen
from kb.web.guard import Access
from kb_cypher import silent

PORT = 7475


@click.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=PORT, metavar="N", help="0 takes a free one."
)
@click.option("--host", default="127.0.0.1", metavar="ADDRESS", help="Where to listen.")
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="A name by which others reach this server. Repeatable.",
)
@click.option("--read-only", is_flag=True, help="Record no verdicts.")
@pass_db
def serve(db: KnowledgeBase, port: int, host: str, names: tuple[str, ...], read_only: bool) -> None:
    """Serve a page for looking up and reviewing, and the API over HTTP.

    Requests need a token: the one in KB_TOKEN, or else a new one, which is printed.
    """
    token = os.environ.get("KB_TOKEN", "").strip() or secrets.token_urlsafe(24)
    if not re.fullmatch("[!-~]+", token):
        raise click.UsageError("KB_TOKEN goes in a header, so it must be ASCII with no spaces.")
    hosts = frozenset(name.lower() for name in (host, *map(_without_port, names)))
    with listen(host, port) as listener:
        if not db.bundle:  # which is checked as it is opened
            db.query("RETURN 1")  # starts Neo4j, or says what is wrong with it
        server = http_server(db, Access(token, read_only or bool(db.bundle), hosts))
        address, port = listener.getsockname()[:2]
        bound = ipaddress.ip_address(address)
        name = "localhost" if bound.is_unspecified else f"[{host}]" if ":" in host else host
        click.echo(f"Page:   http://{name}:{port}/#token={quote(token, safe='')}")
        click.echo(f"Routes: http://{name}:{port}/docs")
        click.echo(f"Token:  {token}")
        if not bound.is_loopback:
            notice("Other machines can connect, and nothing is encrypted, not even the token.")
        notice("Press Ctrl-C to stop.")
        # How a word was read, and how far a call has come, are no news to whoever runs the server.
        db.progress = silent
        logging.getLogger("kb").setLevel(logging.WARNING)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


def _without_port(name: str) -> str:
    return re.sub(r"^\w+://|:\d+/?$|/$", "", name)

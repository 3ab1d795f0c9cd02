"""kb query"""

import json
import sys
from typing import Any

import click

import kb
from kb.cli.output import emit, format_option, pass_db
from kb.defaults import TIMEOUT
from kb_cypher.named import named_queries


def _pairs(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for pair in given:
        if "=" not in pair:
            raise click.BadParameter(f"write {pair!r} as NAME=VALUE, such as word=bug.")
    return dict(pair.split("=", 1) for pair in given)


@click.command()
@click.argument("text", metavar="[CYPHER|NAME]", required=False)
@click.option(
    "-p",
    "--parameter",
    "parameters",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_pairs,
    help="A parameter. For your own Cypher, a value that is valid JSON is read as JSON.",
)
@click.option("--print", "paste", is_flag=True, help="Print a named query, ready for Browser.")
@click.option("--write", is_flag=True, help="Let the query change the graph.")
@click.option("--timeout", default=TIMEOUT, metavar="SECONDS", help="Stop the query after this.")
@format_option
@pass_db
def query(
    db: kb.KnowledgeBase,
    text: str | None,
    parameters: dict[str, Any],
    paste: bool,
    format: str,
    **options: Any,
) -> None:
    """Run Cypher or a named query. With neither, list the named queries.

    \b
    kb query paraphrases-by-sense -p word=bright
    kb query 'MATCH (w:Word {name: $name}) RETURN w.id' -p name=bug
    kb query - < question.cypher
    """
    if text is None:
        listed: list[dict[str, Any]] = [
            {"name": named.name, "summary": named.summary, "parameters": named.defaults}
            for named in db.queries()
        ]
        if format == "table":
            listed = [row | {"parameters": list(row["parameters"])} for row in listed]
        emit(listed, format)
    elif paste:
        click.echo(db.query_text(text, **parameters))
    else:
        if text == "-":
            text = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
        if text not in named_queries():
            parameters = {name: _value(value) for name, value in parameters.items()}
        emit(db.query(text, parameters, **options), format)


def _value(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)  # NaN and Infinity are words
    except ValueError:
        return text

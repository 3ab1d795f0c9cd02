"""kb status"""

from collections.abc import Iterator

import click

from kb import KnowledgeBase
from kb.cli.output import emit, emit_json, format_option, pass_db
from kb.results.status import Status
from kb.session import RESTORING

COMMANDS = {"model": "kb predict", "inventory": "kb cluster"}


@click.command()
@format_option
@pass_db
def status(db: KnowledgeBase, format: str) -> None:
    """Say whether the server runs, what is loaded, and what is out of date."""
    found = db.status()
    if format == "json":
        emit_json(found)
    elif format == "tsv":
        listed = found.sources.to_dicts() + found.computed.to_dicts()
        emit([{key: one[key] for key in ("name", "kind", "status")} for one in listed], format)
    else:
        _describe(found)


def _describe(found: Status) -> None:
    counts = ", ".join(f"{n:,} {name.replace('_', ' ')}" for name, n in found.counts.items() if n)
    place = {
        "Home": found.home,
        "Server": f"running at {found.uri}" if found.running else "stopped",
    }
    facts = {
        **(
            {"Bundle": found.home, "Fingerprint": found.fingerprint} if found.fingerprint else place
        ),
        "Browser": found.browser,
        "Busy": found.writing and f"kb {found.writing} is running",
        "Graph": counts,
    }
    for label, fact in facts.items():
        if fact:
            click.echo(f"{label:<8} {fact}")
    if found.sources:
        click.echo()
        emit(found.sources, "table", ["name", "kind", "version", "licence", "status"])
    if found.computed:
        click.echo()
        rows = [vars(one) | {"targets": one.targets or "all"} for one in found.computed]
        emit(rows, "table", ["name", "kind", "targets", "status"])
    for advice in _advice(found):
        click.echo(f"\n{advice}")


def _advice(found: Status) -> Iterator[str]:
    if found.fingerprint:
        return
    if not found.running:
        yield "`kb server start` starts it, as does any command that needs it."
    elif not found.sources and not found.writing:
        yield "Nothing is loaded yet. Run `kb load`."
    for source in found.sources:
        if source.kind == "backup":
            yield RESTORING
        elif source.status == "interrupted":
            kept = " Its earlier version is still in use." if source.usable else ""
            yield f"Loading {source.name} was cut short.{kept} Run that command again."
        elif source.outdated:
            yield (
                f"The source {source.name} is out of date: an earlier release loaded less of it. "
                f"Run `kb load`, or `kb load {source.kind} PATH` if the file is your own. "
                "Verdicts, proposals and clusters stay."
            )
    for one in found.computed:
        if one.status == "interrupted":
            yield f"The {one.kind} {one.name} is unfinished. Run its command again to go on."
        elif one.status == "outdated":
            yield (
                f"The {one.kind} {one.name} is older than its inputs ({', '.join(one.changed)}). "
                f"Run `{COMMANDS[one.kind]}` again, with the targets and options that made it."
            )

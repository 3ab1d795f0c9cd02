"""What is loaded and computed, and whether it is whole and current."""

import json

from more_itertools import map_reduce

from kb.api.proposals import is_of_other_classifier
from kb.api.sources import run_inputs
from kb.bundle import Bundle
from kb.loading.source import is_outdated
from kb.results.status import Computed, Source, Status
from kb.results.table import Table
from kb.session import Session
from kb_cypher import Row, lock
from kb_cypher.state import read_sources

OUTPUTS = {"predict": "model", "cluster": "inventory"}


def status(session: Session) -> Status:
    """Return the state of the server and the graph. It never starts a server."""
    if bundle := session.bundle:
        return _of_bundle(bundle)
    home, private = str(session.settings.home), session.settings.uri is None
    if private and not session.server.running:
        return Status(home, False, None, None, None, {}, Table(), Table())
    writing = lock.holder(session.graph)
    sources = Table(_source(source, writing) for source in read_sources(session.graph))
    restoring = any(source.kind == "backup" for source in sources)
    found = [] if restoring else [row["run"] for row in session.graph.rows("core/runs")]
    runs = map_reduce(found, lambda run: (run["command"], run["name"]))
    return Status(
        home=home,
        running=True,
        uri=session.graph.address.uri,
        browser=session.server.browser_url if private else None,
        writing=writing,
        counts=session.graph.one("core/counts"),
        sources=sources,
        computed=Table(_computed(session, some, writing) for _, some in sorted(runs.items())),
    )


def _of_bundle(bundle: Bundle) -> Status:
    return Status(
        home=str(bundle.folder),
        running=False,
        uri=None,
        browser=None,
        writing=None,
        counts=bundle.state.counts,
        sources=Table(_source(source, None) for source in bundle.state.sources),
        computed=Table(),
        fingerprint=bundle.fingerprint,
    )


def _computed(session: Session, runs: list[Row], writing: str | None) -> Computed:
    command, name = runs[0]["command"], runs[0]["name"]
    changed = sorted({source for run in runs for source in _changed_since(session, run)})
    if any(run["status"] != "complete" for run in runs):
        status = "running" if writing == command else "interrupted"
    else:
        status = "outdated" if changed else "complete"
    whole = any("targets" not in run for run in runs)
    targets = None if whole else len({target for run in runs for target in run["targets"]})
    return Computed(name, OUTPUTS[command], targets, status, changed)


def _changed_since(session: Session, run: Row) -> set[str]:
    now = run_inputs(session, run["command"], json.loads(run["parameters"]))
    changed = {source.rpartition("@")[0] for source in set(now) ^ set(run["inputs"])}
    return changed | {"classifier"} if is_of_other_classifier(session, run) else changed


def _source(found: Row, writing: str | None) -> Source:
    cut_short = found["status"] != "complete" and writing is None
    return Source(
        name=found["name"],
        kind=found["kind"],
        version=found.get("version"),
        licence=found.get("licence"),
        status="interrupted" if cut_short else found["status"],
        usable="checksum" in found,
        outdated=is_outdated(found),
    )

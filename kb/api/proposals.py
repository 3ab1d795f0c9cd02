"""Reading and removing what a model proposed."""

import json
import sys
from collections.abc import Iterable

from kb.api.matching import match_words
from kb.errors import NotFound
from kb.results.attachments import Proposal
from kb.results.table import Table
from kb.session import Session
from kb_analytics.attachments.witnesses.classifier import shipped_version
from kb_analytics.offensive import offends_in
from kb_cypher import Row
from kb_loaders.english.ids import pos_of

UNRECORDED_WEIGHTS = "a06459298db43c4a"  # those of a run that does not say which it had


def proposals(
    session: Session,
    targets: str | Iterable[str] | None = None,
    *,
    model: str = "default",
    min_weight: float = 0.0,
    top: int | None = None,
) -> Table[Proposal]:
    """Return what some words have proposed for their synsets, best first.

    Args:
        targets: Words; by default all.
        model: The name that `predict` was given.
        min_weight: The least weight.
        top: Only so many.

    Raises:
        NotFound: There is no such model.
    """
    require_model(session, model)
    if isinstance(targets, str):
        targets = [targets]
    matched = None if targets is None else match_words(session, targets).values()
    found = session.graph.rows(
        "attachments/proposals",
        targets=None if matched is None else [word for ids in matched for word in ids],
        model=model,
        min_weight=min_weight,
        top=sys.maxsize if top is None else top,
    )
    snapshot = session.snapshot

    def offends(row: Row) -> bool:
        word, synset = f"{row['word']}.{pos_of(row['synset_id'])}", row["synset_id"]
        return offends_in(snapshot, word, snapshot.synsets.find(synset))

    return Table(Proposal(**row, offensive=offends(row)) for row in found)


def remove_model(session: Session, name: str) -> None:
    """Remove a model's proposals. Reviews stay.

    Args:
        name: As `status` lists it.

    Raises:
        NotFound: There is no such model.
    """
    require_model(session, name)
    with session.writing("remove"):
        session.graph.write("attachments/remove", model=name)
        session.graph.write("core/remove-runs", command="predict", name=name)


def model_runs(session: Session, model: str) -> list[Row]:
    return [run for run in session.state.runs_of("predict") if run["name"] == model]


def is_of_other_classifier(session: Session, run: Row) -> bool:
    """Whether a run's weights came from a classifier that is no longer here."""
    parameters = json.loads(run["parameters"])
    if parameters.get("classifier") != "witnesses":
        return bool(parameters.get("encoder"))
    return parameters.get("weights", UNRECORDED_WEIGHTS) != shipped_version(session.store)


def require_model(session: Session, model: str) -> list[Row]:
    session.require_whole()
    if runs := model_runs(session, model):
        return runs
    raise NotFound(
        f"No model is named {model!r}. `kb status` lists them, and `kb predict` makes one."
    )

"""Reading and removing what a model proposed."""

import sys
from collections.abc import Iterable

from kb.api.matching import match_words
from kb.errors import NotFound
from kb.results.attachments import Proposal
from kb.results.table import Table
from kb.session import Session
from kb_cypher import Row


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
    return Table(Proposal(**row) for row in found)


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
    runs = (row["run"] for row in session.graph.rows("core/runs"))
    return [run for run in runs if (run["command"], run["name"]) == ("predict", model)]


def require_model(session: Session, model: str) -> list[Row]:
    session.require_whole()
    if runs := model_runs(session, model):
        return runs
    raise NotFound(
        f"No model is named {model!r}. `kb status` lists them, and `kb predict` makes one."
    )

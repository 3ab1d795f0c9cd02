"""Reading and removing what a model proposed."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator

from more_itertools import always_iterable

from kb.api.filtering import addition_kinds
from kb.api.matching import match_words
from kb.api.placing import completed, described, nothing_known, placer
from kb.defaults import ADDS, WORTH_REVIEWING
from kb.errors import NotFound
from kb.results.attachments import Proposal
from kb.results.table import Table
from kb.session import Session
from kb_analytics.attachments.witnesses.classifier import shipped_version
from kb_analytics.offensive import offends_in
from kb_analytics.placement import Entry
from kb_cypher import Row
from kb_loaders.english.ids import pos_of, word_name

log = logging.getLogger("kb")


def proposals(
    session: Session,
    targets: str | Iterable[str] | None = None,
    *,
    model: str = "default",
    min_weight: float = 0.0,
    top: int | None = None,
    wanted_first: bool = False,
) -> Table[Proposal]:
    """Return what some words have proposed for their synsets, best first.

    Args:
        targets: Words; by default all. One that WordNet lacks gets its own places, by its
            glossary's definitions or else by its paraphrases.
        model: The name that `predict` was given.
        min_weight: The least weight.
        top: Only so many.
        wanted_first: Of those worth reviewing, new words come first, then new senses, then twins.

    Raises:
        NotFound: There is no such model.
    """
    matched = match_words(session, always_iterable(targets))
    in_wordnet = session.snapshot.wordnet_words
    lacking = [ids for ids in matched.values() if ids and not any(id in in_wordnet for id in ids)]
    found = [row for row in _places(session, lacking) if row["weight"] >= min_weight]
    if not lacking or len(lacking) < len(matched):
        require_model(session, model)
        found += session.graph.rows(
            "attachments/proposals",
            targets=None if targets is None else [word for ids in matched.values() for word in ids],
            model=model,
            min_weight=min_weight,
            top=sys.maxsize if top is None or wanted_first else top,
        )
    found.sort(key=lambda row: -row["weight"])
    adds = addition_kinds(session, [*map(_word_id, found)], [row["synset_id"] for row in found])
    rows: list[Row] = [row | {"adds": kind} for row, kind in zip(found, adds, strict=True)]
    if wanted_first:
        rows.sort(key=_priority)
    snapshot = session.snapshot

    def offends(row: Row) -> bool:
        return offends_in(snapshot, _word_id(row), snapshot.synsets.find(row["synset_id"]))

    return Table(Proposal(**row, offensive=offends(row)) for row in rows[:top])


def _places(session: Session, targets: list[list[str]]) -> Iterator[Row]:
    """The places of targets that WordNet lacks. Each is given as the ids that it may mean."""
    for ids in targets:
        name, parts = word_name(ids[0]), {pos_of(id) for id in ids}
        pos = parts.pop() if len(parts) == 1 and "x" not in parts else None
        ranked = placer(session).places(completed(session, Entry(name, pos)))
        if not any(ranked):
            log.warning(nothing_known(name))
        for place in (described(session.snapshot, one) for places in ranked for one in places):
            row = vars(place) | {"word": name, "new": True, "via": [], "synset_id": place.synset}
            row["synset"] = row.pop("name")
            yield row


def _word_id(row: Row) -> str:
    return f"{row['word']}.{pos_of(row['synset_id'])}"


def _priority(row: Row) -> int:
    """New words sort first, then senses, then twins, and last all that is probably wrong."""
    return ADDS.index(row["adds"]) if row["weight"] >= WORTH_REVIEWING else len(ADDS)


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
    return parameters.get("weights") != shipped_version(session.store)


def require_model(session: Session, model: str) -> list[Row]:
    session.require_whole()
    if runs := model_runs(session, model):
        return runs
    raise NotFound(
        f"No model is named {model!r}. `kb status` lists them, and `kb predict` makes one."
    )

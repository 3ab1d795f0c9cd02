"""What an export adds to WordNet: words for its synsets, and new synsets."""

import logging
from collections.abc import Iterable, Iterator
from itertools import compress

from kb.api.filtering import passes_filters
from kb.api.matching import find_model
from kb.api.reviews import reviewer, reviews
from kb.api.sense_queue import described_senses, pending_senses, senses_pass_filters
from kb.export.additions import is_new
from kb.options import ExportOptions, Filters
from kb.session import Session
from kb_analytics.offensive import offends_in
from kb_cypher import Row
from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise

log = logging.getLogger("kb")

NONE_ACCEPTED = (
    "No word has been accepted, so the export adds none to WordNet. Accept proposals with "
    "`kb review`, or give --min-weight 0.5 to write undecided ones, of which some are wrong."
)
NONE_PROPOSED = (
    "No word has been accepted or has a proposal of that weight, so the export adds none to "
    "WordNet. Lower --min-weight, or run `kb predict` and `kb review`."
)


def added_senses(
    session: Session, options: ExportOptions, *, new_senses: bool = False
) -> list[Row]:
    """The accepted words, and the undecided ones of `min_weight` or more if that is given.

    Each row says whether it is `offensive`. An undecided slur for a neutral synset is left out.
    """
    model = find_model(session, options.model)
    threshold = None if options.accepted_only else options.min_weight
    by = reviewer(options.by) if options.by else None
    asked = {"min_weight": threshold, "model": model, "by": by}
    words = session.graph.one("export/additions", **asked)["additions"]
    senses = _new_senses(session, threshold, by) if new_senses else []
    found = [
        *compress(words, passes_filters(session, *_pairs(words), options.targets, options)),
        *compress(senses, senses_pass_filters(session, *_pairs(senses), options.targets, options)),
    ]
    additions = _distinct(_with_synsets(session, _without_slurs(session, _with_synonyms(found))))
    if (words or senses) and not found:
        log.warning("None of the %s added words passes the filters.", f"{len(words + senses):,}")
    elif not additions and by:
        log.warning("No word that %s accepted stands. `kb review list` shows the verdicts.", by)
    elif not additions:
        log.warning(NONE_ACCEPTED if threshold is None else NONE_PROPOSED)
    return additions


def _pairs(rows: list[Row]) -> tuple[list[str], list[str]]:
    return [_word_id(row) for row in rows], [row["synset"] for row in rows]


def _word_id(row: Row) -> str:
    return f"{row['word']}.{pos_of(row['synset'])}"


def _new_senses(session: Session, min_weight: float | None, by: str | None) -> list[Row]:
    """New senses as rows of export/additions, each in the wording of its latest reviewer."""
    rows: dict[str, Row] = {
        review.sense.id: vars(review) | {"status": "accepted", "weight": None}
        for review in reviews(session, by=by)
        if review.sense and review.verdict == "accept" and not review.overruled_by
    }
    pending = [] if min_weight is None else pending_senses(session, min_weight, (), Filters())
    unreviewed = {"status": "proposed", "by": None, "at": None, "note": None}
    proposed = (
        vars(one) | unreviewed | _word_and_form(one.word)
        for one in described_senses(session, pending)
    )
    ordered = sorted([*rows.values(), *proposed], key=lambda row: (row["word"], row["sense"].id))
    return [row | {"via": []} for row in ordered]


def _word_and_form(form: str) -> Row:
    word = normalise(form)
    return {"word": word, "form": None if form.islower() else form}


def _with_synonyms(rows: list[Row]) -> Iterator[Row]:
    """Add a row for each synonym of a new synset.

    Senses with the same definition share a synset, as EWE and wn allow no second one.
    """
    first: dict[tuple[str, str], Row] = {}
    for row in sorted(rows, key=lambda row: is_new(row) and row["status"] != "accepted"):
        if not is_new(row):
            yield row
            continue
        twin = first.setdefault((pos_of(row["synset"]), row["sense"].definition), row)
        merged = row | {"sense": twin["sense"]}
        yield from (
            merged,
            *(merged | _word_and_form(synonym) for synonym in row["sense"].synonyms),
        )


def _without_slurs(session: Session, rows: Iterable[Row]) -> list[Row]:
    snapshot, kept = session.snapshot, []
    for row in rows:
        synset = snapshot.synsets.find(row["synset"])
        row["offensive"] = row.get("offensive") or offends_in(snapshot, _word_id(row), synset)
        if row["status"] == "accepted" or snapshot.is_offensive[synset] or not row["offensive"]:
            kept.append(row)
    return kept


def _with_synsets(session: Session, rows: list[Row]) -> list[Row]:
    """Each row with its synset and entry. A synonym that is a member already is left out."""
    asked = [{name: row[name] for name in ("word", "form", "synset", "relation")} for row in rows]
    places = session.graph.one("export/places", rows=asked)["places"]
    placed = (row | place for row, place in zip(rows, places, strict=True))
    return [row for row in placed if is_new(row) or not row["is_member"]]


def _distinct(rows: list[Row]) -> list[Row]:
    """Keep one row for each word and synset, and an accepted one before a proposed one."""
    best: dict[tuple[str, str, str | None], Row] = {}
    for row in rows:
        key = row["word"], row["synset"], row["sense"].id if is_new(row) else None
        if key not in best or (row["status"], best[key]["status"]) == ("accepted", "proposed"):
            best[key] = row
    return list(best.values())

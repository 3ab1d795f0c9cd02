"""Reviews that go out to a spreadsheet and come back, here or into another WordNet."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from kb.api.matching import match_synsets
from kb.api.queue import review_queue
from kb.api.reviews import (
    described_synsets,
    new_review,
    record,
    reviewer,
    reviews,
    subject,
    timestamp,
)
from kb.api.sense_reviews import on_new_sense, stored_senses
from kb.errors import InputError, NotFound
from kb.export.sheets import write_sheet
from kb.references import POS_NAMES
from kb.results.reports import Export
from kb.results.reviewing import PendingProposal, Review, ReviewImport, Stray
from kb.results.table import Table, plain
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Row
from kb_loaders.english.spelling import fold_ligatures
from kb_loaders.errors import ReadError
from kb_loaders.reviews import SheetVerdict, read_sheet

_JUDGED = (
    *("word", "verdict", "note", "offensive"),
    *("relation", "new_definition", "new_examples", "new_synonyms", "glossary", "new_sense"),
)
QUEUE_COLUMNS = (
    *("synset", "definition", "members", *_JUDGED, "other_places"),
    *("weight", "in_wordnet", "via", "neighbours", "keys", "wordnet", "adds"),
)
VERDICT_COLUMNS = (
    *("synset", "definition", *_JUDGED, "first_definition"),
    *("by", "at", "keys", "wordnet"),
)

Placed = list[tuple[SheetVerdict, Review]]  # rows, each with its verdict in this WordNet


def export_queue(
    session: Session,
    path: Location,
    queue: Iterable[PendingProposal] | None = None,
    *,
    overwrite: bool = False,
    **filters: Any,
) -> Export:
    """Write proposals as a sheet in which to fill in verdicts.

    Args:
        path: A .csv, .tsv or .xlsx file.
        queue: The proposals; by default those of `review_queue`.
        overwrite: Replace the file if it exists.
        **filters: In place of a queue, any arguments of `review_queue`, such as `min_weight`.

    Raises:
        InputError: The file exists, or cannot be written.
    """
    if queue is not None and filters:
        raise InputError(f"Give a queue or {', '.join(filters)}, and not both.")
    rows = [plain(row) for row in (review_queue(session, **filters) if queue is None else queue)]
    return _write_sheet(session, absolute(path), QUEUE_COLUMNS, rows, overwrite)


def export_reviews(session: Session, path: Location, *, overwrite: bool = False) -> Export:
    """Write every verdict as a sheet that `import_reviews` takes on any WordNet.

    Args:
        path: A .csv, .tsv or .xlsx file.
        overwrite: Replace the file if it exists.

    Raises:
        InputError: The file exists, or cannot be written.
    """
    rows = [plain(review) | {"word": review.form or review.word} for review in reviews(session)]
    return _write_sheet(session, absolute(path), VERDICT_COLUMNS, rows, overwrite)


def import_reviews(
    session: Session,
    path: Location,
    *,
    by: str | None = None,
    new: bool = False,
    overwrite: bool = False,
) -> ReviewImport:
    """Record a sheet's verdicts in one transaction, and list those that have no place here.

    Args:
        path: A .csv, .tsv or .xlsx file.
        by: The reviewer of rows that name none; by default the login name.
        new: Allow words that the knowledge base lacks, as a sheet from `export_reviews` always
            may.
        overwrite: Replace a reviewer's verdict even if it may be newer than the row.

    Raises:
        InputError: A row cannot be read. Nothing is recorded then.
    """
    path = absolute(path)
    sheet = read_sheet(path)
    session.require_wordnet()
    with session.writing("review"):
        now = datetime.now(UTC)
        # A time to come dates nothing.
        rows = [row._replace(at=None) if row.at and row.at > now else row for row in sheet.verdicts]
        placed, strays = _as_reviews(session, path, rows, by, now, new)
        changes, outdated = _changes(path, placed, reviews(session), now, overwrite)
        record(session, changes)
    unchanged = len(placed) - len(changes) - len(outdated)
    listed = Table([*strays, *outdated])
    return ReviewImport(len(changes), unchanged, listed, sheet.undecided, sheet.passed_over)


def _write_sheet(
    session: Session, path: Path, columns: tuple[str, ...], rows: list[Row], overwrite: bool
) -> Export:
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists, and may hold verdicts. Name another, or give --force.")
    wordnet = _wordnet_label(session)
    synsets = described_synsets(session, (row["synset"] for row in rows))
    for row in rows:
        synset = synsets[row["synset"]]
        row.update(synset=synset["name"], definition=synset["definition"], wordnet=wordnet)
        row["keys"] = " ".join(synset["keys"])
        # The cell names the offensive words of its row, so that it is empty in most.
        word = [row["word"]] if row["offensive"] else []
        row["offensive"] = word + row.get("offensive_members", [])
        if sense := row["sense"]:
            row.update(new_sense=sense["id"], glossary=sense["source"])
            row.update(new_definition=sense["definition"], new_synonyms=sense["synonyms"])
            row["new_examples"] = " | ".join(sense["examples"])
            row["first_definition"] = sense["original"]
            others = row.get("places", [])[1:]
            row["other_places"] = [f"{place['name']} ({place['relation']})" for place in others]
    write_sheet(path, columns, [[row.get(column) for column in columns] for row in rows])
    return Export(path, len(rows))


def _wordnet_label(session: Session) -> str:
    # A spreadsheet would save a bare 3.0 as 3. Two lexicons may have one version.
    wordnet = session.require_wordnet()
    return f"WordNet {wordnet.get('lexicon') or wordnet['version']}"


def _as_reviews(
    session: Session, path: Path, rows: list[SheetVerdict], by: str | None, now: datetime, new: bool
) -> tuple[Placed, list[Stray]]:
    """Each row as a verdict in this WordNet, and the rows that have no place in it."""
    wordnet = _wordnet_label(session)
    by_version = f"wordnet {session.require_wordnet()['version']}".lower()
    ids = match_synsets(session, (text for row in rows for text in (row.synset, *row.keys)))
    synsets = described_synsets(session, ids.values())
    spellings = {word for row in rows for word in (row.word, fold_ligatures(row.word))}
    known = session.overlay.lemmatiser.words
    names = {name for name in spellings if any(f"{name}.{pos}" in known for pos in POS_NAMES)}
    senses = stored_senses(session, (f"{name}.{pos}" for name in spellings for pos in "nvar"))

    placed, strays = [], []
    for row in rows:
        if row.word not in names:
            row = row._replace(word=fold_ligatures(row.word))
        label = row.wordnet.lower()
        is_ours = label in ("", wordnet.lower()) or (label == by_version and not row.keys)
        if (id := _synset_id(path, row, ids, is_ours)) is None:
            reason = f"{wordnet} has no such {'synset' if is_ours else 'sense key'}"
            strays.append(_stray(row, reason))
            continue
        synset, who = synsets[id], reviewer(row.by or by)
        word = f"{row.word}.{synset['pos']}"
        review = new_review(
            row.word, synset, row.verdict, who, row.at or now, row.note, typed=row.typed
        )
        try:
            review = on_new_sense(review, row.choice, senses[word])
        except NotFound:
            reason = "no one new sense of the word is meant: fill in new_definition"
            strays.append(_stray(row, reason))
            continue
        except (InputError, ReadError) as error:
            raise InputError(f"{path}, line {row.line}: {error}") from None
        if review.relation == "synonym" and word in synset["members"]:
            reason = f"{wordnet} has the word in {synset['name']} already"
            reason += "" if row.verdict == "accept" else ": `kb block` bars it for another word"
            strays.append(_stray(row, reason))
        elif row.word not in names and not (new or row.at or review.sense):
            strays.append(_stray(row, "the word is unknown: check its spelling, or give --new"))
        else:
            placed.append((row, review))
    return placed, strays


def _synset_id(path: Path, row: SheetVerdict, ids: dict[str, str], is_ours: bool) -> str | None:
    """The id of a row's synset. In a row from another WordNet only the sense keys count."""
    keyed = next((ids[key] for key in row.keys if key in ids), None)
    if not is_ours or not row.synset:
        return keyed
    named = ids.get(row.synset)
    if row.keys and named != keyed and (named or keyed):
        raise InputError(
            f"{path}, line {row.line}: {row.synset} is not the synset of the key {row.keys[0]}. "
            "Empty whichever of the two cells is wrong."
        )
    return named


def _changes(
    path: Path, placed: Placed, earlier: Iterable[Review], now: datetime, overwrite: bool
) -> tuple[list[Review], list[Stray]]:
    """The verdicts to record, and the rows that differ from what may be a newer verdict."""
    standing = {(*subject(review), review.by): review for review in earlier}
    changes: dict[tuple[str, str, str], Review] = {}
    seen: dict[tuple[object, ...], tuple[SheetVerdict, Review]] = {}
    outdated = []
    for row, review in placed:
        pair = (*subject(review), review.by)
        twin, other = seen.setdefault((pair, row.at), (row, review))
        if (other.verdict, other.synset, other.sense) != (row.verdict, review.synset, review.sense):
            raise InputError(
                f"{path}, line {row.line}: line {twin.line} has another verdict on "
                f"{row.word!r} for {review.name}. Remove one of them."
            )
        old = standing.get(pair)
        if old and not (row.at and review.at > old.at):
            if not _difference(old, review):
                continue
            was_edited = review.at == old.at  # it was exported, and then changed in the sheet
            if not (was_edited or overwrite):
                outdated.append(_stray(row, _why_outdated(old, review)))
                continue
            review = replace(review, at=timestamp(now))
        standing[pair] = changes[pair] = review
    return list(changes.values()), outdated


def _difference(old: Review, review: Review) -> str | None:
    """What a row would replace in the old review. An empty note or form replaces nothing."""
    if old.verdict != review.verdict:
        return repr(old.verdict)
    if (old.synset, old.relation) != (review.synset, review.relation):
        return f"the place {old.name}"
    if old.sense != review.sense:
        return "another wording"
    if review.note not in (None, old.note):
        return "another note"
    return None if review.form in (None, old.form) else "other capitals"


def _why_outdated(old: Review, review: Review) -> str:
    held = _difference(old, review)
    return f"{old.by} has {held} from {old.at[:10]}, which may be newer: --force replaces it"


def _stray(row: SheetVerdict, reason: str) -> Stray:
    return Stray(row.line, row.word, row.synset or row.keys[0], row.verdict, reason)

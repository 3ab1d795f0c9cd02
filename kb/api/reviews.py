"""Verdicts on proposed words and on new senses."""

import getpass
import logging
import shlex
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from kb.api.matching import find_synset, match_words, unknown_word_message
from kb.api.offence import offensive_pairs
from kb.api.sense_reviews import on_new_sense, stored_senses
from kb.errors import InputError, NotFound, StateError
from kb.references import POS_NAMES
from kb.results.reviewing import Review, SenseEntry
from kb.results.table import Table, plain
from kb.session import Session
from kb_cypher import Row, retried
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.reviews import VERDICTS, SenseChoice

log = logging.getLogger("kb")


class AlreadyDecided(StateError):
    """A pair has verdicts that the reviewer had not seen. `reviews` are all that it has."""

    def __init__(self, message: str, reviews: Iterable[Review] = ()) -> None:
        super().__init__(message)
        self.reviews = list(reviews)


def review(
    session: Session,
    word: str,
    synset: str,
    verdict: str,
    *,
    by: str | None = None,
    note: str | None = None,
    new: bool = False,
    seen: Collection[str] | None = None,
    sense: str | None = None,
    relation: str | None = None,
    definition: str | None = None,
    examples: str | Sequence[str] | None = None,
    synonyms: str | Sequence[str] | None = None,
) -> Review:
    """Record a verdict on a word, or on a new sense of it. Among reviewers, the latest decides.

    It is on a new sense if one of the last five arguments says so, or if the synset is the best
    place of one and the word itself is not proposed for it.

    Args:
        word: The word to judge. Its capitals are kept.
        synset: Its name, id or a sense key.
        verdict: `accept`, `reject` or `related`.
        by: The reviewer; by default the login name.
        note: A remark to keep with it.
        new: Allow a word that the knowledge base lacks.
        seen: Record it only if the pair has no verdicts but those of these times, as their `at`
            gives them. So an empty list asks for a pair that is still undecided.
        sense: The id of the new sense, where the word has several.
        relation: `synonym` joins the synset. `kind` is a new synset below it, and `similar` an
            adjective's beside it. By default it is that of the sense's place there.
        definition: The new sense's, in place of its glossary's. If the word has no such sense at
            this place, this enters one.
        examples: Likewise, its example sentences.
        synonyms: Likewise, the other words of its new synset.

    Raises:
        InputError: The word is a member already, or it, the synset or the sense is unknown.
        StateError: The pair has a verdict that is not in `seen`.
    """
    if verdict not in VERDICTS:
        raise InputError(f"{verdict!r} is no verdict. Give accept, reject or related.")
    found = _described_synset(session, synset)
    name = _reviewed_word(session, word, found["pos"], new or definition is not None)
    id = f"{name}.{found['pos']}"
    review = new_review(name, found, verdict, reviewer(by), datetime.now(UTC), note, typed=word)
    lists = ([texts] if isinstance(texts, str) else texts for texts in (examples, synonyms))
    choice = SenseChoice(sense, relation, definition, *lists)  # type: ignore[arg-type]
    if choice.needs_sense or not new:
        review = on_new_sense(review, choice, stored_senses(session, [id])[id])
    if review.relation == "synonym" and id in found["members"]:
        raise InputError(_already_member_message(name, found, verdict))
    if seen is not None and (same := _check_seen(session, review, seen)):
        return same
    if offensive_pairs(session, [(name, found["id"])]):
        review = replace(review, offensive=True)
    record(session, [review])
    return review


def _already_member_message(name: str, synset: Row, verdict: str) -> str:
    fact = f"WordNet has {name!r} in {synset['name']} already"
    if verdict == "accept":
        return f"{fact}: it needs no verdict."
    word = next((word_name(id) for id in synset["members"] if word_name(id) != name), "WORD")
    command = shlex.join(["kb", "block", word, name])
    return f"{fact}, and no verdict changes that. To bar it for a word, run `{command}`."


def record(session: Session, reviews: Sequence[Review]) -> None:
    """Write verdicts in one transaction."""
    on_words = [plain(review) for review in reviews if not review.sense]
    on_senses = [plain(review) for review in reviews if review.sense]

    def write() -> None:
        with session.graph.transaction() as transaction:
            for query, rows in (("review/record", on_words), ("review/record-senses", on_senses)):
                if rows:
                    transaction.write(query, rows=rows)

    retried(write)


def subject(review: Review) -> tuple[str, str]:
    """What is judged: a word in a synset, or a new sense at any place."""
    return review.word, review.sense.id if review.sense else review.synset


def _check_seen(session: Session, review: Review, seen: Collection[str]) -> Review | None:
    """Refuse to overrule what was not seen. Return the same verdict, if it is recorded already."""
    earlier = [one for one in reviews(session, word=review.word) if subject(one) == subject(review)]
    unseen = [one for one in earlier if one.at not in seen]
    for one in unseen:
        # So a call whose answer was lost can be repeated.
        if _content(one) == _content(review):
            return one
    if unseen:
        raise AlreadyDecided(
            f"{unseen[-1].by} has the verdict {unseen[-1].verdict} on {review.word!r} for "
            f"{unseen[-1].name}. To record yours all the same, give its time in `seen`.",
            earlier,
        )
    return None


def _content(review: Review) -> tuple[object, ...]:
    return review.by, review.verdict, review.note, review.synset, review.relation, review.sense


def undo_review(
    session: Session, word: str, synset: str, *, by: str | None = None, sense: str | None = None
) -> None:
    """Take back one reviewer's verdict. A sense that was entered by hand goes with its last one.

    Args:
        word: The word that was judged.
        synset: Its name, id or a sense key.
        by: The reviewer; by default the login name.
        sense: The id of the new sense that was judged. Without it, a verdict on the word itself
            goes before one on a new sense.

    Raises:
        NotFound: That reviewer has no such verdict.
    """
    found, by = _described_synset(session, synset), reviewer(by)
    name = _reviewed_word(session, word, found["pos"], new=False)
    own = reviews(session, by=by, word=name, synset=found["id"])
    if sense:
        own = Table(one for one in own if one.sense and one.sense.id == sense)
    if not own:
        raise NotFound(
            f"{by} has no verdict on {word!r} for {found['name']}. "
            "`kb review list` shows whose there are."
        )
    last = next((one for one in own if not one.sense), own[-1])
    if last.sense:
        session.graph.write("review/withdraw-sense", sense=last.sense.id, by=by)
    else:
        id = f"{name}.{found['pos']}"
        session.graph.write("review/withdraw", word=id, synset=found["id"], by=by)


def reviews(
    session: Session, *, by: str | None = None, word: str | None = None, synset: str | None = None
) -> Table[Review]:
    """Return the verdicts, oldest first.

    Args:
        by: Only this reviewer's; by default everyone's.
        word: Only those on this lemma.
        synset: Only those for this synset: its name, id or a sense key.

    Raises:
        NotFound: There is no such synset.
    """
    session.require_whole()
    rows = session.graph.one(
        "review/all",
        by=reviewer(by) if by and by.strip() else None,
        words=[f"{normalise(word)}.{pos}" for pos in POS_NAMES] if word else None,
        synset=find_synset(session, synset) if synset else None,
    )["reviews"]
    offensive = offensive_pairs(session, ((row["word"], row["synset"]) for row in rows))
    for row in rows:
        row["offensive"] = row["offensive"] or (row["word"], row["synset"]) in offensive
        row["sense"] = row["sense"] and SenseEntry(**row["sense"])
    return Table(Review(**row) for row in rows)


def _described_synset(session: Session, text: str) -> Row:
    id = find_synset(session, text)
    return described_synsets(session, [id])[id]


def described_synsets(session: Session, ids: Iterable[str]) -> dict[str, Row]:
    synsets = session.graph.one("review/synsets", ids=list(set(ids)))["synsets"]
    return {synset["id"]: synset for synset in synsets}


def _reviewed_word(session: Session, text: str, pos: str, new: bool) -> str:
    """The lemma to judge, which may be known so far in another part of speech only."""
    name = normalise(text)
    if not name or not name.isprintable():
        raise InputError(f"{text!r} cannot be a word. Give printable text.")
    if new or stored_senses(session, [f"{name}.{pos}"]):  # a rejected sense is in no look-up
        return name
    ids = match_words(session, [text])[text]
    if not ids:
        raise NotFound(f"{unknown_word_message(session, text, None)} To add it, give --new.")
    lemma = word_name(next((id for id in ids if id.endswith(pos)), ids[0]))
    if name not in (lemma, f"{lemma}.{pos}"):
        log.info("Reading %r as %s.%s.", text, lemma, pos)
    return lemma


def reviewer(name: str | None) -> str:
    try:
        return " ".join((name or "").split()) or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        raise InputError("Say who is reviewing, with --by NAME.") from None


def new_review(
    word: str, synset: Row, verdict: str, by: str, at: datetime, note: str | None, *, typed: str
) -> Review:
    return Review(
        word=word,
        synset=synset["id"],
        name=synset["name"],
        verdict=verdict,
        by=by,
        at=timestamp(at),
        note=" ".join((note or "").split()) or None,
        key=next(iter(synset["keys"]), None),
        form=_with_capitals(word, typed),
        definition=synset["definition"],
    )


def _with_capitals(name: str, typed: str) -> str | None:
    """A lemma with the capitals that it was typed with, if any: CDS from `CDS.n`, CD from `CDs`."""
    letters = unicodedata.normalize("NFC", " ".join(typed.replace("_", " ").split()))
    if not normalise(letters).startswith(name):
        return None
    form = "".join(b if b.lower() == a else a for a, b in zip(name, letters, strict=False))
    # The capitals of "Defects" and "DEFECTS" say nothing of their lemma.
    is_inflected = normalise(letters) != name and not normalise(letters).startswith(f"{name}.")
    return (
        None
        if form == name or (is_inflected and (letters.istitle() or letters.isupper()))
        else form
    )


def timestamp(time: datetime) -> str:
    """A UTC time as text of one width, which therefore sorts as times do."""
    return time.isoformat(timespec="microseconds").replace("+00:00", "Z")

"""Verdicts on proposals."""

import getpass
import logging
import shlex
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import UTC, datetime

from kb.api.matching import find_synset, match_words, missing_word
from kb.api.offence import offensive_pairs
from kb.errors import InputError, NotFound, StateError
from kb.references import POS_NAMES
from kb.results.reviewing import Review
from kb.results.table import Table, plain
from kb.session import Session
from kb_cypher import Row
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.reviews import VERDICTS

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
) -> Review:
    """Record a verdict. Among reviewers, the latest decides.

    Args:
        word: The word to judge. Its capitals are kept.
        synset: Its name, id or a sense key.
        verdict: `accept`, `reject` or `related`.
        by: The reviewer; by default the login name.
        note: A remark to keep with it.
        new: Allow a word that the knowledge base lacks.
        seen: Record it only if the pair has no verdicts but those of these times, as their `at`
            gives them. So an empty list asks for a pair that is still undecided.

    Raises:
        InputError: The word is a member already, or it or the synset is unknown.
        StateError: The pair has a verdict that is not in `seen`.
    """
    if verdict not in VERDICTS:
        raise InputError(f"{verdict!r} is no verdict. Give accept, reject or related.")
    found = _described_synset(session, synset)
    name = _reviewed_word(session, word, found["pos"], new)
    if f"{name}.{found['pos']}" in found["members"]:
        raise InputError(_is_member(name, found, verdict))
    review = new_review(name, found, verdict, reviewer(by), datetime.now(UTC), note, typed=word)
    if seen is not None and (same := _check_seen(session, review, seen)):
        return same
    review = replace(review, offensive=bool(offensive_pairs(session, [(name, found["id"])])))
    session.graph.write("review/record", rows=[plain(review)])
    return review


def _is_member(name: str, synset: Row, verdict: str) -> str:
    fact = f"WordNet has {name!r} in {synset['name']} already"
    if verdict == "accept":
        return f"{fact}: it needs no verdict."
    word = next((word_name(id) for id in synset["members"] if word_name(id) != name), "WORD")
    command = shlex.join(["kb", "block", word, name])
    return f"{fact}, and no verdict changes that. To bar it for a word, run `{command}`."


def _check_seen(session: Session, review: Review, seen: Collection[str]) -> Review | None:
    """Refuse to overrule what was not seen. Return the same verdict, if it is recorded already."""
    earlier = reviews(session, word=review.word, synset=review.synset)
    unseen = [one for one in earlier if one.at not in seen]
    for one in unseen:
        # So a call whose answer was lost can be repeated.
        if (one.by, one.verdict, one.note) == (review.by, review.verdict, review.note):
            return one
    if unseen:
        raise AlreadyDecided(
            f"{unseen[-1].by} has the verdict {unseen[-1].verdict} on {review.word!r} for "
            f"{review.name}. To record yours all the same, give its time in `seen`.",
            earlier,
        )
    return None


def undo_review(session: Session, word: str, synset: str, *, by: str | None = None) -> None:
    """Take back one reviewer's verdict.

    Args:
        word: The word that was judged.
        synset: Its name, id or a sense key.
        by: The reviewer; by default the login name.

    Raises:
        NotFound: That reviewer has no such verdict.
    """
    found, by = _described_synset(session, synset), reviewer(by)
    id = f"{_reviewed_word(session, word, found['pos'], new=False)}.{found['pos']}"
    changes = session.graph.write("review/withdraw", word=id, synset=found["id"], by=by)
    if not changes.relationships_deleted:
        raise NotFound(
            f"{by} has no verdict on {word!r} for {found['name']}. "
            "`kb review list` shows whose there are."
        )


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
    return Table(Review(**row, offensive=(row["word"], row["synset"]) in offensive) for row in rows)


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
    if new:
        return name
    ids = match_words(session, [text])[text]
    if not ids:
        raise NotFound(f"{missing_word(session, text, None)} To add it, give --new.")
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

"""Verdicts on proposals."""

import getpass
import logging
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime

from kb.api.matching import find_synset, match_words, missing_word
from kb.errors import InputError, NotFound
from kb.results.reviewing import Review
from kb.results.table import Table, plain
from kb.session import Session
from kb_cypher import Row
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.reviews import VERDICTS

log = logging.getLogger("kb")


def review(
    session: Session,
    word: str,
    synset: str,
    verdict: str,
    *,
    by: str | None = None,
    note: str | None = None,
    new: bool = False,
) -> Review:
    """Record a verdict. Among reviewers, the latest decides.

    Args:
        word: The word to judge. Its capitals are kept.
        synset: Its name, id or a sense key.
        verdict: `accept`, `reject` or `related`.
        by: The reviewer; by default the login name.
        note: A remark to keep with it.
        new: Allow a word that the knowledge base lacks.

    Raises:
        InputError: The word is a member already, or it or the synset is unknown.
    """
    if verdict not in VERDICTS:
        raise InputError(f"{verdict!r} is no verdict. Give accept, reject or related.")
    found = _described_synset(session, synset)
    name = _reviewed_word(session, word, found["pos"], new)
    if f"{name}.{found['pos']}" in found["members"]:
        raise InputError(f"WordNet has {name!r} in {found['name']} already: it needs no verdict.")
    review = new_review(name, found, verdict, reviewer(by), datetime.now(UTC), note, typed=word)
    session.graph.write("review/record", rows=[plain(review)])
    return review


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


def reviews(session: Session) -> Table[Review]:
    """Return every reviewer's verdicts, oldest first."""
    session.require_whole()
    return Table(Review(**review) for review in session.graph.one("review/all")["reviews"])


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

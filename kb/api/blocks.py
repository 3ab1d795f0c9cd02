"""Pairs of words that must not stand for each other, whatever WordNet or a model says."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from kb.api.matching import match_words, unknown_word_message
from kb.api.reviews import reviewer, timestamp
from kb.errors import InputError, NotFound
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.snapshot.blocks import Block
from kb_loaders.blocks import read_blocks
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.sentences import MAX_TARGET

log = logging.getLogger("kb")


def block(
    session: Session,
    word: str,
    other: str,
    *,
    one_way: bool = False,
    by: str | None = None,
    note: str | None = None,
) -> Block:
    """Bar a pair from substitutes, variants, synonyms and search rules, in any form and sense.

    Args:
        word: A word or phrase.
        other: What must never be put for it.
        one_way: Still allow `word` to be put for `other`.
        by: Who decides it; by default the login name.
        note: A remark to keep with it.

    Raises:
        InputError: A word is empty or too long, or both are the same.
    """
    pair = _pair(session, word, other)
    for name, ids in match_words(session, pair).items():
        if not ids:
            log.warning(
                "%s It is blocked as it is spelt.", unknown_word_message(session, name, None)
            )
    remark = " ".join((note or "").split()) or None
    made = Block(*pair, bool(one_way), reviewer(by), timestamp(datetime.now(UTC)), remark)
    _record(session, [made])
    return made


def undo_block(session: Session, word: str, other: str) -> Table[Block]:
    """Take back, and return, all that keeps `other` from being put for `word`, whoever made it.

    Args:
        word: A word or phrase.
        other: What may be put for it again.

    Raises:
        NotFound: The pair is not blocked.
    """
    found = session.overlay.blocks.barring(*_pair(session, word, other))
    if not found:
        raise NotFound(f"{other!r} is not blocked for {word!r}. `kb block --list` shows what is.")
    session.graph.write("blocks/withdraw", pairs=[[one.word, one.other] for one in found])
    return Table(sorted(found, key=lambda one: one.at))


def blocks(session: Session) -> Table[Block]:
    """Return the blocks, oldest first."""
    return Table(session.overlay.blocks.all)


def import_blocks(
    session: Session,
    path: Location,
    *,
    one_way: bool = False,
    by: str | None = None,
    note: str | None = None,
) -> Table[Block]:
    """Block a table's pairs, all or none, and return those that were not blocked so already.

    Args:
        path: A table with the columns `word` and `other`, and perhaps `note`, `one_way`, `by`
            and `at`.
        one_way: For the rows that do not say.
        by: For the rows that name nobody; by default the login name.
        note: For the rows that have none.

    Raises:
        InputError: The file cannot be read, or a row is no pair.
    """
    known = {(one.word, one.other): one for one in session.overlay.blocks.all}
    now, new = datetime.now(UTC), dict[tuple[str, str], Block]()
    for row in read_blocks(path := absolute(path)):
        try:
            pair = _pair(session, row.word, row.other)
        except InputError as error:
            raise ReadError.at(path, row.line, str(error)) from None
        is_one_way = bool(one_way) if row.one_way is None else row.one_way
        earlier = new.get(pair) or known.get(pair)
        if not earlier or (earlier.one_way and not is_one_way):  # a table never lifts a block
            who, at = reviewer(row.by or by), timestamp(row.at or now)
            new[pair] = Block(*pair, is_one_way, who, at, row.note or note or None)
    if new:
        _record(session, list(new.values()))
    return Table(new.values())


def _pair(session: Session, word: str, other: str) -> tuple[str, str]:
    pair = _name(session, word), _name(session, other)
    if pair[0] == pair[1]:
        raise InputError(f"A block needs two words, and both are {pair[0]!r}. Correct one.")
    return pair


def _name(session: Session, text: str) -> str:
    """A word as it is stored. An id such as `bug.n` stands for its name."""
    name = normalise(text) if isinstance(text, str) else ""
    if not (name.isprintable() and 0 < len(name) <= MAX_TARGET):
        raise InputError(
            f"{repr(text)[:40]} cannot be a word. Give printable text of up to {MAX_TARGET} "
            "characters."
        )
    return word_name(name) if name in session.snapshot.words else name


def _record(session: Session, made: Sequence[Block]) -> None:
    pairs = [[one.word, one.other] for one in made]
    session.graph.write("blocks/record", pairs=pairs, rows=list(map(asdict, made)))

"""Files that list the words to work on."""

import logging
from pathlib import Path

from kb.api.matching import match_words
from kb.errors import InputError
from kb.references import POS_NAMES, part_of_speech
from kb.session import Session
from kb.settings import Location, absolute
from kb_loaders.english.ids import pos_of
from kb_loaders.tables import Row, read_table

log = logging.getLogger("kb")

COLUMNS = {"lemma": ["word", "target", "lemmas", "words"], "pos": ["part of speech", "tag"]}
LISTED = 20  # of the words that are left out


def read_targets(session: Session, path: Location, *, wordnet_only: bool = True) -> list[str]:
    """Return the ids of the words that a file lists.

    Args:
        path: A lemma, and perhaps a part of speech, on each line.
        wordnet_only: Leave out what WordNet lacks, as `predict` needs. `cluster` takes any.

    Raises:
        InputError: The file cannot be read, or names no known word.
    """
    path = absolute(path)
    rows = _rows(path)
    session.require_wordnet()
    matches = match_words(session, (row.cells["lemma"] for row in rows))
    known = {word for words in matches.values() for word in words}
    if wordnet_only:
        known = set(filter(session.snapshot.senses_of, known))

    targets, missing = [], []
    for row in rows:
        parts = _parts_of_speech(row)
        ids = [id for id in matches[row.cells["lemma"]] if id in known and pos_of(id) in parts]
        targets += ids
        if not ids:
            missing.append(f"{row.cells['lemma']} (line {row.line})")

    source = "WordNet" if wordnet_only else "the knowledge base"
    if not targets:
        raise InputError(f"{path} names no word of {source}. Put one lemma on each line.")
    if missing:
        if len(missing) > LISTED:
            missing[LISTED:] = [f"and {len(missing) - LISTED:,} more"]
        log.warning("%s: left out what %s lacks: %s.", path, source, ", ".join(missing))
    return list(dict.fromkeys(targets))


def read_words(path: Location) -> list[str]:
    """The same file's words as they are spelt there, each with its part of speech if it has one."""
    return [
        row.cells["lemma"] + (f".{_parts_of_speech(row)}" if row.cells["pos"] else "")
        for row in _rows(absolute(path))
    ]


def _rows(path: Path) -> list[Row]:
    if rows := [row for row in read_table(path, COLUMNS, ["lemma"]) if row.cells["lemma"]]:
        return rows
    raise InputError(f"{path} names no word. Put one lemma on each line.")


def _parts_of_speech(row: Row) -> str:
    try:
        return part_of_speech(row.cells["pos"]) if row.cells["pos"] else "".join(POS_NAMES)
    except InputError as error:
        raise row.error(str(error)) from error

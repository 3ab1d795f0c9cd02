"""Which new sense a verdict is on, and at what place and in what words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from kb.errors import InputError, NotFound
from kb.loading.new_senses import sense_id
from kb.references import POS_NAMES
from kb.results.reviewing import Review, SenseEntry
from kb.session import Session
from kb_cypher import Row
from kb_loaders.english.ids import pos_of
from kb_loaders.entries import checked_text
from kb_loaders.glossary import MOST_ITEMS
from kb_loaders.reviews import SenseChoice

ENTERED = "entered"  # the source of the senses that reviewers enter by hand
NEW_SYNSET = {"n": "kind", "v": "kind", "a": "similar", "r": "kind"}


def stored_senses(session: Session, words: Iterable[str]) -> defaultdict[str, list[Row]]:
    """The new senses of each word id, as rows of review/new-senses."""
    senses = defaultdict(list)
    for row in session.graph.one("review/new-senses", words=list(set(words)))["senses"]:
        senses[row["word"]].append(row)
    return senses


def on_new_sense(review: Review, choice: SenseChoice, stored: Sequence[Row]) -> Review:
    """The verdict as one on a new sense, if that is what is meant, and else as it is.

    `stored` are the word's new senses in the synset's part of speech.
    """
    word = f"{review.word}.{pos_of(review.synset)}"
    if choice.definition is not None:
        choice = choice._replace(definition=checked_text(choice.definition, "definition"))
    if found := _matching_sense(review, choice, stored):
        entry = SenseEntry(**found["entry"])
    elif choice.definition:
        # A verdict that comes before its glossary has the id by which the load will find it.
        source, first = choice.source or ENTERED, choice.original or choice.definition
        entry = SenseEntry(sense_id(source, word, first), source, first)
    elif choice.needs_sense:
        raise NotFound(_no_sense_message(review, choice, stored))
    else:
        return review

    first, definition = entry.original or entry.definition, choice.definition or entry.definition
    entry = replace(
        entry,
        definition=definition,
        original=None if definition == first else first,
        examples=_checked_list(choice.examples, entry.examples, "example"),
        synonyms=_checked_list(choice.synonyms, entry.synonyms, "synonym"),
    )
    relation = _relation(review, choice, found["places"] if found else [])
    return replace(
        review,
        sense=entry,
        relation=None if review.verdict == "reject" else relation,
        form=review.form or (found["form"] if found else None),
        offensive=bool(found and found["offensive"]),
    )


def _matching_sense(review: Review, choice: SenseChoice, stored: Sequence[Row]) -> Row | None:
    """The sense with that id or definition, or at that place, or else the word's only one."""
    if choice.sense:
        return next((row for row in stored if row["entry"]["id"] == choice.sense), None)
    here = [row for row in stored if row["places"] and row["places"][0]["synset"] == review.synset]
    if choice.definition:
        text = choice.definition.casefold()
        fitting = [row for row in stored if row["entry"]["definition"].casefold() == text] or here
        return fitting[0] if len(fitting) == 1 else None
    if choice.needs_sense:
        fitting = here or list(stored)
        return fitting[0] if len(fitting) == 1 else None
    # So a word and a synset from the queue are enough, whichever kind of proposal they are.
    if choice.relation is None and here and review.synset not in here[0]["proposed"]:
        return here[0]
    return None


def _no_sense_message(review: Review, choice: SenseChoice, stored: Sequence[Row]) -> str:
    word = f"The {POS_NAMES[pos_of(review.synset)]} {review.word!r}"
    if not stored:
        return f"{word} has no new sense to place at {review.name}. Give its definition."
    ids = ", ".join(f"{row['entry']['id']} ({row['entry']['definition']})" for row in stored)
    problem = f"no new sense {choice.sense!r}" if choice.sense else "several new senses"
    return f"{word} has {problem}. Give one of these as the sense: {ids}."


def _relation(review: Review, choice: SenseChoice, places: Sequence[Row]) -> str:
    """The relation that was given, or that of the sense's place there, or else a new synset's."""
    pos = pos_of(review.synset)
    if choice.relation not in (None, "synonym", NEW_SYNSET[pos]):
        raise InputError(
            f"{choice.relation!r} is no relation to {review.name}. "
            f"Give synonym or {NEW_SYNSET[pos]}."
        )
    there = (place["relation"] for place in places if place["synset"] == review.synset)
    return choice.relation or next(filter(None, there), NEW_SYNSET[pos])


def _checked_list(given: Sequence[str] | None, stored: list[str], what: str) -> list[str]:
    if given is None:
        return stored
    if len(given) > MOST_ITEMS:
        raise InputError(f"A sense takes up to {MOST_ITEMS} {what}s. Keep the best.")
    texts = (text for text in given if any(map(str.isalnum, text)))
    return list(dict.fromkeys(checked_text(text, what) for text in texts))

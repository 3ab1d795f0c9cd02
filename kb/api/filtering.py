"""What each pair of a word and a synset adds to WordNet, and which pairs pass some filters."""

from collections.abc import Sequence

import numpy as np
from more_itertools import always_iterable

from kb.api.matching import find_synset, find_words, match_words
from kb.api.senses import sense_model
from kb.defaults import ADDS
from kb.errors import InputError, NotFound, StateError
from kb.options import Filters, Texts
from kb.references import POS_NAMES, is_synset, part_of_speech
from kb.session import Session
from kb_analytics.attachments.novelty import Novelty
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Bools, Ints, entries, runs
from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise

NEIGHBOURS = (
    *("HYPERNYM", "INSTANCE_HYPERNYM", "HYPONYM", "INSTANCE_HYPONYM"),
    *("SIMILAR_TO", "ENTAILS", "ANTONYM"),
)


def addition_kinds(session: Session, words: Sequence[str], synsets: Sequence[str]) -> list[str]:
    """One of `ADDS` for each word id in the synset id beside it."""
    snapshot = session.snapshot
    try:
        space = sense_model(session).space
    except StateError:  # proposals may be reviewed in a home that lacks the encoder
        space = None
    pairs = snapshot.words.positions(words), snapshot.synsets.positions(synsets)
    return [ADDS[kind] for kind in Novelty(snapshot, space).of(*pairs).tolist()]


def passes_filters(
    session: Session, words: Sequence[str], synsets: Sequence[str], targets: Texts, filters: Filters
) -> Bools:
    """Whether each word id, in the synset id beside it, passes every filter."""
    snapshot, kept = session.snapshot, np.ones(len(words), bool)
    word, synset = snapshot.words.positions(words), snapshot.synsets.positions(synsets)
    if targets := list(always_iterable(targets)):
        kept &= _among(synsets, _senses(session, targets))
    if tops := [find_synset(session, text) for text in always_iterable(filters.below)]:
        kept &= _among(synsets, set(session.graph.one("review/below", ids=tops)["synsets"]))
    if lexnames := list(always_iterable(filters.lexname)):
        kept &= _among(snapshot.lexnames.take(synset), _lexnames(snapshot, lexnames))
    if filters.pos:
        kept &= _among([*map(pos_of, synsets)], {part_of_speech(filters.pos)})
    if filters.words is not None:
        kept &= _among(
            [*map(closed_spelling, words)],
            _closed_ids(session, list(always_iterable(filters.words))),
        )
    if filters.new_only:
        kept &= (word < 0) | ~snapshot.in_wordnet[word]
    if filters.in_neighbour is not None:
        kept &= _in_neighbour(snapshot, word, synset) == filters.in_neighbour
    if kinds := {kind.lower() for kind in always_iterable(filters.adds)}:
        if unknown := kinds - set(ADDS):
            raise InputError(f"A proposal adds a word, a sense or a twin, and no {min(unknown)!r}.")
        kept &= _among(addition_kinds(session, words, synsets), kinds)
    return kept


def closed_spelling(word: str) -> str:
    """A word without its hyphens and spaces."""
    return word.replace("-", "").replace(" ", "")


def _among(values: Sequence[str], wanted: set[str]) -> Bools:
    return np.array([value in wanted for value in values], bool)


def _senses(session: Session, targets: list[str]) -> set[str]:
    """The synsets that the targets name, and the senses of those that are words."""
    found = match_words(session, (text for text in targets if not is_synset(text)))
    # Only a miss or an inflected form has anything to be said of it.
    plain = {text for text, ids in found.items() if ids == [text]}
    words = [*plain, *(id for t in found if t not in plain for id in find_words(session, t))]
    overlay, ids = session.overlay, session.snapshot.synsets
    own = (sense for word in words for sense in overlay.senses_of(word))
    senses = {ids[sense.synset] for sense in own if sense.new < 0}
    return senses | {find_synset(session, text) for text in targets if is_synset(text)}


def _lexnames(snapshot: Snapshot, given: list[str]) -> set[str]:
    known = {name.lower(): name for name in set(snapshot.lexnames) if name}
    if not known:
        raise InputError("This WordNet has no lexicographer files. Narrow by synset, with --below.")
    for name in given:
        if name.lower() not in known:
            names = ", ".join(sorted(known.values()))
            raise NotFound(f"No lexicographer file is named {name!r}. They are {names}.")
    return {known[name.lower()] for name in given}


def _closed_ids(session: Session, texts: list[str]) -> set[str]:
    """The ids that the texts may mean, each in its closed spelling."""
    ids = {id for found in match_words(session, texts).values() for id in found}
    ids.update(f"{normalise(text)}.{pos}" for text in texts for pos in POS_NAMES)
    ids.update(map(normalise, texts))
    return set(map(closed_spelling, ids))


def _in_neighbour(snapshot: Snapshot, words: Ints, synsets: Ints) -> Bools:
    owner, at = runs(snapshot.pointers.offsets, synsets)
    is_near = snapshot.pointers.of_type(*NEIGHBOURS)[at] & (words[owner] >= 0)
    owner, neighbour = owner[is_near], snapshot.pointers.target[at[is_near]]
    holds = entries(snapshot.senses, words[owner], neighbour) > 0
    return np.bincount(owner[holds], minlength=len(words)) > 0

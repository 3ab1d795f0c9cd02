"""The new senses that wait for a verdict, each at its best place."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np
from more_itertools import always_iterable

from kb.api.filtering import passes_filters
from kb.api.lookup import accepted_forms
from kb.api.matching import match_words
from kb.api.sense_reviews import stored_senses
from kb.options import Filters, Texts
from kb.results.placing import Place
from kb.results.reviewing import PendingProposal, SenseEntry
from kb.results.table import Table
from kb.session import Session
from kb_analytics.offensive import offends_in, offensive_members
from kb_analytics.sparse import Bools
from kb_loaders.english.ids import word_name


class PendingSense(NamedTuple):
    id: str
    word: str
    synset: str


def pending_senses(
    session: Session, min_weight: float, targets: Texts, filters: Filters
) -> list[PendingSense]:
    """The undecided new senses that pass every filter, the highest weight first."""
    if not session.sources("glossary"):
        return []
    found = session.graph.one("review/pending-senses", min_weight=min_weight)
    pending = map(PendingSense, found["ids"], found["words"], found["synsets"])
    kept = senses_pass_filters(session, found["words"], found["synsets"], targets, filters)
    return list(compress(pending, kept))


def senses_pass_filters(
    session: Session, words: Sequence[str], synsets: Sequence[str], targets: Texts, filters: Filters
) -> Bools:
    """`passes_filters` for new senses at their places.

    The senses of a target word pass wherever they are placed, and no new sense is a twin.
    """
    kept = passes_filters(session, words, synsets, (), replace(filters, adds=()))
    if kinds := {kind.lower() for kind in always_iterable(filters.adds)}:
        kept &= np.array([_adds(session, word) in kinds for word in words], bool)
    if targets := list(always_iterable(targets)):
        own = {id for ids in match_words(session, targets).values() for id in ids}
        is_own = np.array([word in own for word in words], bool)
        kept &= is_own | passes_filters(session, words, synsets, targets, Filters())
    return kept


def described_senses(session: Session, pending: Sequence[PendingSense]) -> list[PendingProposal]:
    """The senses as entries of the queue, less any that another command has just removed."""
    stored = stored_senses(session, (one.word for one in pending)) if pending else {}
    rows = {row["entry"]["id"]: row for some in stored.values() for row in some}
    overlay, snapshot, proposals = session.overlay, session.snapshot, []
    for row in (rows[one.id] for one in pending if one.id in rows):
        best, *_ = places = Table(Place(**place) for place in row["places"])
        at = snapshot.synsets.find(best.synset)
        proposals.append(
            PendingProposal(
                word=row["form"] or word_name(row["word"]),
                synset=best.synset,
                name=best.name,
                weight=best.weight,
                model="placement",
                in_wordnet=bool(snapshot.senses_of(row["word"])),
                via=[],
                neighbours=[],
                members=best.members + accepted_forms(overlay, at),
                definition=best.definition,
                examples=snapshot.examples[at],
                offensive=row["offensive"] or offends_in(snapshot, row["word"], at),
                offensive_members=sorted(offensive_members(snapshot, at)),
                adds=_adds(session, row["word"]),
                relation=best.relation,
                sense=SenseEntry(**row["entry"]),
                places=places,
            )
        )
    return proposals


def _adds(session: Session, word: str) -> str:
    return "sense" if session.snapshot.senses_of(word) else "word"

"""The proposals that wait for a verdict, the most wanted first."""

from itertools import compress
from typing import Any, NamedTuple

from more_itertools import always_iterable, map_reduce

from kb.api.filtering import addition_kinds, closed_spelling, passes_filters
from kb.api.matching import find_model
from kb.api.offence import offensive_pairs
from kb.api.sense_queue import described_senses, pending_senses
from kb.defaults import ADDS, WORTH_REVIEWING
from kb.errors import StateError
from kb.options import Filters, Texts, listing
from kb.results.reviewing import PendingProposal, Queue
from kb.session import Session


class _Pending(NamedTuple):
    word: str
    synset: str
    weight: float
    adds: str


@listing(Filters)
def review_queue(
    session: Session,
    targets: Texts = (),
    *,
    min_weight: float = WORTH_REVIEWING,
    model: str | None = None,
    limit: int | None = None,
    **options: Any,
) -> Queue:
    """Return the undecided proposals that pass every filter.

    The new senses of glossaries come first, by the weight of their best place, unless a `model` is
    named. Proposals that add a word follow, then a sense, then a twin. Each kind is grouped by
    synset, best first, and spellings that differ only in hyphens and spaces follow one another.

    Args:
        targets: Only for these synsets, or for the senses of these words; by default all.
        min_weight: The least weight of an undecided proposal.
        model: The model whose proposals count: `default` if it has any, and else all.
        limit: Only the first so many. The result's `total` counts them all.
        {options}

    Raises:
        NotFound: There is no such target, synset, lexicographer file or model.
        StateError: Nothing has been proposed yet.
    """
    session.require_wordnet()
    if not (find_model(session, model) or session.overlay.models or session.sources("glossary")):
        raise StateError("There are no proposals to review yet. Run `kb predict` first.")
    targets, filters = list(always_iterable(targets)), Filters(**options)
    senses = [] if model else pending_senses(session, min_weight, targets, filters)
    model = find_model(session, model)
    pending = _pending(session, model, min_weight, targets, filters)
    queue = Queue(described_senses(session, senses[:limit]))
    room = None if limit is None else max(0, limit - len(senses))
    queue += _described(session, _by_synset(_ranked(pending)[:room]), model)
    queue.total = len(senses) + len(pending)
    return queue


def _pending(
    session: Session, model: str | None, min_weight: float, targets: Texts, filters: Filters
) -> list[_Pending]:
    if not session.overlay.models:
        return []
    words, synsets, weights = session.overlay.undecided(model, min_weight)
    kept = passes_filters(session, words, synsets, targets, filters)
    words, synsets = [*compress(words, kept)], [*compress(synsets, kept)]
    adds = addition_kinds(session, words, synsets)
    return list(map(_Pending, words, synsets, compress(weights, kept), adds))


def _ranked(pending: list[_Pending]) -> list[_Pending]:
    """Sort by what is added and then by weight. A word's spellings all rank with its best."""
    weights = map_reduce(pending, _spelling, lambda one: one.weight)

    def rank(one: _Pending) -> tuple[Any, ...]:
        spelling = _spelling(one)
        return ADDS.index(one.adds), -max(weights[spelling]), spelling, -one.weight, one.word

    return sorted(pending, key=rank)


def _spelling(one: _Pending) -> tuple[str, str]:
    return closed_spelling(one.word), one.synset


def _by_synset(ranked: list[_Pending]) -> list[_Pending]:
    groups = map_reduce(ranked, lambda one: (one.adds, one.synset))
    return [one for group in groups.values() for one in group]


def _described(session: Session, pending: list[_Pending], model: str | None) -> Queue:
    pairs = [one._asdict() for one in pending]
    rows = session.graph.one("review/queue", pairs=pairs, model=model)["proposals"]
    shown = ((word, row["synset"]) for row in rows for word in (row["word"], *row["members"]))
    offensive = offensive_pairs(session, shown)
    return Queue(
        PendingProposal(
            **row,
            offensive=(row["word"], row["synset"]) in offensive,
            offensive_members=[one for one in row["members"] if (one, row["synset"]) in offensive],
        )
        for row in rows
    )

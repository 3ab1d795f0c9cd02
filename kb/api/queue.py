"""The proposals that wait for a verdict, and the ways to narrow them."""

import sys
from collections.abc import Iterable

from kb.api.matching import find_model, find_synset, find_words, match_words
from kb.api.offence import offensive_pairs
from kb.defaults import WORTH_REVIEWING
from kb.errors import InputError, NotFound, StateError
from kb.references import POS_NAMES, is_synset, part_of_speech
from kb.results.reviewing import PendingProposal, Queue
from kb.session import Session
from kb_loaders.english.spelling import normalise

Texts = str | Iterable[str]


def review_queue(
    session: Session,
    targets: str | Iterable[str] = (),
    *,
    min_weight: float = WORTH_REVIEWING,
    model: str | None = None,
    new_only: bool = False,
    limit: int | None = None,
    pos: str | None = None,
    lexname: str | Iterable[str] = (),
    below: str | Iterable[str] = (),
    words: str | Iterable[str] | None = None,
    in_neighbour: bool | None = None,
) -> Queue:
    """Return the undecided proposals that pass every filter, grouped by synset, best first.

    Spellings of a word that differ only in hyphens and spaces follow one another.

    Args:
        targets: Only for these synsets, or for the senses of these words; by default all.
        min_weight: The least weight of an undecided proposal.
        model: The model whose proposals count: `default` if it has any, and else all.
        new_only: Only words that WordNet lacks.
        limit: Only so many, of the highest weights. The result's `total` counts them all.
        pos: Only this part of speech: n, v, a or r.
        lexname: Only for synsets of these lexicographer files, such as `noun.food`.
        below: Only for these synsets and all below them.
        words: Only these proposed words, with or without their hyphens and spaces.
        in_neighbour: True for only the words that a neighbouring synset has already, and
            False for only the others.

    Raises:
        NotFound: There is no such target, synset, lexicographer file or model.
        StateError: Nothing has been proposed yet.
    """
    session.require_wordnet()
    model = find_model(session, model)
    if not session.overlay.models:
        raise StateError("There are no proposals to review yet. Run `kb predict` first.")
    found = session.graph.one(
        "review/queue",
        synsets=_synsets(session, _listed(targets), _listed(below)),
        min_weight=min_weight,
        model=model,
        new_only=new_only,
        limit=sys.maxsize if limit is None else limit,
        pos=part_of_speech(pos) if pos else None,
        lexnames=_lexnames(session, _listed(lexname)),
        words=None if words is None else _closed_ids(session, _listed(words)),
        in_neighbour=in_neighbour,
    )
    rows = [one | group for group in found["groups"] for one in group.pop("proposals")]
    shown = ((word, row["synset"]) for row in rows for word in (row["word"], *row["members"]))
    offensive = offensive_pairs(session, shown)
    queue = Queue(
        PendingProposal(
            **row,
            offensive=(row["word"], row["synset"]) in offensive,
            offensive_members=[one for one in row["members"] if (one, row["synset"]) in offensive],
        )
        for row in rows
    )
    queue.total = found["total"]
    return queue


def _listed(texts: Texts | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())


def _synsets(session: Session, targets: list[str], tops: list[str]) -> list[str] | None:
    """Those of the targets that are below one of the tops, or None for all."""
    chosen = []
    if targets:
        found = match_words(session, (text for text in targets if not is_synset(text)))
        # Only a miss or an inflected form has anything to be said of it.
        plain = {text for text, ids in found.items() if ids == [text]}
        words = [*plain, *(id for t in found if t not in plain for id in find_words(session, t))]
        senses = session.graph.one("review/senses", words=words)["synsets"]
        chosen.append({*senses, *(find_synset(session, t) for t in targets if is_synset(t))})
    if tops:
        ids = [find_synset(session, text) for text in tops]
        chosen.append(set(session.graph.one("review/below", ids=ids)["synsets"]))
    return list(set.intersection(*chosen)) if chosen else None


def _lexnames(session: Session, given: list[str]) -> list[str] | None:
    if not given:
        return None
    known = {name.lower(): name for name in session.graph.one("review/lexnames")["lexnames"]}
    if not known:
        raise InputError("This WordNet has no lexicographer files. Narrow by synset, with --below.")
    for name in given:
        if name.lower() not in known:
            names = ", ".join(sorted(known.values()))
            raise NotFound(f"No lexicographer file is named {name!r}. They are {names}.")
    return [known[name.lower()] for name in given]


def _closed_ids(session: Session, texts: list[str]) -> list[str]:
    """The ids that the texts may mean, without hyphens and spaces, so that any spelling matches."""
    ids = {id for found in match_words(session, texts).values() for id in found}
    ids.update(f"{normalise(text)}.{pos}" for text in texts for pos in POS_NAMES)
    ids.update(map(normalise, texts))
    return list({id.replace("-", "").replace(" ", "") for id in ids})

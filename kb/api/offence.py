"""Which of the words that a reviewer is shown are slurs or obscenities."""

from collections.abc import Iterable

from kb.session import Session
from kb_analytics.offensive import is_misplaced_slur, offends_in
from kb_loaders.english.ids import pos_of
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import normalise

Pair = tuple[str, str]  # a word, and a synset's id


def offensive_pairs(session: Session, pairs: Iterable[Pair]) -> set[Pair]:
    """The pairs whose word offends in that synset, whether it is a member or would be added."""
    if not (pairs := set(pairs)):
        return set()  # also where nothing is loaded
    snapshot = session.snapshot
    return {
        (word, synset)
        for word, synset in pairs
        if offends_in(
            snapshot, f"{normalise(word)}.{pos_of(synset)}", snapshot.synsets.find(synset)
        )
    }


def offensive_words(
    session: Session, synset: str, members: list[str], others: list[str]
) -> list[str]:
    """Those that offend, of a synset's actual or would-be members and of other words near it."""
    snapshot = session.snapshot
    at, pos = snapshot.synsets.find(synset), pos_of(synset)
    found = {word for word, _ in offensive_pairs(session, ((word, synset) for word in members))}
    found.update(
        w for w in others if is_tainted(w) or is_misplaced_slur(snapshot, f"{w}.{pos}", at)
    )
    return sorted(found)

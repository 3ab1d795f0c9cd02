"""Which of the words that a reviewer is shown are slurs or obscenities."""

from collections.abc import Iterable

from kb.session import Session
from kb_analytics.offensive import offends_in
from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise

Pair = tuple[str, str]  # a word, and a synset's id


def offensive_pairs(session: Session, pairs: Iterable[Pair]) -> set[Pair]:
    """The pairs whose word offends in that synset, whether it is a member or would be added."""
    snapshot = session.snapshot
    return {
        (word, synset)
        for word, synset in set(pairs)
        if offends_in(
            snapshot, f"{normalise(word)}.{pos_of(synset)}", snapshot.synsets.find(synset)
        )
    }

"""Which words are slurs or obscenities, by themselves or as members of a synset."""

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import expand, row
from kb_loaders.english.ids import word_name
from kb_loaders.english.offence import is_offensive, is_tainted


def offensive_senses(snapshot: Snapshot, word: str) -> set[int]:
    """The synsets in which a word id is marked."""
    at = snapshot.words.find(word)
    return set(row(snapshot.offensive, at)[0].tolist()) if at >= 0 else set()


def offensive_members(snapshot: Snapshot, synset: int) -> set[str]:
    """The names of those that are marked in it."""
    words = snapshot.words.take(row(snapshot.members, synset)[0])
    return {word_name(word) for word in words if synset in offensive_senses(snapshot, word)}


def is_offensive_word(snapshot: Snapshot, word: str) -> bool:
    """Whether a word id is so in every sense."""
    senses = snapshot.senses_of(word)
    return (
        len(offensive_senses(snapshot, word)) == len(senses)
        if senses
        else is_tainted(word_name(word))
    )


def offends_in(snapshot: Snapshot, word: str, synset: int) -> bool:
    """Whether a word id is offensive as a member of a synset, or would be.

    It would if it is so in all of its own senses, as `wop` is, or in one just below this synset, as
    `fairy` is below `homosexual`.
    """
    name, marked = word_name(word), offensive_senses(snapshot, word)
    if any(sense.synset == synset for sense in snapshot.senses_of(word)):
        return synset in marked
    return (
        is_tainted(name)
        or is_offensive(name, snapshot.lexnames[synset], snapshot.definitions[synset], ())
        or bool(snapshot.is_offensive[synset])
        or (bool(marked) and is_offensive_word(snapshot, word))
        or any(synset in _above(snapshot, sense) for sense in marked)
    )


def offends_beside(snapshot: Snapshot, word: str, other: str) -> bool:
    """Whether a word id is offensive as a paraphrase of another."""
    synsets = (sense.synset for sense in snapshot.senses_of(other))
    neutral = (synset for synset in synsets if synset not in offensive_senses(snapshot, other))
    shared = offensive_senses(snapshot, word) & offensive_senses(snapshot, other)
    return (
        is_offensive_word(snapshot, word)
        or bool(shared)
        or any(offends_in(snapshot, word, synset) for synset in neutral)
    )


def is_misplaced_slur(snapshot: Snapshot, word: str, synset: int) -> bool:
    """Whether a word would bring offence to a synset that has none. It is then never offered."""
    return offends_in(snapshot, word, synset) and not snapshot.is_offensive[synset]


def _above(snapshot: Snapshot, synset: int) -> set[int]:
    """Its hypernyms and theirs, or a satellite's head."""
    parents = row(snapshot.hypernyms, synset)[0]
    return {*parents, *expand(snapshot.hypernyms, parents)[1], *row(snapshot.heads, synset)[0]}

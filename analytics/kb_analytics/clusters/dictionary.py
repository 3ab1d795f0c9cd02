"""What WordNet says of the paraphrases themselves, apart from any target."""

from collections.abc import Iterable
from typing import NamedTuple

from kb_analytics.embeddings.sif import terms
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import row
from kb_loaders.english.ids import pos_of, word_name


class DictionaryEntry(NamedTuple):
    definition: str  # of its first sense, or empty
    synsets: frozenset[int]  # its own, their hypernyms and those similar to them


def look_up(snapshot: Snapshot, words: Iterable[str]) -> dict[str, DictionaryEntry]:
    """An entry for each word id. A phrase that WordNet lacks has its rarest token's synsets."""
    above = snapshot.store.remembered(
        "above", snapshot, lambda: snapshot.hypernyms + snapshot.related("SIMILAR_TO")
    )

    def entry(word: str) -> DictionaryEntry:
        first = [sense.synset for sense in snapshot.senses_of(word) if sense.rank == 1]
        own = [s.synset for head in heads(word, snapshot) for s in snapshot.senses_of(head)]
        near = (other for synset in own for other in row(above, synset)[0].tolist())
        return DictionaryEntry(
            snapshot.definitions[first[0]] if first else "", frozenset([*own, *near])
        )

    return {word: entry(word) for word in words}


def heads(word: str, snapshot: Snapshot) -> list[str]:
    """`repair.v` for `be repaired.v`, and any word of WordNet for itself."""
    name, pos, lemmatiser = word_name(word), pos_of(word), snapshot.lemmatiser
    rarest = min(terms(name), key=snapshot.frequencies.zipf, default="")
    found = lemmatiser.lemmas(name, pos)[:1] or lemmatiser.lemmas(rarest, pos)
    return [f"{lemma}.{pos}" for lemma in found]

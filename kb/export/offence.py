"""Which of WordNet's senses, and which added words, are slurs or obscenities."""

from collections.abc import Set

from kb_cypher import Graph, Row
from kb_loaders.english.ids import word_name
from kb_loaders.english.offence import is_offensive, is_tainted
from kb_loaders.english.spelling import normalise

Senses = Set[tuple[str, str]]  # a word's name, and a synset's id


def offensive_senses(graph: Graph) -> Senses:
    """The marked senses. If WordNet was loaded without marks, those that loading would mark."""
    marked = graph.one("lexicon/offensive")
    if marked["words"]:
        return set(zip(map(word_name, marked["words"]), marked["synsets"], strict=True))
    senses = zip(*graph.one("export/senses-to-screen").values(), strict=True)
    return {(word, synset) for word, synset, *facts in senses if is_offensive(word, *facts)}


def is_offensive_addition(addition: Row, slurs: Senses) -> bool:
    """Whether an added word would offend as a member of its synset.

    So it does if it is a slur in all of its own senses, as `wop` is, or in one just below this
    synset, as `fairy` is below `homosexual`.
    """
    word, senses = addition["word"], addition["senses"]
    return (
        is_tainted(word)
        or is_offensive(word, addition["lexname"], addition["definition"], ())
        or joins_offensive_synset(addition, slurs)
        or (bool(senses) and all((word, synset) in slurs for synset in senses))
        or any((word, synset) in slurs for synset in addition["near_senses"])
    )


def joins_offensive_synset(addition: Row, slurs: Senses) -> bool:
    """Whether all of the synset's own members are offensive."""
    return all((normalise(lemma), addition["synset"]) in slurs for lemma in addition["lemmas"])

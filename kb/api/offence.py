"""Which of the words that a reviewer is shown are slurs or obscenities."""

from collections import defaultdict
from collections.abc import Iterable

from kb.export.offence import is_offensive_addition
from kb.session import Session
from kb_cypher import Row
from kb_loaders.english.ids import pos_of
from kb_loaders.english.offence import is_offensive
from kb_loaders.english.spelling import normalise

Pair = tuple[str, str]  # a word, and a synset's id


def offensive_pairs(session: Session, pairs: Iterable[Pair]) -> set[Pair]:
    """The pairs whose word offends in that synset, whether it is a member or would be added.

    The rules are applied to the senses in question, so a graph without the marks serves too.
    """
    names = {pair: normalise(pair[0]) for pair in set(pairs)}
    if not names:
        return set()
    senses = session.graph.one(
        "review/senses-to-screen",
        words=list({f"{name}.{pos_of(synset)}" for (_, synset), name in names.items()}),
        synsets=list({synset for _, synset in names}),
    )["senses"]
    slurs = {(name, synset) for name, synset, *facts in senses if is_offensive(name, *facts)}
    own: defaultdict[tuple[str, str], list[str]] = defaultdict(list)  # by name and part of speech
    synsets: dict[str, Row] = {}
    for name, synset, lexname, definition, _ in senses:
        own[name, pos_of(synset)].append(synset)
        described = {"synset": synset, "lexname": lexname, "definition": definition, "lemmas": []}
        synsets.setdefault(synset, described)["lemmas"].append(name)

    suspects = [
        [sense, synset]
        for (_, synset), name in names.items()
        for sense in own[name, pos_of(synset)]
        if (name, sense) in slurs
    ]
    near = set(map(tuple, session.graph.one("review/near", pairs=suspects)["pairs"]))

    def offends(name: str, synset: str) -> bool:
        senses = own[name, pos_of(synset)]
        if synset in senses:
            return (name, synset) in slurs
        near_senses = [sense for sense in senses if (sense, synset) in near]
        addition = synsets[synset] | {"word": name, "senses": senses, "near_senses": near_senses}
        return is_offensive_addition(addition, slurs)

    return {pair for pair, name in names.items() if offends(name, pair[1])}

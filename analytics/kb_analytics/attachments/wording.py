"""Features of form: where WordNet's own wording already points at a word.

A hyponym is defined by its hypernym's names ("a rule that ..."), and synsets of derived words
run parallel: if {destruction, devastation} is derived from "destroy", then "devastate" is a
likely synonym of it.
"""

import numpy as np
from rapidfuzz.distance import Postfix, Prefix
from rapidfuzz.process import cpdist

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.groups import Groups
from kb_analytics.sparse import Floats, binary, entries, expand, from_edges, row_sizes


def mentions(background: Background, candidates: Candidates) -> Features:
    """The word in the definitions and phrases of the sense and its neighbours."""
    word, synset = candidates.pair_word, candidates.pair_synset
    gloss = unpack(background.glosses, candidates)
    found: Features = {
        "anywhere": row_sizes(background.glossed)[word],
        "gloss": entries(background.glosses, synset, word),
        "gloss_stem": gloss.pairs.sum(
            background.stems[gloss.words] == background.stems[word[gloss.pairs.index]]
        ),
    }
    pair, hyponym, _ = expand(background.relatives["hyponyms"], synset)
    defines = entries(background.glosses, hyponym, word[pair])
    found["hyponyms"] = Groups(pair, len(candidates)).sum(defines)
    for name in ("members", "hyponyms"):
        bag = unpack(background.bags[name], candidates)
        within = entries(background.parts, bag.words, word[bag.pairs.index])
        found[f"{name}_phrases"] = bag.pairs.sum(within)
    return {f"mentions.{name}": _unless_new(candidates, x) for name, x in found.items()}


def derivations(background: Background, candidates: Candidates) -> Features:
    """The word beside the synsets that are derived from the sense's other members."""
    word = candidates.pair_word
    snapshot, stems, size = background.snapshot, background.stems, len(candidates)
    pair, pointer, _ = expand(background.derivations.of_synset, candidates.pair_synset)
    visible = background.derivations.word[pointer] != word[pair]
    derived = from_edges(
        pair[visible],
        background.derivations.derived[pointer[visible]],
        (size, len(snapshot.synsets)),
    )

    pair, member, _ = expand(binary(derived @ snapshot.members), np.arange(size))
    visible = (
        background.snapshot.name_numbers[member] != background.snapshot.name_numbers[word[pair]]
    )  # in any part of speech
    pair, member = pair[visible], member[visible]
    members = Groups(pair, size)
    vectors = background.vectors(candidates.words)
    cosines = background.spaces.words.cosines(vectors, candidates.pair_row[pair], member)
    return {
        "derived.stem": _unless_new(candidates, members.sum(stems[member] == stems[word[pair]])),
        "derived.cosine_max": members.max(cosines),
        "derived.cosine_mean": members.mean(cosines),
    }


def likeness(background: Background, candidates: Candidates) -> Features:
    """How alike the word and its targets are spelt."""
    names, first = background.snapshot.names, candidates.first
    words, targets = (
        [names[word] for word in column[first].tolist()]
        for column in (candidates.word, candidates.target)
    )
    lengths = np.array([list(map(len, words)), list(map(len, targets))])
    found = {
        "prefix": cpdist(words, targets, scorer=Prefix.similarity) / lengths.max(axis=0),
        "suffix": cpdist(words, targets, scorer=Postfix.similarity) / lengths.min(axis=0),
    }
    return {
        f"spelling.{name}": candidates.best(x[candidates.rivals.index]) for name, x in found.items()
    }


def _unless_new(candidates: Candidates, x: Floats) -> Floats:
    return x * ~candidates.words.unmentioned[candidates.pair_row]

"""From groups of words to clusters with a name, weights and the synsets that they match."""

from collections.abc import Iterable, Sequence

import numpy as np

from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.induction import Grouping
from kb_analytics.embeddings.vectors import unit
from kb_analytics.snapshot.results import SenseCluster
from kb_loaders.english.ids import word_name

NAME_LENGTH = 3
MIN_ALIGNMENT = 0.25
UNFAMILIAR = 0.7  # the discount for a word that has neither a vector nor a sense in WordNet
UNPLACED = "unplaced: "


def describe_all(evidence: ClusterEvidence, grouping: Grouping) -> list[SenseCluster]:
    """The clusters that hold a word."""
    clusters = []
    for words in grouping.groups():
        synsets = np.flatnonzero(grouping.synsets == grouping.words[words[0]])
        clusters.append(describe(evidence, words, synsets.tolist()))
    return clusters


def describe(
    evidence: ClusterEvidence, words: np.ndarray, synsets: Sequence[int] = ()
) -> SenseCluster:
    """The cluster of the words and synsets at these positions in the evidence.

    A word's weight is its mean similarity to the cluster's words, or 0 if nothing is known of it.
    An alignment's is the chance that the words mean that synset.
    """
    subgraph = evidence.subgraph
    known = evidence.is_placeable[words]
    compared = words[known & (words < len(evidence.core))]
    weights = known * evidence.similarity[np.ix_(words, compared)].sum(1) / max(len(compared), 1)
    weights *= np.where(evidence.is_familiar[words], 1, UNFAMILIAR)
    members = _ranked((evidence.words[word] for word in words), weights)

    shares = evidence.alignment(words, weights)
    aligned = _ranked((synset.id for synset in subgraph.senses), shares)
    aligned = {synset: share for synset, share in aligned.items() if share >= MIN_ALIGNMENT}

    near = {}
    if synsets:
        cosines = evidence.synset_vectors[list(synsets)] @ unit(evidence.vectors[words].sum(0))
        near = _ranked((subgraph.synsets[synset].id for synset in synsets), cosines.clip(0, 1))

    familiar = {evidence.words[word] for word in words[evidence.is_familiar[words]]}
    name = name_of([word for word in members if word in familiar] or members)
    return SenseCluster(
        subgraph.target, name if known.any() else UNPLACED + name, members, near, aligned
    )


def name_of(words: Iterable[str]) -> str:
    """`insect, beetle, pest`, from word ids with the most central first."""
    return ", ".join([word_name(word) for word in words][:NAME_LENGTH])


def _ranked(ids: Iterable[str], weights: np.ndarray) -> dict[str, float]:
    rounded = zip(ids, weights.astype(float).round(3).tolist(), strict=True)
    return dict(sorted(rounded, key=lambda pair: (-pair[1], pair[0])))

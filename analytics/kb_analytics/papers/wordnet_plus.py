"""WordNet+, the inventory that needs no clustering (the paper's 3.5)."""

from collections.abc import Sequence

from kb_analytics.clusters.naming import name_of
from kb_analytics.snapshot.results import SenseCluster
from kb_cypher import Graph

MEMBER, NEIGHBOUR = 1.0, 0.5


def wordnet_plus(graph: Graph, targets: Sequence[str]) -> list[SenseCluster]:
    """One cluster for each synset of a target: its lemmas, and its hypernyms' and hyponyms'."""
    clusters = []
    for target, synset, members, neighbours in graph.one("clusters/wordnet-plus", targets=targets)[
        "senses"
    ]:
        words = dict.fromkeys(members, MEMBER)
        words |= {word: NEIGHBOUR for word in neighbours if word not in words}
        if words:
            itself = {synset: MEMBER}
            clusters.append(SenseCluster(target, name_of(words), words, itself, itself))
    return clusters

"""From one target's subgraph to its groups of paraphrases."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kb_analytics.clusters import choosing
from kb_analytics.clusters.affinity import affinity
from kb_analytics.clusters.config import MAX_K, ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.spectral import spectral_partitions
from kb_analytics.clusters.subgraph import Subgraph
from kb_analytics.evaluation.metrics.clustering import Groups
from kb_analytics.sparse import membership


class Grouping(NamedTuple):
    """A cluster's number for each word of the evidence, and for each co-clustered synset."""

    words: np.ndarray
    synsets: np.ndarray

    def groups(self) -> list[np.ndarray]:
        """The positions of each cluster's words."""
        return [np.flatnonzero(self.words == label) for label in np.unique(self.words)]


def gather(subgraph: Subgraph, meanings: Meanings, config: ClusterConfig) -> ClusterEvidence:
    """The evidence that a recipe may use. To the blend, a mask that is off gives none."""
    if config.method == "blend":
        if not config.pp_mask:
            subgraph = replace(subgraph, links={})
        if not config.ps_mask:
            subgraph = replace(subgraph, members={}, linked={})
        if not config.ss_mask:
            subgraph = replace(subgraph, related={})
    return ClusterEvidence(subgraph, meanings)


def induce(evidence: ClusterEvidence, config: ClusterConfig, gold: Groups = ()) -> Grouping:
    """Cluster for every k that the recipe allows, and keep the best.

    `gold` holds the substitutes of each development sentence, as word ids.
    """
    limit = fixed_k(evidence, config.k, gold)
    partitions = partitions_for(evidence, config, limit)
    return choose(evidence, partitions, config, gold)


def fixed_k(evidence: ClusterEvidence, k: int | str, gold: Groups) -> int | None:
    """k, where no score decides it. As in the paper, a target with no gold has one a synset."""
    if k == "synsets" or (k == "nmi" and not gold):
        return max(len(evidence.subgraph.senses), 1)
    return k if isinstance(k, int) else None


def partitions_for(evidence: ClusterEvidence, config: ClusterConfig, k: int | None) -> np.ndarray:
    """Labels for the rows of the affinity matrix: one row for `k`, or else one for each k."""
    size = len(evidence.clustered)
    if (size <= 1 and config.method != "cocluster") or not size:
        return np.zeros((1, size), int)
    matrix = affinity(evidence, config)
    ks = [min(k, len(matrix))] if k else range(1, min(MAX_K, len(matrix)) + 1)
    return spectral_partitions(matrix, ks)


def choose(
    evidence: ClusterEvidence, partitions: np.ndarray, config: ClusterConfig, gold: Groups
) -> Grouping:
    """The best partition by the recipe's rule, with the words that it left out placed too."""
    words, k = evidence.clustered, config.k
    labels, pairs = partitions[:, : len(words)], np.ix_(words, words)
    if len(partitions) == 1:
        scores = np.zeros(1)
    elif k == "nmi":
        sentences = membership([evidence.words[word] for word in words], gold)
        scores = choosing.development_nmi(labels, sentences)
    elif k == "silhouette":
        scores = choosing.silhouette(labels, 1 - evidence.links[pairs] - np.eye(len(words)))
    else:
        scores = choosing.agreement(labels, evidence.similarity[pairs])
    best = partitions[scores.round(9).argmax()]  # of equals, the fewest clusters
    if (config.method, k) == ("blend", "auto") and len(words) > 2:
        best = choosing.settle(best, evidence.similarity[pairs])
    placed = _place_the_rest(evidence, best[: len(words)], fixed_k(evidence, k, gold))
    return Grouping(placed, best[len(words) :])


def _place_the_rest(evidence: ClusterEvidence, labels: np.ndarray, limit: int | None) -> np.ndarray:
    """A word beyond the core joins the cluster that it is most like.

    Words of which nothing is known stay together: apart if k allows, else in the largest cluster.
    """
    placed = np.full(len(evidence.words), -1)
    if len(labels) == 0:
        return placed
    if len(labels) < len(placed):
        used, sizes = np.unique(labels, return_counts=True)
        likeness = evidence.similarity[:, evidence.clustered] @ (labels[:, None] == used) / sizes
        placed[evidence.is_placeable] = used[likeness.argmax(axis=1)][evidence.is_placeable]
        if limit is not None and len(used) >= limit:
            placed[~evidence.is_placeable] = used[sizes.argmax()]
    placed[evidence.clustered] = labels
    return placed

"""Clustering for k from 1 to 20, beside scikit-learn's SpectralClustering for each k."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Literal

import numpy as np
from sklearn.cluster import SpectralClustering
from threadpoolctl import threadpool_limits

from bench.harness import Bench, Comparison, seconds
from kb.api.senses import sense_model
from kb.api.sources import word_vectors
from kb_analytics.clusters.affinity import affinity
from kb_analytics.clusters.config import MAX_K, ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.spectral import spectral_partitions
from kb_analytics.clusters.subgraph import pull
from kb_analytics.clusters.word_senses import WordSenses

TARGETS = 30
KS = range(1, MAX_K + 1)


def measure(bench: Bench) -> Iterator[Comparison]:
    matrices = _matrices(bench)
    ours: dict[int, Sequence[np.ndarray]] = {}
    theirs: dict[int, Sequence[np.ndarray]] = {}

    def run_ours() -> None:
        for number, matrix in enumerate(matrices):
            ours[number] = list(spectral_partitions(matrix, KS))

    def run_theirs(labelling: Literal["kmeans", "discretize"]) -> None:
        model = partial(
            SpectralClustering, affinity="precomputed", assign_labels=labelling, random_state=0
        )
        for number, matrix in enumerate(matrices):
            theirs[number] = [model(k).fit_predict(matrix) for k in KS]

    def quality(found: dict[int, Sequence[np.ndarray]]) -> float:
        return fmean(_association(matrices[n], labels) for n in found for labels in found[n])

    with threadpool_limits(1):
        our_time = seconds(run_ours, repeats=3)
        # k-means is scikit-learn's default, and discretize is Yu and Shi's method, like ours.
        for labelling in ("kmeans", "discretize"):
            their_time = seconds(partial(run_theirs, labelling))
            yield Comparison(
                f"Clustering {len(matrices)} words for k from 1 to {MAX_K}",
                f"SpectralClustering for each k ({labelling})",
                our_time,
                their_time,
                target=1 / 8,
                note=f"normalised association {quality(ours):.2f} against {quality(theirs):.2f}",
            )


def _matrices(bench: Bench) -> list[np.ndarray]:
    """The paper's masked matrices, for an even sample of the words with enough paraphrases."""
    db = bench.db
    sizes = db.graph.one("clusters/vocabulary", of_wordnet=False)["sizes"]
    large = sorted(word for word, size in sizes if size >= 2 * MAX_K)
    subgraphs = pull(db.graph, db.snapshot, large[:: max(len(large) // TARGETS, 1)][:TARGETS])
    words = (word for subgraph in subgraphs for word in (subgraph.target, *subgraph.weights))
    meanings = Meanings(word_vectors(db), subgraphs, WordSenses.of(sense_model(db), words))
    matrices = [
        affinity(ClusterEvidence(s, meanings), ClusterConfig("paraphrases")) for s in subgraphs
    ]
    return [matrix for matrix in matrices if len(matrix) > MAX_K]


def _association(matrix: np.ndarray, labels: np.ndarray) -> float:
    """What both maximise: the sum over clusters of the share of their links that stay inside."""
    members = labels == np.unique(labels)[:, None]
    return float(((members @ matrix * members).sum(axis=1) / (members @ matrix).sum(axis=1)).sum())

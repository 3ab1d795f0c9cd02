"""The matrix that each method hands to spectral clustering."""

import numpy as np

from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.papers.cocluster import TRACE, masked_affinity

SHARPNESS = 4  # unsharpened, the many middling similarities outweigh the few strong ones


def affinity(evidence: ClusterEvidence, config: ClusterConfig) -> np.ndarray:
    """A square matrix over the clustered words, and after them for `cocluster` over S+(t)."""
    words = evidence.clustered
    pairs = np.ix_(words, words)
    if config.method == "blend":
        return evidence.similarity[pairs] ** SHARPNESS
    if config.method == "ppdbclus":
        return evidence.links[pairs] + np.eye(len(words)) + TRACE
    return masked_affinity(evidence, config)

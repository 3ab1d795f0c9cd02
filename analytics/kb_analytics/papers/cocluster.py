"""The filtering paper's masked affinity matrix (its 2.4), also with synsets (its 2.5.2)."""

import numpy as np

from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence

# A mask leaves islands, and then the leading eigenvectors are arbitrary. This trace of the
# unmasked affinity joins them, so that a small k merges the islands that are most alike.
TRACE = 1e-3


def masked_affinity(evidence: ClusterEvidence, config: ClusterConfig) -> np.ndarray:
    """A square matrix over the clustered words, and after them for `cocluster` over S+(t)."""
    words = evidence.clustered
    vectors = evidence.vectors[words]
    mask = (evidence.links[np.ix_(words, words)] > 0) | (not config.pp_mask)
    if config.method == "cocluster":
        vectors = np.vstack([vectors, evidence.synset_vectors])
        word_synset = (evidence.members | evidence.linked)[words] | (not config.ps_mask)
        synset_synset = evidence.related | (not config.ss_mask)
        mask = np.block([[mask, word_synset], [word_synset.T, synset_synset]])
    return masked_cosines(vectors, mask)


def masked_cosines(vectors: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """a_ij = cos(v_i, v_j) + 1 where the mask allows it. A missing vector has cosine 0."""
    matrix = (vectors @ vectors.T + 1.0).clip(0) * np.where(mask, 1, TRACE)
    np.fill_diagonal(matrix, 2)
    return matrix

"""A word's uses, grouped by the sense that they seem to have."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from kb_analytics.embeddings.vectors import unit
from kb_analytics.gaps.tally import Use

SAME_SENSE = 0.5  # the least mean cosine between two groups of one sense
FEWEST = 2  # uses of a sense; one alone joins the nearest group


def by_sense(uses: Sequence[Use]) -> list[list[str]]:
    """Each group's sentences, the most typical first. The largest group comes first."""
    vectors = np.array([use.vector for use in uses], float)
    labels = np.zeros(len(uses), int)
    if len(uses) >= 2 * FEWEST:
        found = fcluster(linkage(vectors, "average", "cosine"), 1 - SAME_SENSE, "distance")
        if len(large := np.flatnonzero(np.bincount(found) >= FEWEST)):
            centres = unit(np.array([vectors[found == label].sum(axis=0) for label in large]))
            labels = (vectors @ centres.T).argmax(axis=1)
    groups = []
    for label in np.unique(labels):
        own = np.flatnonzero(labels == label)
        typical = own[np.argsort(-vectors[own] @ vectors[own].sum(axis=0), kind="stable")]
        groups.append([uses[at].sentence for at in typical.tolist()])
    return sorted(groups, key=len, reverse=True)

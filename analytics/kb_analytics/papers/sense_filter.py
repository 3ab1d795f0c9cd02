"""The sense filter (the filtering paper's 3.4), and two ways to choose its cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kb_analytics.evaluation.metrics.ranking import gaps
from kb_analytics.snapshot.results import SenseCluster
from kb_analytics.sparse import Floats, membership
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.rankers import Ranker

# The paper adds 10,000 inside the cluster. Scores lie between -1 and 1, so taking 2 from those
# outside it gives the same order, and leaves the best scores readable.
PENALTY = 2


def cluster_table(lemmas: Sequence[str], clusters: Sequence[SenseCluster]) -> Floats:
    """clusters × lemmas. With no clusters it has one empty one, which filters nothing."""
    return membership(lemmas, [set(cluster.lemmas) for cluster in clusters] or [set()]).T


def filtered(scores: Floats, table: Floats, gold: Floats) -> Floats:
    """The scores, with those of one cluster raised above the rest: the one that gives the best GAP.

    With people's answers as `gold` this is the paper's oracle. With the default ranker's estimate
    of those answers it needs no oracle.
    """
    choices = scores - PENALTY * (1 - table)
    return choices[gaps(choices, gold).argmax()]


def shuffled(table: Floats, random: np.random.Generator) -> Floats:
    """Clusters of the same sizes, in which the clustered lemmas have traded places."""
    clustered = np.flatnonzero(table.any(axis=0))
    control = table.copy()
    control[:, clustered] = table[:, random.permutation(clustered)]
    return control


@dataclass(frozen=True)
class Filtered:
    """A ranker behind the sense filter, with the cluster chosen from the sentence."""

    ranker: Ranker
    default: Ranker

    def __call__(self, target: Target, lemmas: Sequence[str], drawn: bool) -> Floats:
        scores = self.ranker(target, lemmas, drawn)
        table = cluster_table(lemmas, target.entry.clusters)
        return filtered(scores, table, self.default(target, lemmas, drawn))

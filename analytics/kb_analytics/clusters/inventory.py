"""An inventory's clusters as they stand in the graph."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

from kb_cypher import Graph, Transaction
from kb_loaders.english.ids import word_name


@dataclass(frozen=True)
class SenseCluster:
    """One induced sense of a target. Each mapping goes from an id to a weight, best first."""

    target: str
    name: str
    words: dict[str, float]
    synsets: dict[str, float]  # those that were co-clustered with the words
    aligned: dict[str, float]  # the target's own synsets that mean the same

    @property
    def lemmas(self) -> list[str]:
        """The words without their part of speech."""
        return [word_name(word) for word in self.words]


def read_clusters(
    graph: Graph, inventory: str, targets: Iterable[str]
) -> dict[str, list[SenseCluster]]:
    """The clusters of each target (a word id) that has any, the largest first."""
    clusters: dict[str, list[SenseCluster]] = {}
    for row in graph.rows("clusters/read", inventory=inventory, targets=sorted(set(targets))):
        members = [row[column] for column in ("words", "synsets", "aligned")]
        if row["name"] is None or any(None in pair for pair in chain(*members)):
            continue  # another command is deleting it
        cluster = SenseCluster(row["target"], row["name"], *map(dict, members))
        clusters.setdefault(cluster.target, []).append(cluster)
    return clusters


def replace_clusters(
    transaction: Transaction,
    inventory: str,
    targets: Sequence[str],
    clusters: Iterable[SenseCluster],
) -> None:
    """Make `clusters` all that the inventory holds for these targets."""
    rows = [
        {
            "id": _identity(inventory, cluster),
            "target": cluster.target,
            "name": cluster.name,
            "words": list(cluster.words.items()),
            "synsets": list(cluster.synsets.items()),
            "aligned": list(cluster.aligned.items()),
        }
        for cluster in clusters
    ]
    transaction.write("clusters/clear", inventory=inventory, targets=targets)
    transaction.write("clusters/write", inventory=inventory, rows=rows)


def _identity(inventory: str, cluster: SenseCluster) -> str:
    members = sorted([*cluster.words, *cluster.synsets])
    content = json.dumps([inventory, cluster.target, members])
    return hashlib.sha256(content.encode()).hexdigest()[:20]

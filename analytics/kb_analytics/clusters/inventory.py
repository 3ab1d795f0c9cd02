"""Writing an inventory's clusters to the graph."""

import hashlib
import json
from collections.abc import Iterable, Sequence

from kb_analytics.snapshot.results import SenseCluster
from kb_cypher import Transaction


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

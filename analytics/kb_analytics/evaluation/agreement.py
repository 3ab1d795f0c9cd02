"""Paired F-score and V-measure against clusters that people made."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.induction import induce
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.subgraph import pull
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.evaluation.metrics.clustering import Groups, Score, score
from kb_analytics.papers.substitutability import System
from kb_analytics.snapshot.results import SenseCluster
from kb_cypher import Graph

CONFIGS = [
    ClusterConfig("blend"),
    ClusterConfig("paraphrases"),
    ClusterConfig("cocluster"),
    ClusterConfig("ppdbclus", "silhouette"),
]
ONE_CLUSTER, ONE_EACH = "one cluster", "a cluster for each word"


def agreement(
    graph: Graph,
    gold: Mapping[str, Groups],
    word_ids: Mapping[str, Mapping[str, str]],
    vectors: Vectors,
    encoded: WordSenses,
    inventories: Mapping[str, Mapping[str, Sequence[SenseCluster]]],
    seed: int,
) -> dict[tuple[System, str], dict[str, Score]]:
    """The scores by system and measure, for each target.

    Each method clusters the very words of the gold, as in Cocos and Callison-Burch (2016), and
    a stored inventory is scored on those that it has. `word_ids` gives each target's gold
    words, which may be inflected, their ids.
    """
    subgraphs = [
        subgraph.with_words(sorted(set(word_ids[subgraph.target].values())))
        for subgraph in pull(graph, encoded.snapshot, list(gold), junk=True)
    ]
    meanings = Meanings(vectors, subgraphs, encoded)
    scores: dict[tuple[System, str], dict[str, Score]] = defaultdict(dict)
    for subgraph in subgraphs:
        target, ids = subgraph.target, word_ids[subgraph.target]
        evidence = ClusterEvidence(subgraph, meanings)
        systems: dict[System, Groups] = dict(_induced(evidence))
        for name, clusters in inventories.items():
            systems[name] = [cluster.words for cluster in clusters.get(target, [])]
        as_written: dict[System, Groups] = {
            system: [{form for form in ids if ids[form] in group} for group in groups]
            for system, groups in systems.items()
        }
        as_written |= {ONE_CLUSTER: [set(ids)], ONE_EACH: [{form} for form in ids]}
        for system, groups in as_written.items():
            for measure in ("f_score", "v_measure"):
                scores[system, measure][target] = score(measure, groups, gold[target], seed)
    return scores


def _induced(evidence: ClusterEvidence) -> Iterator[tuple[System, Groups]]:
    for config in CONFIGS:
        groups = induce(evidence, config).groups()
        yield config, [{evidence.words[word] for word in group} for group in groups]

"""The substitutability columns of the filtering paper's tables 2 and 3, over its settings."""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, TypeVar

import numpy as np

from kb_analytics.clusters.config import MAX_K, ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.induction import choose, fixed_k, partitions_for
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.subgraph import Subgraph, pull
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.evaluation.metrics.clustering import Groups, Score, score
from kb_analytics.papers.wordnet_plus import wordnet_plus
from kb_analytics.snapshot.results import SenseCluster
from kb_cypher import Graph

T = TypeVar("T")

FREQUENT = 10  # sentences that a CoInCo target needs
DEVELOPMENT_SHARE = 0.6
THRESHOLDS = (1.5, 2.0, 2.31, 2.54, 3.0)
RULES = ("synsets", "nmi", "auto")
GRID = [
    ClusterConfig("blend"),
    *(ClusterConfig("paraphrases", pp_mask=mask) for mask in (True, False)),
    *(
        ClusterConfig("cocluster", pp_mask=pp, ps_mask=ps, ss_mask=ss)
        for pp, ps, ss in product((True, False), repeat=3)
    ),
]

System = ClusterConfig | str  # an inventory to make, or the name of one in the graph


class TargetCase(NamedTuple):
    """A target's sentences, each as the word ids of its substitutes."""

    target: str
    dev: Groups  # choose among settings
    test: Groups
    tuning: Groups  # choose k by NMI


class MeanScores(NamedTuple):
    """Means over the targets. `dev` is None where there was no development data."""

    system: System
    dev: Score | None
    test: Score


Scores = dict[tuple[System, str], list[Score]]  # by system, and "dev" or "test"


def split_sentences(sentences: Sequence[T], target: str) -> tuple[list[T], list[T]]:
    """A target's sentences divided at random, 60% for development and 40% for the test.

    The split never moves, so that what was tuned on one part is never tested on it.
    """
    shuffled = random.Random(f"0 {target}").sample(sentences, len(sentences))
    cut = round(DEVELOPMENT_SHARE * len(shuffled))
    return shuffled[:cut], shuffled[cut:]


@dataclass(frozen=True)
class GridSearch:
    """The job that scores every system on some targets. One with no clusters scores 0."""

    graph: Graph
    vectors: Vectors
    encoded: WordSenses
    thresholds: Sequence[float | None]
    inventories: Mapping[str, Mapping[str, Sequence[SenseCluster]]]  # by name, then target
    seed: int

    def __call__(self, cases: Sequence[TargetCase]) -> Scores:
        targets = [case.target for case in cases]
        ready: dict[System, Mapping[str, Groups]] = {
            ClusterConfig("wordnet-plus", "synsets"): words_by_target(
                wordnet_plus(self.graph, targets)
            )
        }
        for name, stored in self.inventories.items():
            ready[name] = words_by_target(
                one for target in targets for one in stored.get(target, ())
            )

        subgraphs = pull(self.graph, self.encoded.snapshot, targets)
        meanings = Meanings(self.vectors, subgraphs, self.encoded)
        scores: Scores = defaultdict(list)
        for case, subgraph in zip(cases, subgraphs, strict=True):
            systems = {system: groups.get(case.target, []) for system, groups in ready.items()}
            systems.update(self._grid(subgraph, meanings, case.tuning))
            for (system, groups), part in product(systems.items(), ("dev", "test")):
                if sentences := getattr(case, part):
                    scores[system, part].append(score("nmi", groups, sentences, self.seed))
        return dict(scores)

    def _grid(
        self, subgraph: Subgraph, meanings: Meanings, gold: Groups
    ) -> Iterator[tuple[ClusterConfig, Groups]]:
        for threshold in self.thresholds:
            evidence = ClusterEvidence(subgraph.above(threshold), meanings)
            if threshold is None:
                yield from _by_each_rule(evidence, ClusterConfig("ppdbclus"), ["silhouette"], gold)
            for config in GRID:
                yield from _by_each_rule(
                    evidence, replace(config, min_score=threshold), RULES, gold
                )


def _by_each_rule(
    evidence: ClusterEvidence, config: ClusterConfig, rules: Sequence[str], gold: Groups
) -> Iterator[tuple[ClusterConfig, Groups]]:
    """One eigendecomposition serves every rule, unless a word has more synsets than MAX_K."""
    every_k = partitions_for(evidence, config, None)
    for rule in rules:
        partitions, ruled = every_k, replace(config, k=rule)
        if k := fixed_k(evidence, rule, gold):
            partitions = every_k[:k][-1:] if k <= MAX_K else partitions_for(evidence, config, k)
        groups = choose(evidence, partitions, ruled, gold).groups()
        yield ruled, [{evidence.words[word] for word in group} for group in groups]


def words_by_target(clusters: Iterable[SenseCluster]) -> dict[str, list[dict[str, float]]]:
    groups = defaultdict(list)
    for cluster in clusters:
        groups[cluster.target].append(cluster.words)
    return groups


def figures(parts: Iterable[Scores]) -> list[MeanScores]:
    """The mean of each system's scores over the targets of all shards."""
    scores: Scores = defaultdict(list)
    for part in parts:
        for key, values in part.items():
            scores[key] += values
    return [
        MeanScores(
            system, mean(scores[system, "dev"]) if (system, "dev") in scores else None, mean(values)
        )
        for (system, part), values in scores.items()
        if part == "test"
    ]


def mean(scores: Sequence[Score]) -> Score:
    return Score(*np.mean(scores, axis=0).tolist())

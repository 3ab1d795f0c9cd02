"""Building an inventory a shard of targets at a time."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.induction import Grouping, gather, induce
from kb_analytics.clusters.inventory import replace_clusters
from kb_analytics.clusters.meanings import Meanings, portable
from kb_analytics.clusters.naming import describe, describe_all
from kb_analytics.clusters.subgraph import pull
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.evaluation.metrics.clustering import Groups
from kb_analytics.papers.wordnet_plus import wordnet_plus
from kb_analytics.shards import run_shards
from kb_analytics.snapshot.results import SenseCluster
from kb_analytics.sparse import batches
from kb_cypher import Graph, Progress
from kb_cypher.runs import Run

SHARD_SIZE = 5_000  # targets and their paraphrases


@dataclass(frozen=True)
class Clusterer:
    """The job that each worker runs. `gold` has development sentences' substitutes by target."""

    graph: Graph
    config: ClusterConfig
    vectors: Vectors
    gold: Mapping[str, Groups]
    encoded: WordSenses | None

    def __call__(self, targets: Sequence[str]) -> list[SenseCluster]:
        if self.config.method == "wordnet-plus":
            return wordnet_plus(self.graph, targets)
        solutions = self.solve(targets)
        return [cluster for solution in solutions for cluster in describe_all(*solution)]

    def solve(self, targets: Sequence[str]) -> Iterator[tuple[ClusterEvidence, Grouping]]:
        """The groups of each target that has paraphrases."""
        assert self.encoded  # which only `wordnet-plus` does without
        config, snapshot = self.config, self.encoded.snapshot
        subgraphs = pull(self.graph, snapshot, targets, config.min_score, junk=config.junk)
        meanings = Meanings(self.vectors, subgraphs, self.encoded)
        for subgraph in subgraphs:
            if subgraph.weights:
                evidence = gather(subgraph, meanings, self.config)
                yield evidence, induce(evidence, self.config, self.gold.get(subgraph.target, ()))


def build(
    job: Clusterer,
    run: Run,
    sizes: Mapping[str, int],
    progress: Progress,
    *,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Cluster the targets in `sizes` and write them, leaving out the shards that the run has."""
    shards = shards_of(sizes)
    waiting = {number: shard for number, shard in shards.items() if number not in run.finished}
    if run.finished:
        logging.getLogger("kb").info("Going on from %d finished shards.", len(run.finished))
    done = len(sizes) - sum(map(len, waiting.values()))
    progress("Clustering", done, len(sizes))
    if job.encoded and (len(waiting) > 1 or workers or scheduler):
        job = replace(job, vectors=portable(job.vectors, job.encoded.snapshot))
    for number, clusters in run_shards(job, waiting, workers=workers, scheduler=scheduler):
        with run.shard(number) as transaction:
            replace_clusters(transaction, run.name, shards[number], clusters)
        done += len(shards[number])
        progress("Clustering", done, len(sizes))


def describe_published(
    graph: Graph,
    inventory: Mapping[str, Groups],
    vectors: Vectors,
    encoded: WordSenses,
) -> list[SenseCluster]:
    """Name, weigh and align clusters that someone else made, given as word ids by target."""
    subgraphs = [
        subgraph.with_words(sorted(set().union(*inventory[subgraph.target])))
        for subgraph in pull(graph, encoded.snapshot, list(inventory), junk=True)
    ]
    meanings, clusters = Meanings(vectors, subgraphs, encoded), []
    for subgraph in subgraphs:
        evidence = ClusterEvidence(subgraph, meanings)
        position = {word: at for at, word in enumerate(evidence.words)}
        for group in inventory[subgraph.target]:
            clusters.append(describe(evidence, np.array(sorted(map(position.__getitem__, group)))))
    return clusters


def shards_of(sizes: Mapping[str, int]) -> dict[int, list[str]]:
    """Targets in order of id, cut so that shards are about equal in work and memory."""
    targets = sorted(sizes)
    costs = np.array([1 + sizes[target] for target in targets], int)
    return dict(enumerate(targets[some] for some in batches(costs, SHARD_SIZE)))

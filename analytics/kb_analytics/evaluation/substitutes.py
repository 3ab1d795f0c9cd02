"""Three experiments: pooled candidates, the filtering paper's, and SWORDS with our own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kb_analytics.evaluation.bootstrap import interval
from kb_analytics.evaluation.metrics.clustering import substitutability
from kb_analytics.evaluation.metrics.ranking import (
    SWORDS_LEVELS,
    gap,
    gaps,
    swords_counts,
    swords_f,
)
from kb_analytics.papers.sense_filter import cluster_table, filtered, shuffled
from kb_analytics.snapshot.results import SenseCluster
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.rankers import Ranker
from kb_analytics.substitutes.substituter import Substituter


class SentenceGold(NamedTuple):
    """One sentence's gold: by lemma, and as published, beside the published pool."""

    gold: Mapping[str, float]
    published: Mapping[str, float]
    pool: Mapping[str, str]  # from each candidate as published to its lemma


class Setting(NamedTuple):
    candidates: str
    ranker: str
    inventory: str | None = None
    filter: str | None = None
    measure: str = "gap"


class Estimate(NamedTuple):
    score: float
    low: float
    high: float
    sentences: int


class RankingExperiment:
    """Scores that gather sentence by sentence."""

    def __init__(self, substituter: Substituter, rankers: Mapping[str, Ranker], seed: int) -> None:
        self.substituter, self.rankers = substituter, rankers
        self.random = np.random.default_rng(seed)
        self.rows: dict[Setting, dict[str, list]] = defaultdict(lambda: defaultdict(list))
        self.answers: dict[str, list[set[str]]] = defaultdict(list)  # by target, for NMI

    def pooled(self, target: Target, case: SentenceGold) -> None:
        """GAP over all that people gave for the target in any sentence, as systems publish it."""
        if not case.published:
            return
        pool, lemmas = list(case.pool), list(case.pool.values())
        for name, ranker in self.rankers.items():
            choices = self.substituter.answer(target, ranker, lemmas).choices
            ranking = [pool[choice.number] for choice in choices]
            self._add(Setting("pooled", name), target, gap(ranking, case.published))

    def own(self, target: Target, case: SentenceGold) -> None:
        """SWORDS' F@10 of what `kb substitute` offers."""
        for name, ranker in self.rankers.items():
            ranking = [c.lemma for c in self.substituter.answer(target, ranker, None).choices]
            for level in SWORDS_LEVELS:
                counts = swords_counts(ranking, case.gold, level)
                self._add(Setting("own", name, measure=f"f_{level}"), target, counts)

    def paraphrases(
        self,
        target: Target,
        case: SentenceGold,
        inventories: Mapping[str, Mapping[str, Sequence[SenseCluster]]],
        floor: float,
    ) -> None:
        """GAP over the target's paraphrases, with and without each inventory's sense filter.

        As in the paper, a paraphrase that nobody gave has `floor` as its gold weight, and a
        sentence counts only if somebody gave one.
        """
        word, lemmas = target.token.word, sorted(target.entry.paraphrases)
        if case.gold.keys().isdisjoint(lemmas):
            return
        self.answers[word].append(set(case.gold))
        gold = np.array([case.gold.get(lemma, floor) for lemma in lemmas])
        judges = {"oracle": gold, "chosen": self.substituter.default(target, lemmas, drawn=False)}
        tables = {}
        for inventory, clusters in inventories.items():
            table = cluster_table(lemmas, clusters.get(word, []))
            tables[inventory] = {"": table, ", shuffled": shuffled(table, self.random)}

        for name, ranker in self.rankers.items():
            scores = ranker(target, lemmas, False)
            self._add(Setting("paraphrases", name), target, gaps(scores, gold))
            for inventory, versions in tables.items():
                for judge, opinion in judges.items():
                    for version, table in versions.items():
                        setting = Setting("paraphrases", name, inventory, judge + version)
                        value = gaps(filtered(scores, table, opinion), gold)
                        self._add(setting, target, value)

    def _add(self, setting: Setting, target: Target, value: object) -> None:
        self.rows[setting][target.token.word].append(value)

    def figures(self) -> Iterator[tuple[Setting, Estimate]]:
        for setting, by_target in self.rows.items():
            rows = np.array([row for found in by_target.values() for row in found])
            targets = [target for target, found in by_target.items() for _ in found]
            statistic = np.mean if setting.measure == "gap" else swords_f
            bounds = interval(rows, statistic, targets)
            yield setting, Estimate(float(statistic(rows)), *bounds, len(rows))

    def correlations(
        self, inventories: Mapping[str, Mapping[str, Sequence[SenseCluster]]]
    ) -> Iterator[tuple[Setting, Estimate]]:
        """Pearson's r, over targets, of an inventory's NMI and its GAP with the oracle."""
        for setting, by_target in self.rows.items():
            if setting.inventory and setting.filter == "oracle":
                clusters = inventories[setting.inventory]
                targets = [target for target in by_target if target in clusters]
                rows = np.array(
                    [(self._nmi(t, clusters[t]), np.mean(by_target[t])) for t in targets]
                )
                if len(rows) > 2 and rows.std(axis=0).all():
                    sentences = sum(len(by_target[target]) for target in targets)
                    figure = Estimate(_pearson(rows), *interval(rows, _pearson, targets), sentences)
                    yield setting._replace(measure="nmi_correlation"), figure

    def _nmi(self, target: str, clusters: Iterable[SenseCluster]) -> float:
        return substitutability([cluster.lemmas for cluster in clusters], self.answers[target])


def _pearson(rows: Floats) -> float:
    return float(np.corrcoef(rows.T).flat[1]) if rows.std(axis=0).all() else 0.0

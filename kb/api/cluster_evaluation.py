"""Scoring sense inventories against gold data."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from statistics import fmean

from more_itertools import chunked

from kb.api.clusters import paraphrase_senses
from kb.api.inventories import require_inventory
from kb.api.published_clusters import fold_inventory
from kb.api.senses import sense_model
from kb.api.sources import check_scores, word_vectors
from kb.errors import InputError
from kb.gold.by_target import coinco_cases, semeval_cases
from kb.results.clustering import ClusterScore
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.clusters.meanings import portable
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.evaluation.agreement import agreement
from kb_analytics.papers.substitutability import (
    THRESHOLDS,
    GridSearch,
    MeanScores,
    TargetCase,
    figures,
    mean,
)
from kb_analytics.shards import run_shards
from kb_loaders.clusters import read_inventory

SHARD = 25  # targets


def evaluate_clusters(
    session: Session,
    *,
    coinco: Location | None = None,
    semeval: Location | None = None,
    gold: Location | None = None,
    inventories: Sequence[str] = (),
    min_scores: Sequence[float] | None = None,
    grid: bool = False,
    vectors: str = "default",
    seed: int = 0,
    workers: int | None = None,
) -> Table[ClusterScore]:
    """Score each clustering method against gold data. Nothing is written.

    Args:
        coinco: CoInCo's file or folder, for NMI over the paper's grid.
        semeval: SemEval-2007's, likewise.
        gold: A file of clusters, for paired F-score and V-measure.
        inventories: Stored inventories to score too.
        min_scores: The thresholds to try besides none; by default the paper's.
        grid: Return every setting, not the best on development data and the mean.
        vectors: The set of word vectors.
        seed: For the shuffled control.
        workers: The local cores to use; by default as many as pay off.

    Raises:
        InputError: No gold data is named, or it cannot be read.
    """
    if not (coinco or semeval or gold):
        raise InputError("Name the gold data with --coinco, --semeval or --gold.")
    if seed < 0:
        raise InputError("A seed is 0 or more.")
    session.require_wordnet()
    for name in inventories:
        require_inventory(session, name)
    data = {"coinco": coinco_cases(absolute(coinco))} if coinco else {}
    if semeval:
        tuning = {case.target: case.dev for case in data.get("coinco", [])}
        data["semeval"] = semeval_cases(absolute(semeval), tuning)
    rows = list(_agreement(session, gold, inventories, vectors, seed)) if gold else []

    if data:
        space = portable(word_vectors(session, vectors), session.snapshot)
        targets = [case.target for some in data.values() for case in some]
        encoded = paraphrase_senses(session, targets)
        stored = {name: session.overlay.inventory(name, targets) for name in inventories}
        thresholds = [None, *_thresholds(session, min_scores)]
        trial = GridSearch(session.graph, space, encoded, thresholds, stored, seed)
        for name, cases in data.items():
            found = [_row(name, "nmi", figure) for figure in _run(session, trial, cases, workers)]
            rows += found if grid else _summary(found)
    return Table(rows)


def _thresholds(session: Session, given: Sequence[float] | None) -> Sequence[float]:
    if given is None and not session.graph.one("core/scores")["scored"]:
        logging.getLogger("kb").info("No paraphrase has a score, so no threshold is tried.")
        return []
    if thresholds := THRESHOLDS if given is None else list(dict.fromkeys(given)):
        check_scores(session)
    return thresholds


def _run(
    session: Session, trial: GridSearch, cases: Sequence[TargetCase], workers: int | None
) -> list[MeanScores]:
    shards = dict(enumerate(chunked(cases, SHARD)))
    scores = {}
    for number, found in run_shards(trial, shards, workers=workers):
        scores[number] = found
        session.progress(f"Scoring {len(cases)} targets", len(scores), len(shards))
    return figures(scores[number] for number in shards)


def _agreement(
    session: Session, path: Location, inventories: Sequence[str], vectors: str, seed: int
) -> Iterator[ClusterScore]:
    """Scores against gold clusters. Every other target, in order of id, is development data."""
    gold = read_inventory(absolute(path))
    space, targets = word_vectors(session, vectors), sorted(gold)
    ids = fold_inventory(session, gold)
    encoded = WordSenses.of(sense_model(session), set(gold).union(*map(dict.values, ids.values())))
    stored = {name: session.overlay.inventory(name, gold) for name in inventories}
    scores = agreement(session.graph, gold, ids, space, encoded, stored, seed)
    for data, part in (("gold", targets), ("gold, held out", targets[1::2])):
        for (system, measure), by_target in scores.items() if part else ():
            dev, test = (mean([by_target[t] for t in some]) for some in (targets[::2], part))
            yield _row(data, measure, MeanScores(system, dev, test))


def _row(data: str, measure: str, figure: MeanScores) -> ClusterScore:
    system, dev, (value, shuffled, coverage, scorable) = figure
    if isinstance(system, str):
        name, k, min_score, masks = system, None, None, None
    else:
        name, k, min_score = system.method, str(system.k), system.min_score
        masks = " ".join(system.masks) or None
    scores = value, shuffled, coverage, scorable, dev.value if dev else None
    return ClusterScore(data, measure, name, k, min_score, masks, *scores)


def _summary(rows: Sequence[ClusterScore]) -> list[ClusterScore]:
    """The rows of the paper's tables. Of settings that tie, or with no dev data, the first wins."""

    def kind(row: ClusterScore) -> tuple[str, str]:
        return row.k or "", row.system

    summary = []
    for _, same_k in groupby(sorted(rows, key=kind), lambda row: row.k):
        settings = list(same_k)
        for _, same_method in groupby(settings, kind):
            summary.append(max(same_method, key=lambda row: row.dev or 0))
        if papers := [row for row in settings if row.system in ("paraphrases", "cocluster")]:
            summary.append(
                replace(
                    papers[0],
                    system="mean of the grid",
                    masks=None,
                    score=fmean(row.score for row in papers),
                    shuffled=fmean(row.shuffled for row in papers),
                    coverage=fmean(row.coverage for row in papers),
                    scorable=fmean(row.scorable for row in papers),
                    dev=None,
                )
            )
    return summary

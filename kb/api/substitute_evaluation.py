"""Measuring rankers and sense filters against gold substitutes."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from kb.api import ranking
from kb.api.inventories import require_inventory
from kb.api.ranking import ModelOptions, RankerOptions, check_rankers, named_ranker
from kb.defaults import FLOOR
from kb.errors import InputError
from kb.gold.by_sentence import cases, held_out_part, sampled
from kb.options import listing
from kb.results.substituting import SubstituteScore
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.evaluation.substitutes import RankingExperiment
from kb_loaders.english.spelling import normalise
from kb_loaders.gold.datasets import read_gold

log = logging.getLogger("kb")

FITTED = (
    "Our rankers and choice of sense were fitted on SemEval's trial set and on the dev sets of "
    "CoInCo and SWORDS, so figures on those sentences flatter them."
)


@listing(ModelOptions)
def evaluate_substitutes(
    session: Session,
    gold: Location,
    *,
    rankers: Sequence[str] = (),
    candidates: str | None = None,
    inventories: Sequence[str] = (),
    held_out: bool = False,
    floor: float = FLOOR,
    sample: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Table[SubstituteScore]:
    """Score rankers and sense filters against gold substitutes. Nothing is written.

    Args:
        gold: A file or folder of SemEval-2007, CoInCo or SWORDS.
        rankers: By default `addcos` and `default`.
        candidates: Run only this experiment: `pooled`, `paraphrases`, or for SWORDS `own`.
        inventories: Those whose sense filter is scored on `paraphrases`; by default all.
        held_out: Only the paper's 40% of the sentences of frequent targets.
        floor: The gold weight of a paraphrase that nobody gave.
        sample: Only so many sentences, at random.
        seed: For the sample and the shuffled control.
        {options}

    Raises:
        InputError: The gold cannot be read, or the options do not go together.
    """
    config = RankerOptions(**options)
    names = list(rankers) or [
        "addcos",
        *(["synvsm"] if config.corpus else []),
        "default",
    ]
    check_rankers(names, config)
    if not 0 <= floor < 1 or seed < 0 or (sample is not None and sample < 1):
        raise InputError("Give a floor from 0 to under 1, a seed from 0 and a sample from 1.")
    data = read_gold(absolute(gold))
    experiments = ["own"] if data.judged else ["pooled", "paraphrases"]
    if candidates not in (None, *experiments):
        raise InputError(f"For {gold} the candidates are {' or '.join(experiments)}.")
    experiments = [candidates] if candidates else experiments
    instances = held_out_part(data.instances) if held_out else data.instances
    if not instances:
        raise InputError(f"No target in {gold} has sentences enough to hold some out.")
    data = replace(data, instances=sampled(instances, sample, seed))

    substituter = ranking.substituter(session, config)
    for name in inventories:
        require_inventory(session, name)
    targets = {normalise(instance.target) for instance in data.instances}
    filters = (inventories or session.overlay.inventories) if "paraphrases" in experiments else []
    clusters = {name: session.overlay.inventory(name, targets) for name in filters}
    chosen = {name: named_ranker(session, name, substituter, config) for name in names}

    log.info(FITTED)
    trial = RankingExperiment(substituter, chosen, seed)
    for target, case in cases(data, substituter, session.progress):
        if "own" in experiments:
            trial.own(target, case)
        if "pooled" in experiments:
            trial.pooled(target, case)
        if "paraphrases" in experiments:
            trial.paraphrases(target, case, clusters, floor)
    figures = *trial.figures(), *trial.correlations(clusters)
    return Table(SubstituteScore(*setting, *figure) for setting, figure in figures)

"""python -m train.rankers TRIAL COINCO SWORDS: fit the weights in models/rankers.json.

The three are development sets: SemEval's trial, and the two dev files. It works on the knowledge
base in KB_HOME, which should hold the default data, the thesaurus and predictions.
"""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

import kb
from kb.api import ranking
from kb.gold.by_sentence import cases, sampled
from kb_analytics.evaluation.metrics.ranking import ranked
from kb_analytics.models import FOLDER, shipped
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL
from kb_analytics.substitutes.rankers import LinearRanker, load_networks, with_networks
from kb_analytics.substitutes.substituter import Substituter
from kb_analytics.substitutes.weights import Features, Weights, weighted
from kb_cypher import silent
from kb_loaders.gold.datasets import Dataset, read_gold
from train.listnet import fit

# How many of CoInCo's sentences fit each ranker's weights for given candidates.
SENTENCES = {"default": 3_000, "encoder": 500}
TRIAL_WEIGHT = 3  # SemEval's few sentences count more: their targets were chosen as ambiguous
# People forgive a word of another sense more readily than users would. So a word of other senses
# is offered in proportion to their probability.
AGREEMENT = {"sense.unlikely": 1.0}


class RankingExample(NamedTuple):
    target: str
    candidates: Sequence[str]
    features: Features
    gold: dict[str, float]
    drawn: bool

    def as_list(self) -> tuple[Features, np.ndarray]:
        return self.features, np.array([self.gold.get(word, 0) for word in self.candidates])

    def ranked(self, model: Weights) -> list[str]:
        return ranked(self.candidates, weighted(self.features, model))


def examples(
    substituter: Substituter, data: Dataset, ranker: LinearRanker, *, drawn: bool
) -> list[RankingExample]:
    """Pooled candidates, or those of our own that reach the ranker's last stage."""
    found, (*earlier, last) = [], ranker.stages
    for target, case in cases(data, substituter, silent):
        candidates, lemmas, gold = list(case.pool), list(case.pool.values()), case.published
        if drawn:
            lemmas, gold = substituter.drawn(target), case.gold
            if earlier and lemmas:
                shares = LinearRanker(earlier, ranker.weights)(target, lemmas, True)
                lemmas = [lemmas[n] for n in np.argsort(-shares, kind="stable")[: last.shortlist]]
            candidates = lemmas
        if lemmas and (gold or data.judged):
            features = ranker.features(target, lemmas)
            found.append(RankingExample(target.token.word, candidates, features, dict(gold), drawn))
    return found


def fitted(examples: Sequence[RankingExample], without: Sequence[str] = ()) -> Weights:
    names = [name for name in examples[0].features if not name.startswith(tuple(without))]
    fixed = AGREEMENT if examples[0].drawn and AGREEMENT.keys() <= set(names) else None
    return fit([example.as_list() for example in examples], names, fixed=fixed)


def half_without_thesaurus(examples: Sequence[RankingExample]) -> list[RankingExample]:
    """So that one set of weights serves a home with a thesaurus, and one without."""
    chance, found = random.Random(0), []
    for example in examples:
        kept = chance.random() < 0.5
        features = {n: x * (kept or "thesaurus." not in n) for n, x in example.features.items()}
        found.append(example._replace(features=features))
    return found


@dataclass(frozen=True)
class Development:
    """SWORDS is made of CoInCo's sentences, so no model meets both."""

    trial: Dataset
    coinco: Dataset
    swords: Dataset

    def given(self, substituter: Substituter, ranker: LinearRanker) -> list[RankingExample]:
        some = sampled(self.coinco.instances, SENTENCES[ranker.stages[-1].name], 0)
        trial, coinco = (
            examples(substituter, data, ranker, drawn=False)
            for data in (self.trial, replace(self.coinco, instances=some))
        )
        return TRIAL_WEIGHT * trial + coinco

    def drawn(self, substituter: Substituter, ranker: LinearRanker) -> list[list[RankingExample]]:
        """SWORDS, and the trial set, without which a ranker would learn to neglect the context."""
        return [
            examples(substituter, data, ranker, drawn=True) for data in (self.swords, self.trial)
        ]


@click.command()
@click.argument("paths", nargs=3, type=Path, metavar="TRIAL COINCO SWORDS")
@click.option("--encoder/--no-encoder", default=True, help="Fit the encoder ranker too.")
def main(paths: Sequence[Path], encoder: bool) -> None:
    """Fit every set of weights, a stage at a time, as each chooses the next one's candidates."""
    data = Development(*map(read_gold, paths))
    weights: dict[str, Weights] = {}

    def fit_last_stage(substituter: Substituter, ranker: LinearRanker) -> None:
        name = ranker.stages[-1].name
        drawn = [*chain(*data.drawn(substituter, ranker))]
        weights[f"{name}.drawn"] = fitted(half_without_thesaurus(drawn))
        if name in SENTENCES:
            given = data.given(substituter, ranker)
            weights[f"{name}.given"] = fitted(half_without_thesaurus(given))

    with kb.open() as db:
        weights |= shipped(db.store, "rankers")
        substituter = ranking.substituter(db, ranking.RankerOptions())
        stages = substituter.default.stages
        for count in range(1, len(stages) + 1):
            fit_last_stage(substituter, LinearRanker(stages[:count], weights))
        if encoder:
            networks = load_networks(ENCODER, LANGUAGE_MODEL)
            fit_last_stage(substituter, with_networks(LinearRanker(stages, weights), networks))
    (FOLDER / "rankers.json").write_text(json.dumps(weights, indent=1, sort_keys=True) + "\n")


if __name__ == "__main__":
    main()

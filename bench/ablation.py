"""python -m bench.ablation: what each group of features adds to a substitution ranker.

It works on the knowledge base in KB_HOME, as `train.rankers` does, and fits on the same sets.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from sklearn.model_selection import GroupKFold

import kb
from kb.api import senses, sources, word_lists
from kb.gold.by_sentence import sampled
from kb_analytics.evaluation.bootstrap import interval
from kb_analytics.evaluation.metrics.ranking import (
    SWORDS_LEVELS,
    gap,
    swords_counts,
    swords_f,
)
from kb_analytics.substitutes.assembly import assemble
from kb_analytics.substitutes.config import ENCODER, LANGUAGE_MODEL
from kb_analytics.substitutes.rankers import load_networks, with_networks
from kb_loaders.gold.datasets import read_gold
from train.rankers import Development, RankingExample, examples, fitted

BY_SENSE = (
    *("sense.", "thesaurus.sense", "strict.sense", "strict.synset"),
    *("encoded.sense", "encoded.same_", "encoded.own_"),
)
ABLATIONS = {
    "the thesaurus's features": ("thesaurus.",),
    "the strict synonyms' features": ("strict.",),
    "senses": BY_SENSE,
    "the context's words": ("context.",),
    "the networks": ("encoded.", "encoder.", "gap."),
}


@click.command()
@click.argument("paths", nargs=3, type=Path, metavar="TRIAL COINCO SWORDS")
@click.argument("tests", nargs=-1, type=Path)
@click.option("--encoder", is_flag=True, help="Ablate the encoder ranker, not the default.")
@click.option("--thesaurus/--no-thesaurus", default=True)
@click.option("--sample", type=int, help="Only so many sentences of each test set.")
def main(
    paths: Sequence[Path], tests: Sequence[Path], encoder: bool, thesaurus: bool, sample: int | None
) -> None:
    """Fit again without each part, and print what is lost, with paired 95% intervals.

    The TESTS get pooled GAP. SWORDS gets F@10 by five-fold cross-validation over its targets.
    """
    development, settings = Development(*map(read_gold, paths)), {"everything": ()} | ABLATIONS
    with kb.open() as db:
        lists = word_lists.thesaurus(db) if thesaurus else None
        substituter = assemble(senses.reader(db), sources.word_vectors(db), lists, "default")
        ranker = substituter.default
        if encoder:
            ranker = with_networks(ranker, load_networks(ENCODER, LANGUAGE_MODEL))

        swords, trial = development.drawn(substituter, ranker)
        rankings = {name: cross_validated(swords, trial, part) for name, part in settings.items()}
        for level in SWORDS_LEVELS:
            rows = {
                name: np.array(
                    [swords_counts(found[n], e.gold, level) for n, e in enumerate(swords)]
                )
                for name, found in rankings.items()
            }
            report(f"SWORDS, F@10 {level}", rows, swords_f, swords)

        given = development.given(substituter, ranker) if tests else []
        models = {name: fitted(given, without) for name, without in settings.items() if tests}
        models["the weights for given candidates"] = fitted(swords + trial)
        for path in tests:
            data = read_gold(path)
            data = replace(data, instances=sampled(data.instances, sample, 0))
            tested = examples(substituter, data, ranker, drawn=False)
            rows = {
                name: np.array([gap(e.ranked(model), e.gold) for e in tested])
                for name, model in models.items()
            }
            report(f"{path.name}, GAP", rows, np.mean, tested)


def cross_validated(
    examples: Sequence[RankingExample], always: list[RankingExample], without: Sequence[str]
) -> dict[int, list[str]]:
    rankings: dict[int, list[str]] = {}
    for train, test in GroupKFold(5).split(examples, groups=[e.target for e in examples]):
        model = fitted([examples[number] for number in train] + always, without)
        rankings |= {number: examples[number].ranked(model) for number in test}
    return rankings


def report(
    title: str,
    rows: dict[str, np.ndarray],
    statistic: Callable[[np.ndarray], float],
    examples: Sequence[RankingExample],
) -> None:
    def change(pairs: np.ndarray) -> float:
        return statistic(pairs[:, 1]) - statistic(pairs[:, 0])

    whole = rows.pop("everything")
    click.echo(f"{title}, {len(examples)} sentences: {statistic(whole):.3f}")
    for name, found in rows.items():
        pairs = np.stack([whole, found], axis=1)
        low, high = interval(pairs, change, [example.target for example in examples])
        click.echo(f"  without {name}: {change(pairs):+.3f} ({low:+.3f} to {high:+.3f})")


if __name__ == "__main__":
    main()

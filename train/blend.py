"""python -m train.blend CROWD COINCO: fit the weights in models/blend.json.

It works on the knowledge base in KB_HOME, which should hold the default data. It reads every other
target of CROWD and CoInCo's development sentences, which `kb evaluate clusters` does not hold out.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

import kb
from kb.api.published_clusters import fold_inventory
from kb.api.senses import sense_model
from kb.api.sources import word_vectors
from kb.gold.by_target import coinco_cases
from kb_analytics.clusters.config import ClusterConfig
from kb_analytics.clusters.evidence import ClusterEvidence
from kb_analytics.clusters.induction import induce
from kb_analytics.clusters.meanings import Meanings
from kb_analytics.clusters.subgraph import Subgraph, pull
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.evaluation.metrics.clustering import Groups, score
from kb_analytics.models import FOLDER
from kb_analytics.sparse import membership
from kb_loaders.clusters import read_inventory

# The total weight of each set's pairs. To share a sentence says less than to share a cluster.
CROWD_WEIGHT, COINCO_WEIGHT = 4000, 1000
DAMPING = 0.7  # each of a target's n pairs weighs n ** -DAMPING, so that large ones do not rule
RAISES = np.arange(0, 1, 0.1).tolist()  # of the regression's intercept, which splits too finely


class TargetExample(NamedTuple):
    evidence: ClusterEvidence
    gold: Groups
    ids: Mapping[str, str]  # of the gold's words, which may be inflected


@click.command()
@click.argument("crowd", type=click.Path(exists=True, path_type=Path))
@click.argument("coinco", type=click.Path(exists=True, path_type=Path))
def main(crowd: Path, coinco: Path) -> None:
    with kb.open() as db:
        blend = best_blend(list(from_crowd(db, crowd)), list(from_coinco(db, coinco)))
    (FOLDER / "blend.json").write_text(json.dumps(blend, indent=1) + "\n")


def best_blend(
    clustered: Sequence[TargetExample], substituted: Sequence[TargetExample]
) -> dict[str, float]:
    """Fit the weights, then raise the bias to where F-score and V-measure add up to most."""
    weights, intercept = fit(clustered, substituted)
    blends = [weights | {"bias": round(intercept + step, 2)} for step in RAISES]
    best = max(blends, key=lambda blend: sum(agreement(clustered, blend)))
    click.echo("On the fitted targets: F {:.3f}, V {:.3f}".format(*agreement(clustered, best)))
    return best


def meanings_of(db: kb.KnowledgeBase, subgraphs: Sequence[Subgraph]) -> Meanings:
    words = (word for subgraph in subgraphs for word in (subgraph.target, *subgraph.weights))
    return Meanings(word_vectors(db), subgraphs, WordSenses.of(sense_model(db), words))


def from_crowd(db: kb.KnowledgeBase, path: Path) -> Iterator[TargetExample]:
    gold = read_inventory(path)
    ids = fold_inventory(db, gold)
    subgraphs = [
        subgraph.with_words(sorted(set(ids[subgraph.target].values())))
        for subgraph in pull(db.graph, db.snapshot, sorted(gold)[::2], junk=True)
    ]
    meanings = meanings_of(db, subgraphs)
    for subgraph in subgraphs:
        yield TargetExample(
            ClusterEvidence(subgraph, meanings), gold[subgraph.target], ids[subgraph.target]
        )


def from_coinco(db: kb.KnowledgeBase, path: Path) -> Iterator[TargetExample]:
    cases = coinco_cases(path)
    subgraphs = pull(db.graph, db.snapshot, [case.target for case in cases])
    meanings = meanings_of(db, subgraphs)
    for case, subgraph in zip(cases, subgraphs, strict=True):
        given = set().union(*case.dev)
        ids = {word: word for word in subgraph.weights if word in given}
        if len(ids) > 2:
            gold = [ids.keys() & sentence for sentence in case.dev]
            yield TargetExample(ClusterEvidence(subgraph.with_words(ids), meanings), gold, ids)


def fit(
    crowd: Sequence[TargetExample], coinco: Sequence[TargetExample]
) -> tuple[dict[str, float], float]:
    """A logistic regression on whether two words share a group, rounded to tenths."""
    both = pairs(crowd, CROWD_WEIGHT), pairs(coinco, COINCO_WEIGHT)
    features, together, weights = map(np.concatenate, zip(*both, strict=True))
    is_coinco = np.arange(len(features)) >= len(both[0][0])  # gives it an intercept of its own
    model = LogisticRegression(C=3).fit(np.column_stack([features, is_coinco]), together, weights)
    blend = dict(
        zip(crowd[0].evidence.features(), model.coef_[0, :-1].round(1).tolist(), strict=True)
    )
    return blend, round(float(model.intercept_[0]), 1)


def pairs(
    examples: Sequence[TargetExample], total: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each pair of a target's words: its features, whether it shares a group, its weight."""
    rows, together, weights = [], [], []
    for evidence, gold, ids in examples:
        members = membership(evidence.core, [{ids[form] for form in group} for group in gold])
        upper, features = np.triu_indices(len(members), 1), evidence.features()
        if count := len(upper[0]):
            rows.append(np.column_stack([feature[upper] for feature in features.values()]))
            together.append((members @ members.T > 0)[upper])
            weights.append(np.full(count, count**-DAMPING))
    weight = np.concatenate(weights)
    return np.vstack(rows), np.concatenate(together), total * weight / weight.sum()


def agreement(examples: Sequence[TargetExample], blend: Mapping[str, float]) -> list[float]:
    f_scores, v_measures = [], []
    for evidence, gold, ids in examples:
        evidence.similarity = evidence.blended(blend)
        label = dict(zip(evidence.words, induce(evidence, ClusterConfig()).words, strict=True))
        groups = [{form for form in ids if label[ids[form]] == n} for n in set(label.values())]
        f_scores.append(score("f_score", groups, gold).value)
        v_measures.append(score("v_measure", groups, gold).value)
    return [fmean(f_scores), fmean(v_measures)]


if __name__ == "__main__":
    main()

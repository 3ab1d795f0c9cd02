"""python -m train.safety: fit the weights in models/safety.npz, from labels/replacements.tsv.

It works on the knowledge base in KB_HOME, which should hold what `train.rankers` needs.
"""

import csv
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold
from sklearn.neural_network import MLPClassifier

import kb
from kb.api import ranking
from kb.defaults import SAFE
from kb_analytics.models import FOLDER
from kb_analytics.sparse import Bools, Floats
from kb_analytics.substitutes.replaceable import replaceable
from kb_analytics.substitutes.safety import SafetyModel, SafetyNetwork
from kb_analytics.substitutes.substituter import Substituter
from kb_analytics.substitutes.weights import Features

LABELS = Path(__file__).parent / "labels" / "replacements.tsv"
THESAURUS = {"": ("thesaurus.",), ".thesaurus": ()}  # what a set of weights does without
UNUSED = ("sense.unlikely",)  # the candidates are all of likely senses
SEEDS, UNITS, EPOCHS = 4, 24, 25


class LabelledWord(NamedTuple):
    sentence: int
    features: Features
    good: list[bool]


@click.command()
def main() -> None:
    weights: dict[str, np.ndarray] = {}
    with kb.open() as db:
        substituter = ranking.substituter(db, ranking.RankerOptions())
        words, stages = list(labelled(substituter)), substituter.default.stages
        for stage, (suffix, without) in product(stages, THESAURUS.items()):
            click.echo(key := f"{stage.name}.safe{suffix}", nl=False)
            later = () if stage is stages[-1] else ("encoded.",)
            network = fitted(words, (*UNUSED, *without, *later))._asdict()
            weights |= {f"{key}:{part}": array for part, array in network.items()}
    np.savez_compressed(FOLDER / "safety.npz", allow_pickle=False, **weights)


def labelled(substituter: Substituter) -> Iterator[LabelledWord]:
    """The labelled replacements that this substituter would weigh."""
    labels: defaultdict[str, dict[tuple[int, str], bool]] = defaultdict(dict)
    with LABELS.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file, dialect="excel-tab"):
            for label in ("good", "bad"):
                lemmas = [lemma for lemma in row[label].split(", ") if lemma]
                labels[row["text"]] |= {(int(row["start"]), w): label == "good" for w in lemmas}
    safety = SafetyModel(substituter, {})
    docs = substituter.reader.read(list(labels))
    for number, (doc, known) in enumerate(zip(docs, labels.values(), strict=True)):
        starts = {start for start, _ in known}
        for token in (token for token in replaceable(doc, []) if token.start in starts):
            target = substituter.target(token)
            if lemmas := [w for w in safety.candidates(target) if (token.start, w) in known]:
                features = safety.of_token(target, lemmas)
                features |= substituter.default.features(target, lemmas)
                yield LabelledWord(number, features, [known[token.start, w] for w in lemmas])


def fitted(words: list[LabelledWord], without: tuple[str, ...]) -> SafetyNetwork:
    names = [name for name in words[0].features if not name.startswith(without)]
    x = np.vstack([np.column_stack([word.features[n] for n in names]) for word in words])
    y = np.concatenate([word.good for word in words])
    chances = np.zeros(len(y))
    for train, test in GroupKFold(4).split(x, y, [w.sentence for w in words for _ in w.good]):
        chances[test] = expit(network(names, x[train], y[train]).log_odds(x[test]))
    kept = chances >= SAFE
    click.echo(
        f": {y.mean():.0%} of {len(y):,} are good. Cross-validated, {y[kept].mean():.0%} of "
        f"{kept.sum():,} kept are, and AUC is {roc_auc_score(y, chances):.3f}."
    )
    return network(names, x, y)


def network(names: list[str], x: Floats, y: Bools) -> SafetyNetwork:
    """The mean of several small networks, as one that takes features as they are."""
    centre, scale = x.mean(axis=0), np.maximum(x.std(axis=0), 0.05)
    members = [MLPClassifier((UNITS,), alpha=0.5, random_state=seed) for seed in range(SEEDS)]
    for member in members * EPOCHS:
        member.partial_fit((x - centre) / scale, y, classes=[False, True])
    hidden = np.hstack([member.coefs_[0] for member in members]) / scale[:, None]
    return SafetyNetwork(
        np.array(names),
        hidden.astype(np.float32),
        np.hstack([member.intercepts_[0] for member in members]) - centre @ hidden,
        np.vstack([member.coefs_[1] for member in members])[:, 0] / SEEDS,
        np.mean([member.intercepts_[1] for member in members], axis=0),
    )


if __name__ == "__main__":
    main()

"""A trained classifier together with its features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.model_selection import KFold

from kb_analytics.attachments import boosted, paper, training
from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bayes import GaussianBayes, select_features
from kb_analytics.attachments.boosted import Boosted
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.config import AttachmentConfig
from kb_analytics.attachments.training import Examples, matrix
from kb_analytics.attachments.witnesses.judge import Judge
from kb_analytics.attachments.witnesses.panel import Panel
from kb_analytics.resources import Resources
from kb_analytics.sparse import Floats, Ints
from kb_analytics.threads import on_one_thread

HELD_OUT = 8  # one word in this many calibrates the trees, and does not train them
TYPICAL = 64


@dataclass(frozen=True)
class Classifier:
    estimator: Judge | Boosted | GaussianBayes
    names: list[str]
    typical: Floats  # some rows of features, for explanations to compare with
    panel: Panel | None = None  # the witnesses, for a `Judge`

    @classmethod
    def hearing(cls, panel: Panel, correction: Sequence[float] = ()) -> Self:
        """The classifier that ships, which needs no training."""
        judge = Judge.shipped(panel.heard, correction)
        return cls(judge, judge.names, judge.typical, panel)

    def features(self, background: Background, candidates: Candidates) -> Floats:
        """A row for each pair. The paper's features depend on the target, so the best counts."""
        if self.panel:
            return self.panel.matrix(background, candidates, self.names)
        if isinstance(self.estimator, Boosted):
            found = boosted.features(background, candidates)
            return matrix({name: found[name] for name in self.names})
        found = paper.features(background.evidence, candidates, extended=False)
        X = matrix({name: found[name] for name in self.names})
        order = np.lexsort((-self.estimator.decision_function(X), candidates.pair))
        return X[order[np.diff(candidates.pair[order], prepend=-1) > 0]]

    def weights(self, X: Floats) -> Floats:
        return expit(self.estimator.decision_function(X))


def train(
    resources: Resources, background: Background, config: AttachmentConfig, new: Ints
) -> Classifier:
    """Train on the whole graph, whatever targets are wanted. `new` are the plausible new words."""
    with on_one_thread():  # so that the machine's cores do not change the trees
        if config.classifier == "bayes":
            words = training.known_words(resources, background, config.seed)
            return fit_bayes(training.closed_examples(resources, background, words, extended=False))
        examples = boosted_examples(resources, background, new, config.seed)
        resources.progress("Training", 0, None)
        return fit_boosted(examples, config.seed)


def boosted_examples(
    resources: Resources, background: Background, new: Ints, seed: int
) -> Examples:
    words = training.known_words(resources, background, seed)
    samples = words, training.thinned(words, background, new, seed)
    return training.open_examples(resources, background, samples, seed)


def fit_boosted(examples: Examples, seed: int) -> Classifier:
    random = np.random.default_rng(seed)
    held_out = (random.integers(HELD_OUT, size=examples.word.max() + 1) == 0)[examples.word]
    estimator = Boosted(seed).fit(examples.X, examples.y, examples.weight, held_out)
    return Classifier(estimator, examples.names, _typical(examples))


def fit_bayes(examples: Examples) -> Classifier:
    folds = KFold(min(10, len(examples.y)), shuffle=True, random_state=0).split(examples.X)
    columns = select_features(examples.X, examples.y, examples.names, folds)
    estimator = GaussianBayes().fit(examples.X[:, columns], examples.y)
    return Classifier(
        estimator, [examples.names[i] for i in columns], _typical(examples)[:, columns]
    )


def _typical(examples: Examples) -> Floats:
    shares = examples.weight / examples.weight.sum()
    return examples.X[np.random.default_rng(0).choice(len(shares), TYPICAL, p=shares)]

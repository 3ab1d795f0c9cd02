"""The paper's classifier: Gaussian naive Bayes, in which a missing feature says nothing."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from kb_analytics.attachments.naming import topic
from kb_analytics.groups import ratio
from kb_analytics.logistic import expit
from kb_analytics.sparse import Bools, Floats, Ints

Folds = Iterable[tuple[Ints, Ints]]


class GaussianBayes(ClassifierMixin, BaseEstimator):
    """log-odds = ln P(yes)/P(no) + Σ ln N(x | yes)/N(x | no), over the features that are there."""

    def fit(self, X: Floats, y: Bools) -> Self:
        self.classes_ = np.array([False, True])
        self.prior_ = np.log((y.sum() + 1) / ((~y).sum() + 1))
        self.means_ = np.array([_mean(X[y == label]) for label in self.classes_])
        squares = (X - self.means_[y.astype(int)]) ** 2
        # The floor keeps a feature that is constant in one class from deciding alone.
        floor = 1e-3 * _mean((X - _mean(X)) ** 2) + 1e-9
        self.variances_ = np.array([_mean(squares[y == label]) for label in self.classes_]) + floor
        return self

    def contributions(self, X: Floats) -> Floats:
        """What each feature adds to the log-odds."""
        no, yes = (
            -(np.log(variance) + (X - mean) ** 2 / variance) / 2
            for mean, variance in zip(self.means_, self.variances_, strict=True)
        )
        return np.nan_to_num(yes - no)

    def decision_function(self, X: Floats) -> Floats:
        return self.prior_ + self.contributions(X).sum(axis=1)

    def predict_proba(self, X: Floats) -> Floats:
        yes = expit(self.decision_function(X))
        return np.column_stack([1 - yes, yes])

    def predict(self, X: Floats) -> Bools:
        return self.decision_function(X) > 0


def select_features(X: Floats, y: Bools, names: Sequence[str], folds: Folds) -> list[int]:
    """The columns, one of each family, that give the best cross-validated F1 together.

    Log-odds add up, so one fit for each fold serves every combination.
    """
    fitted = [(GaussianBayes().fit(X[train], y[train]), test) for train, test in folds]
    priors = np.concatenate([np.full(len(test), model.prior_) for model, test in fitted])
    parts = np.concatenate([model.contributions(X[test]) for model, test in fitted]).T.copy()
    truth = np.concatenate([y[test] for _, test in fitted])

    def f1(columns: tuple[int, ...]) -> float:
        yes = sum((parts[column] for column in columns), priors) > 0
        return 2 * np.count_nonzero(yes & truth) / max(np.count_nonzero(yes) + truth.sum(), 1)

    families = dict.fromkeys(map(topic, names))
    choices = [[i for i, name in enumerate(names) if topic(name) == one] for one in families]
    return list(max(product(*choices), key=f1))


def _mean(X: Floats) -> Floats:
    """Of each column, over what is there."""
    return ratio(np.nansum(X.astype(np.float64), axis=0), (~np.isnan(X)).sum(axis=0))

"""Boosted trees on the graph's evidence, calibrated on open candidates."""

from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from kb_analytics.logistic import expit
from kb_analytics.sparse import Bools, Floats

ENOUGH_TO_CALIBRATE = 100  # members among the held-out words


class Boosted(ClassifierMixin, BaseEstimator):
    """Gradient boosting, then Platt scaling on the rows that are `held_out`."""

    def __init__(self, random_state: int = 0) -> None:
        self.random_state = random_state

    def fit(self, X: Floats, y: Bools, sample_weight: Floats, held_out: Bools) -> Self:
        """`sample_weight` is the number of candidates that a row stands for, after sampling."""
        calibrated = min(y[held_out].sum(), (~y[held_out]).sum()) >= ENOUGH_TO_CALIBRATE
        train = ~held_out if calibrated else np.ones(len(y), bool)
        self.classes_ = np.array([False, True])
        self.columns_ = np.flatnonzero(~np.isnan(X[train]).all(axis=0))
        self.trees_ = HistGradientBoostingClassifier(
            max_iter=int(np.clip(y[train].sum() // 2, 30, 260)),
            learning_rate=0.065,
            max_leaf_nodes=40,
            min_samples_leaf=int(np.clip(train.sum() // 50, 2, 40)),
            l2_regularization=5,
            max_features=0.2,
            max_bins=63,
            early_stopping=False,
            random_state=self.random_state,
        ).fit(X[np.ix_(train, self.columns_)], y[train])
        # With too little to calibrate on, only undo the sampling of non-members.
        self.slope_, self.intercept_ = 1.0, -np.log(sample_weight[~y].mean())
        if calibrated:
            raw = self.trees_.decision_function(X[np.ix_(held_out, self.columns_)])
            platt = LogisticRegression(C=1e6).fit(
                raw[:, None], y[held_out], sample_weight[held_out]
            )
            self.slope_, self.intercept_ = platt.coef_[0, 0], platt.intercept_[0]
        return self

    def decision_function(self, X: Floats) -> Floats:
        return self.slope_ * self.trees_.decision_function(X[:, self.columns_]) + self.intercept_

    def predict_proba(self, X: Floats) -> Floats:
        yes = expit(self.decision_function(X))
        return np.column_stack([1 - yes, yes])

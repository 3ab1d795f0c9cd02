"""A classifier together with its features."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.features import graph_features
from kb_analytics.attachments.naming import matrix
from kb_analytics.attachments.witnesses.classifier import WitnessClassifier
from kb_analytics.attachments.witnesses.features import FeatureExtractor
from kb_analytics.logistic import expit
from kb_analytics.papers import families
from kb_analytics.snapshot import Store
from kb_analytics.sparse import Floats


class Estimator(Protocol):
    def decision_function(self, X: Floats) -> Floats: ...


@dataclass(frozen=True)
class Classifier:
    kind: str  # one of CLASSIFIERS
    estimator: Estimator
    names: list[str]
    typical: Floats  # some rows of features, for explanations to compare with
    extractor: FeatureExtractor | None = None  # of `witnesses`

    @classmethod
    def shipped(
        cls, store: Store, extractor: FeatureExtractor, correction: Sequence[float] = ()
    ) -> Self:
        """`witnesses`, which needs no training."""
        estimator = WitnessClassifier.shipped(store, extractor.present, correction)
        return cls("witnesses", estimator, estimator.names, estimator.typical, extractor)

    def features(self, background: Background, candidates: Candidates) -> Floats:
        """A row for each pair. The paper's features depend on the target, so the best counts."""
        if self.extractor:
            return self.extractor.matrix(background, candidates, self.names)
        if self.kind == "boosted":
            found = graph_features(background, candidates)
            return matrix({name: found[name] for name in self.names})
        found = families.features(background, candidates, extended=False)
        X = matrix({name: found[name] for name in self.names})
        order = np.lexsort((-self.estimator.decision_function(X), candidates.pair))
        return X[order[np.diff(candidates.pair[order], prepend=-1) > 0]]

    def weights(self, X: Floats) -> Floats:
        return expit(self.estimator.decision_function(X))

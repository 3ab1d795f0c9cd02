"""The rankers. Each scores lemmas as substitutes; `drawn` says that they came from the graph."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.logistic import softmax
from kb_analytics.sparse import Floats, Ints
from kb_analytics.substitutes.edits import fitted
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.weights import Features, Weights, weighted

SHORTLIST = 50  # for the large networks


class Ranker(Protocol):
    def __call__(self, target: Target, lemmas: Sequence[str], drawn: bool) -> Floats: ...


class Network(Protocol):
    def features(self, token: Token, forms: Sequence[str]) -> Features: ...


class Stage(NamedTuple):
    """Some features, and the name of the weights for those and all earlier ones."""

    name: str
    measure: Callable[[Target, Sequence[str]], Features]
    shortlist: int | None = None  # of drawn candidates, it sees so many of the last stage's best


@dataclass(frozen=True)
class LinearRanker:
    """The share of people's answers that each candidate is expected to get."""

    stages: Sequence[Stage]
    weights: Mapping[str, Weights]

    def __call__(self, target: Target, lemmas: Sequence[str], drawn: bool) -> Floats:
        if not drawn:
            return self._shares(self.stages[-1], "given", self.features(target, lemmas))
        return self.narrowed(target, lemmas)[0]

    def features(self, target: Target, lemmas: Sequence[str]) -> Features:
        return {n: x for stage in self.stages for n, x in stage.measure(target, lemmas).items()}

    def narrowed(self, target: Target, lemmas: Sequence[str]) -> tuple[Floats, Ints, Features]:
        """Every lemma's share, and the positions and features of those on the last shortlist."""
        shares, kept = np.ones(len(lemmas)), np.arange(len(lemmas))
        features: Features = {}
        for stage in self.stages:
            best = np.argsort(-shares[kept], kind="stable")[: stage.shortlist]
            kept, features = kept[best], {name: x[best] for name, x in features.items()}
            features |= stage.measure(target, [lemmas[number] for number in kept.tolist()])
            own = self._shares(stage, "drawn", features)
            shares *= own.min()  # the others follow, in their order
            shares[kept] = own
        return shares, kept, features

    def _shares(self, stage: Stage, kind: str, features: Features) -> Floats:
        return softmax(weighted(features, self.weights[f"{stage.name}.{kind}"]))


def with_networks(default: LinearRanker, networks: Sequence[Network]) -> LinearRanker:
    """The `encoder` ranker, in which two large networks take the place of the small one."""

    def measure(target: Target, lemmas: Sequence[str]) -> Features:
        forms = [fitted(target.token, lemma) for lemma in lemmas]
        return {n: x for net in networks for n, x in net.features(target.token, forms).items()}

    return LinearRanker([default.stages[0], Stage("encoder", measure, SHORTLIST)], default.weights)


def load_networks(encoder: str, language_model: str) -> list[Network]:
    pretrained("AutoConfig", encoder)  # explains a missing extra, where the import would not
    from kb_analytics.substitutes.encoder import ContextEncoder, LanguageModel

    return [ContextEncoder(encoder), LanguageModel(language_model)]

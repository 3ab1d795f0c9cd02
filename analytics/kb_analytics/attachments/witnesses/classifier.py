"""From what the witnesses say to the odds that a word belongs. Its card is models/witnesses.md.

A small network has learnt from WordNet's own members what a member looks like. A logistic
regression, fitted to labelled candidates, weighs that opinion and the witnesses again.
"""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kb_analytics.attachments.naming import topic
from kb_analytics.caching import cached_property
from kb_analytics.logistic import expit
from kb_analytics.models import shipped, shipped_arrays
from kb_analytics.snapshot import Store
from kb_analytics.snapshot.files import digest
from kb_analytics.sparse import Bools, Floats
from kb_loaders.english.ids import PARTS_OF_SPEECH

OPTIONAL = ("thesaurus", "translations")
PACK = ["pack.score", "pack.equivalent"]  # the last two features, which the default data lacks
USUAL_SCORE = 3
FURTHEST = 5  # standard deviations that a feature may lie from its mean
PIECE = 256  # rows whose terms stay in the CPU's cache
HELD_OUT = 5  # one name in so many, and one synset, never trained the network


@dataclass(frozen=True)
class WitnessClassifier:
    """`present` names the optional witnesses that are there."""

    arrays: Mapping[str, np.ndarray]
    present: Collection[str]
    pack: Sequence[float] = (0, 0, 0, 0)
    correction: Sequence[float] = ()

    @classmethod
    def shipped(
        cls, store: Store, present: Collection[str], correction: Sequence[float] = ()
    ) -> Self:
        pack = list(shipped(store, "pack_scores").values())
        return cls(shipped_arrays(store, "witnesses"), present, pack, correction)

    @cached_property
    def names(self) -> list[str]:
        return [*self.arrays["names"].tolist(), *PACK]

    @property
    def typical(self) -> Floats:
        return self.as_given(self.arrays["typical"])

    def as_given(self, X: Floats) -> Floats:
        """With what the absent witnesses would have said missing."""
        absent = set(OPTIONAL) - set(self.present)
        return np.where([topic(name) in absent for name in self.names], np.nan, X)

    def decision_function(self, X: Floats) -> Floats:
        weights = self.arrays["weights"] + (np.array(self.correction) if self.correction else 0)
        odds = [self.terms(some) @ weights for some in np.array_split(X, len(X) // PIECE + 1)]
        return np.concatenate(odds) + pack_terms(X) @ np.array(self.pack, float)

    def inputs(self, X: Floats) -> Floats:
        """Standardised features, which of them are missing, and the part of speech.

        They are in double precision, so that a weight does not show the rows beside it.
        """
        known = np.arcsinh(X[:, : -len(PACK)], dtype=float)
        z = ((known - self.arrays["centre"]) / self.arrays["scale"]).clip(-FURTHEST, FURTHEST)
        pos = X[:, [self.names.index("word.pos")]] == np.arange(len(PARTS_OF_SPEECH))
        missing = np.isnan(z)
        return np.hstack([np.where(missing, 0, z), missing[:, self.arrays["flagged"]], pos])

    def opinion(self, inputs: Floats) -> Floats:
        """The network's log-odds that WordNet lists the word there, and its last hidden layer."""
        w, hidden = self.arrays, inputs
        for layer in range(2):
            hidden = hidden @ w[f"layer{layer}"] + w[f"bias{layer}"]
            hidden *= expit(hidden)
        return np.hstack([hidden @ w["layer2"] + w["bias2"], hidden])

    def terms(self, X: Floats) -> Floats:
        """Those of the regression. A word with no senses of its own has a second set."""
        inputs = self.inputs(X)
        opinion = self.opinion(inputs) / self.arrays["spread"]
        is_new = X[:, [self.names.index("senses.count")]] == 0
        again = is_new * np.hstack([np.full((len(X), 1), 3), opinion[:, :1], inputs])
        return np.hstack([np.ones((len(X), 1)), opinion, inputs, again])


def shipped_version(store: Store) -> str:
    """Identifies the weights that ship. A run keeps it, so that no others explain its proposals."""
    pack = shipped(store, "pack_scores")
    return digest({**shipped_arrays(store, "witnesses"), "pack": np.array([*pack.values()])})


def pack_terms(X: Floats) -> Floats:
    """Whether PPDB has a score, how high, and whether it labels the two as equivalent or not."""
    score, equivalent = X[:, -len(PACK) :].T
    above_usual = np.nan_to_num(score - USUAL_SCORE).clip(-2, 2)
    return np.column_stack([~np.isnan(score), above_usual, equivalent == 1, equivalent == 0])


def held_out(keys: Iterable[str]) -> Bools:
    """Which of these names, or ids of synsets, the network has never seen."""
    return np.array([zlib.crc32(key.encode()) % HELD_OUT == 0 for key in keys], bool)

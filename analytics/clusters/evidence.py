"""What speaks for two paraphrases sharing a sense, blended into one similarity."""

from functools import cached_property

import numpy as np
from scipy.special import expit, softmax

from analytics.clusters.meanings import Meanings, spelling
from analytics.clusters.subgraph import Subgraph
from analytics.vectors import unit

CORE = 400  # words that are compared with each other; any more are compared only with those
ALIKE = 0.6  # the least likeness of spelling that says anything

# A word's tie to one of the target's senses, by the closest way in which it reaches it.
MEMBER, NEIGHBOUR_MEMBER, LINKED, NEIGHBOUR_LINKED = 0.6, 0.4, 0.3, 0.15
NO_SENSE = 0.4  # the fit that a sense must beat
TEMPERATURE = 0.1

BLEND = {"cosine": 4.0, "link": 1.0, "shared_links": 1.0, "sense": 2.0, "spelling": 2.0}
BIAS = -2.0


class Evidence:
    """Matrices with a row for each of `words`, and for pairs a column for each of `core`."""

    def __init__(self, subgraph: Subgraph, meanings: Meanings) -> None:
        self.subgraph = subgraph
        self.meanings = meanings
        ranked = list(subgraph.weights)
        vectors = meanings.words(ranked)
        order = np.argsort(~vectors.any(axis=1), kind="stable")
        self.words = [ranked[position] for position in order]
        self.core = self.words[:CORE]

        self.links = subgraph.paraphrase_mask(self.words, self.core)
        self.members, self.linked = subgraph.member_masks(self.words)
        self.related = subgraph.synset_mask()
        self.spelling = _cosines(np.array([spelling(word) for word in self.words]))
        self._itself = np.eye(len(self.words), len(self.core), dtype=bool)

        # A word with no vector borrows those of the words that it is linked to or spelt like.
        kin = ((self.links > 0) | (self.spelling >= ALIKE)) & ~self._itself
        own = vectors[order]
        self.has_vector = own.any(axis=1)
        self.vectors = np.where(self.has_vector[:, None], own, unit(kin @ own[:CORE]))
        self.is_placeable = self.has_vector | np.hstack([kin, self.members, self.linked]).any(1)
        self.clustered = np.flatnonzero(self.is_placeable[:CORE])

    @cached_property
    def synset_vectors(self) -> np.ndarray:
        subgraph = self.subgraph
        return self.meanings.synsets(subgraph.synsets, subgraph.target, subgraph.weights)

    @cached_property
    def senses(self) -> np.ndarray:
        """The share of each word that falls to each of the target's own synsets.

        It is a softmax of tie + cosine, in which "none of them" takes part.
        """
        subgraph, own = self.subgraph, len(self.subgraph.senses)
        ties = np.maximum.reduce(
            [
                MEMBER * self.members[:, :own],
                LINKED * self.linked[:, :own],
                NEIGHBOUR_MEMBER * (self.members @ self.related[:, :own]),
                NEIGHBOUR_LINKED * (self.linked @ self.related[:, :own]),
            ]
        )
        centres = np.zeros((own, self.vectors.shape[1]))
        for centre, synset in zip(centres, subgraph.senses, strict=True):
            others = self.meanings.words(w for w in synset.words if w != subgraph.target)
            centre += unit(others.sum(axis=0)) + self.meanings.definition(synset.definition)
        fit = np.c_[ties + self.vectors @ unit(centres).T, np.full(len(ties), NO_SENSE)]
        return softmax(fit / TEMPERATURE, axis=1)[:, :own]

    @cached_property
    def features(self) -> dict[str, np.ndarray]:
        linked = self.links > 0
        return {
            "cosine": _cosines(self.vectors),
            "link": linked,
            "shared_links": _cosines(unit((linked | self._itself).astype(float))),
            "sense": self.senses @ self.senses[:CORE].T,
            "spelling": self.spelling,
        }

    @cached_property
    def similarity(self) -> np.ndarray:
        """A logistic blend of the features: about the chance that two words share a sense."""
        odds = BIAS + sum(BLEND[name] * feature for name, feature in self.features.items())
        return np.where(self._itself, 1, expit(odds))


def _cosines(rows: np.ndarray) -> np.ndarray:
    return rows @ rows[:CORE].T

"""What speaks for two paraphrases sharing a sense, blended into one similarity."""

from collections.abc import Mapping

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.clusters.meanings import Meanings, spelling
from kb_analytics.clusters.subgraph import Subgraph
from kb_analytics.embeddings.vectors import unit
from kb_analytics.logistic import expit, softmax
from kb_analytics.models import shipped

CORE = 400  # words that are compared with each other; any more are compared only with those
ALIKE = 0.6  # the least likeness of spelling that says anything
DEFINITION = 0.5  # its share in a borrowed vector, where a linked word has 1
TYPICAL_COSINE = 0.3  # between two paraphrases of one word

# A word's tie to one of the target's senses, by the closest way in which it reaches it.
MEMBER, NEIGHBOUR_MEMBER, LINKED, NEIGHBOUR_LINKED = 0.6, 0.4, 0.3, 0.15
RANK_PENALTY = 0.05  # WordNet lists the frequent senses first
NO_SENSE = 0.4  # the fit that a sense must beat
TEMPERATURE = 0.1
NEARNESS = 12  # in log-odds, what a cosine of 1 between two senses is worth
TYPICAL_FIT = 0.3  # the sense model's cosine that adds nothing to a fit
# The logits of an alignment, as fitted on the strict synonyms of 600 senses.
BY_VECTOR, BY_SENSE, UNALIGNED = 6, 10, 6.3


class ClusterEvidence:
    """Matrices with a row for each of `words`, and for pairs a column for each of `core`."""

    def __init__(self, subgraph: Subgraph, meanings: Meanings) -> None:
        self.subgraph = subgraph
        self.meanings = meanings
        ranked = list(subgraph.weights)
        vectors = meanings.words(ranked)
        order = np.argsort(~_any(vectors), kind="stable")
        self.words = [ranked[position] for position in order]
        self.core = self.words[:CORE]
        self._itself = np.eye(len(self.words), len(self.core), dtype=bool)

        self.links = subgraph.paraphrase_mask(self.words, CORE)
        self.members, self.linked = subgraph.member_masks(self.words)
        self.related = subgraph.synset_mask()
        self.spelling = _cosines(np.array([spelling(w, meanings.frequencies) for w in self.words]))

        # A word with no vector borrows from its definition, and the words and senses it is tied to.
        own = vectors[order]
        kin = ((self.links > 0) | (self.spelling >= ALIKE)) & ~self._itself
        has_vector = _any(own)
        defined = meanings.texts(
            "" if has else meanings.entries[word].definition
            for word, has in zip(self.words, has_vector, strict=True)
        )
        borrowed = unit(DEFINITION * defined + kin @ own[:CORE] + self._ties @ self._centres)
        self.vectors = np.where(has_vector[:, None], own, borrowed)
        self.is_familiar = has_vector | _any(defined)  # as typos and foreign words are not
        self.is_placeable = self.is_familiar | _any(kin) | _any(self._ties)
        self.clustered = np.flatnonzero(self.is_placeable[:CORE])

    @cached_property
    def similarity(self) -> np.ndarray:
        """A logistic blend of the features. Above 1/2, two words are better kept together."""
        return self.blended(shipped(self.meanings.encoded.snapshot.store, "blend"))

    def blended(self, blend: Mapping[str, float]) -> np.ndarray:
        odds = blend["bias"] + sum(
            blend[name] * feature for name, feature in self.features().items()
        )
        return np.where(self._itself, 1, expit(odds))

    def features(self) -> dict[str, np.ndarray]:
        placed = _any(self.vectors)
        cosine = np.where(np.outer(placed, placed[:CORE]), _cosines(self.vectors), TYPICAL_COSINE)
        # A vague word is close to every other, so its closeness says less.
        hubness = np.where(self._itself, TYPICAL_COSINE, cosine).mean(axis=1)
        same_sense = self.senses @ self.senses[:CORE].T
        any_sense = self.senses.sum(axis=1)
        return {
            "cosine": cosine,
            "hubness": np.add.outer(hubness, hubness[:CORE]) / 2,
            "shared_links": _cosines(unit(1.0 * ((self.links > 0) | self._itself))),
            "shared_synsets": self._shared_synsets(),
            "same_sense": same_sense,
            "other_sense": np.outer(any_sense, any_sense[:CORE]) - same_sense,
            "spelling": self.spelling,
        } | self._encoded_features()

    def _encoded_features(self) -> dict[str, np.ndarray]:
        names, (meant, _) = self.meanings.encoded.of_names(self.words), self._meant
        alike = _cosines(names)
        hubness = np.where(self._itself, TYPICAL_COSINE, alike).mean(axis=1)
        return {
            "name_cosine": alike,
            "name_hubness": np.add.outer(hubness, hubness[:CORE]) / 2,
            "sense_cosine": _cosines(meant),
        }

    @cached_property
    def _meant(self) -> tuple[np.ndarray, np.ndarray]:
        """The sense in which each word paraphrases the target, and its fit to each of the target's.

        It is a mix of the word's own senses, by how common each is and how near to the target.
        """
        encoded = self.meanings.encoded
        targets = encoded.of_synsets(sense.id for sense in self.subgraph.senses)
        around = np.vstack([targets, encoded.of_names([self.subgraph.target])])
        meant = encoded.of_names(self.words)
        fits = meant @ targets.T
        for at, word in enumerate(self.words):
            vectors, priors = encoded.own(word)
            if len(priors):
                cosines = vectors @ around.T
                meant[at] = softmax(priors + NEARNESS * cosines.max(axis=1)) @ vectors
                fits[at] = (cosines[:, :-1] + priors[:, None] / NEARNESS).max(axis=0)
        return unit(meant), fits

    def alignment(self, words: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The chance that these words, so weighted, together mean each of the target's synsets.

        A sense must suit them all, so one word that happens to be its member does not decide.
        """
        fits = BY_VECTOR * self.vectors[words] @ self._centres.T + BY_SENSE * self._meant[1][words]
        return softmax(np.append(weights @ fits / max(weights.sum(), 1e-9), UNALIGNED))[:-1]

    @cached_property
    def senses(self) -> np.ndarray:
        """The share of each word that falls to each of the target's own synsets.

        It is a softmax of tie + cosine, in which "none of them" takes part.
        """
        ranks = np.arange(len(self._centres)) + 1
        fit = self._ties + self.vectors @ self._centres.T - RANK_PENALTY * np.log(ranks)
        fit = fit + self._meant[1] - TYPICAL_FIT
        with_none = np.column_stack([fit, np.full(len(fit), NO_SENSE)])
        return softmax(with_none / TEMPERATURE)[:, :-1]

    @cached_property
    def synset_vectors(self) -> np.ndarray:
        """The paper's vectors for S+(t)."""
        subgraph = self.subgraph
        return self.meanings.synsets(subgraph.synsets, subgraph.target, subgraph.weights)

    def _shared_synsets(self) -> np.ndarray:
        """The cosine of two words' sets of synsets, under a root so that one in common counts."""
        sets = [self.meanings.entries[word].synsets for word in self.words]
        shared = np.array([[len(row & column) for column in sets[:CORE]] for row in sets])
        sizes = np.array([len(synsets) or 1 for synsets in sets])
        return np.sqrt(shared / np.sqrt(np.outer(sizes, sizes[:CORE]))).reshape(self._itself.shape)

    @cached_property
    def _centres(self) -> np.ndarray:
        senses, target = self.subgraph.senses, self.subgraph.target
        members = ([word for word in sense.words if word != target] for sense in senses)
        return self.meanings.senses(members, (sense.definition for sense in senses))

    @cached_property
    def _ties(self) -> np.ndarray:
        own = len(self.subgraph.senses)
        ways = [
            MEMBER * self.members[:, :own],
            LINKED * self.linked[:, :own],
            NEIGHBOUR_MEMBER * (self.members @ self.related[:, :own]),
            NEIGHBOUR_LINKED * (self.linked @ self.related[:, :own]),
        ]
        return np.maximum.reduce(ways)


def _any(rows: np.ndarray) -> np.ndarray:
    return np.asarray(rows.any(axis=1))


def _cosines(rows: np.ndarray) -> np.ndarray:
    return rows @ rows[:CORE].T

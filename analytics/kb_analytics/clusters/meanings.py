"""Vectors for the things that are clustered: words, phrases and synsets."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from kb_analytics.clusters.dictionary import look_up
from kb_analytics.clusters.subgraph import NearbySynset, Subgraph
from kb_analytics.clusters.word_senses import WordSenses
from kb_analytics.embeddings.sif import SifEmbedder, terms
from kb_analytics.embeddings.vectors import Vectors, unit
from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.frequency import Frequencies
from kb_loaders.english.ids import word_name

TRIGRAM_SLOTS = 512


def portable(vectors: Vectors, snapshot: Snapshot) -> Vectors:
    """Only the vectors that clustering can ask for, to send to workers."""
    names, definitions = list(snapshot.names), list(snapshot.definitions)
    texts = {term for text in names + definitions for term in terms(text)}.union(names)
    return replace(vectors, contexts=None).restricted(texts)


class Meanings(SifEmbedder):
    """The vectors and the dictionary entries for the words of some subgraphs."""

    def __init__(
        self,
        vectors: Vectors,
        subgraphs: Iterable[Subgraph],
        encoded: WordSenses,
    ) -> None:
        super().__init__(vectors, encoded.snapshot.frequencies)
        self.encoded = encoded
        words = {word for subgraph in subgraphs for word in subgraph.weights}
        self.entries = look_up(encoded.snapshot, words)

    def synsets(
        self, synsets: Sequence[NearbySynset], target: str, weights: Mapping[str, float]
    ) -> np.ndarray:
        """The paper's v_s = sum of score(t, l) v_l over the lemmas l of s, scaled to length 1.

        The paper leaves open a synset none of whose lemmas paraphrases t. Its lemmas count alike.
        """
        rows = []
        for synset in synsets:
            lemmas = [word for word in synset.words if word != target] or [target]
            vectors = self.words(lemmas)
            weighted = np.array([weights.get(lemma, 0.0) for lemma in lemmas]) @ vectors
            rows.append(weighted if weighted.any() else vectors.sum(axis=0))
        return unit(self.stack(rows))


@lru_cache(20_000)
def spelling(word: str, frequencies: Frequencies) -> np.ndarray:
    """A unit vector of hashed letter trigrams, in which `repairs` is close to `be repaired`."""
    vector = np.zeros(TRIGRAM_SLOTS, np.float32)
    tokens = terms(word_name(word))
    for token, weight in zip(tokens, frequencies.sif_weights(tokens).tolist(), strict=True):
        padded = f"^^{token}"  # a word's start says more than its ending
        for start in range(len(token)):
            slot = zlib.crc32(padded[start : start + 3].encode()) % TRIGRAM_SLOTS
            vector[slot] += weight * 0.85**start
    return unit(vector)

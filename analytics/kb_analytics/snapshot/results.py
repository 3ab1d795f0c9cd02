"""The overlay's tables of what runs computed: proposals and clusters."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from typing import Self

import numpy as np
from more_itertools import chunked
from scipy.sparse import csr_array

from kb_analytics.snapshot.columns import Index, Texts
from kb_analytics.snapshot.snapshot import Snapshot
from kb_analytics.sparse import Ints, from_edges, row
from kb_cypher import Graph
from kb_loaders.english.ids import word_name

AT_ONCE = 10_000  # ids in one query
DIGITS = 6  # of a stored weight, which single precision keeps


@dataclass(frozen=True)
class Proposals:
    """The weights of each model. Where a method's `model` is None, the greatest of any counts."""

    by_word: dict[str, csr_array]  # words × synsets
    by_synset: dict[str, csr_array]

    @classmethod
    def pull(cls, graph: Graph, snapshot: Snapshot, synset_ids: Iterable[str]) -> Self:
        words, synsets, parts = snapshot.words, snapshot.synsets, defaultdict(list)
        for some in chunked(synset_ids, AT_ONCE):
            for found in graph.rows("snapshot/proposals", ids=some):
                ends = words.positions(found["words"]), synsets.positions(found["synsets"])
                parts[found["model"]].append(np.array([*ends, found["weights"]]))
        shape = len(words), len(synsets)
        by_word = {model: _matrix(parts[model], shape) for model in sorted(parts)}
        return cls(by_word, {model: matrix.T.tocsr() for model, matrix in by_word.items()})

    def words_for(self, synset: int, model: str | None) -> dict[int, float]:
        return _greatest(self.by_synset, synset, model)

    def synsets_for(self, word: int, model: str | None) -> dict[int, float]:
        return _greatest(self.by_word, word, model) if word >= 0 else {}

    def weights(self, model: str | None) -> csr_array:
        """words × synsets."""
        return self.by_word[model] if model else reduce(csr_array.maximum, self.by_word.values())


@dataclass(frozen=True)
class SenseCluster:
    """One induced sense of a target. Each mapping goes from an id to a weight, best first."""

    target: str
    name: str
    words: dict[str, float]
    synsets: dict[str, float]  # those that were co-clustered with the words
    aligned: dict[str, float]  # the target's own synsets that mean the same

    @property
    def lemmas(self) -> list[str]:
        """The words without their part of speech."""
        return [word_name(word) for word in self.words]


@dataclass(frozen=True)
class Clusters:
    """A row for each cluster, in order of target and inventory, and then the largest first."""

    target: Ints
    inventory: Ints  # a position in `inventories`
    inventories: list[str]
    names: Texts
    words: csr_array
    synsets: csr_array
    aligned: csr_array

    @classmethod
    def pull(cls, graph: Graph, snapshot: Snapshot, target_ids: Iterable[str]) -> Self:
        words, synsets = snapshot.words, snapshot.synsets
        heads: list[tuple[str, str, str]] = []  # each cluster's target, inventory and name
        to_words, to_synsets, to_aligned = [], [], []
        for some in chunked(sorted(id for id in target_ids if id in words), AT_ONCE):
            found = graph.one("snapshot/clusters", ids=some)["clusters"]
            found.sort(key=lambda cluster: cluster[0])  # as the snapshot sorts ids
            to_words.append(_members([cluster[3] for cluster in found], len(heads), words))
            to_synsets.append(_members([cluster[4] for cluster in found], len(heads), synsets))
            to_aligned.append(_members([cluster[5] for cluster in found], len(heads), synsets))
            heads += [tuple(cluster[:3]) for cluster in found]
        inventories = Index.of(sorted({inventory for _, inventory, _ in heads}))
        return cls(
            target=words.positions(target for target, _, _ in heads),
            inventory=inventories.positions(inventory for _, inventory, _ in heads),
            inventories=list(inventories),
            names=Texts.of(name for _, _, name in heads),
            words=_matrix(to_words, (len(heads), len(words))),
            synsets=_matrix(to_synsets, (len(heads), len(synsets))),
            aligned=_matrix(to_aligned, (len(heads), len(synsets))),
        )

    def of_target(self, snapshot: Snapshot, target: str) -> dict[str, list[SenseCluster]]:
        word, found = snapshot.words.find(target), defaultdict(list)
        for at in range(*np.searchsorted(self.target, np.array([word, word + 1], np.int32))):
            cluster = SenseCluster(
                target,
                self.names[at],
                words=_ranked(self.words, at, snapshot.words),
                synsets=_ranked(self.synsets, at, snapshot.synsets),
                aligned=_ranked(self.aligned, at, snapshot.synsets),
            )
            found[self.inventories[self.inventory[at]]].append(cluster)
        return dict(found)


def _greatest(matrices: dict[str, csr_array], at: int, model: str | None) -> dict[int, float]:
    weights: dict[int, float] = {}
    for name in matrices.keys() if model is None else matrices.keys() & {model}:
        for other, weight in zip(*(x.tolist() for x in row(matrices[name], at)), strict=True):
            weights[other] = max(weights.get(other, 0.0), round(weight, DIGITS))
    return weights


def _members(clusters: list[list[tuple[str, float]]], first: int, index: Index) -> np.ndarray:
    """The row, column and weight of each member of some clusters."""
    rows = np.repeat(np.arange(len(clusters)) + first, list(map(len, clusters)))
    pairs = [pair for cluster in clusters for pair in cluster]
    return np.array([rows, index.positions(id for id, _ in pairs), [w for _, w in pairs]])


def _matrix(parts: list[np.ndarray], shape: tuple[int, int]) -> csr_array:
    """From arrays of rows, columns and weights. An edge to what the snapshot lacks is left out."""
    edges = np.hstack([np.zeros((3, 0)), *parts])
    rows, columns, weights = edges[:, edges[:2].min(axis=0) >= 0]
    return from_edges(rows, columns, shape, weights)


def _ranked(matrix: csr_array, at: int, ids: Index) -> dict[str, float]:
    """One row's weights by id, the greatest first."""
    columns, weights = row(matrix, at)
    order = np.argsort(-weights, kind="stable")
    rounded = weights[order].astype(float).round(DIGITS).tolist()
    return dict(zip(ids.take(columns[order]), rounded, strict=True))

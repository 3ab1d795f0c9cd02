"""The small part of the snapshot: what reviewers and runs have laid over the loaded data."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple, TypeVar

import numpy as np
from more_itertools import chunked, ilen, unique_everseen
from scipy.sparse import csr_array

from kb_analytics.caching import cached_property
from kb_analytics.snapshot.blocks import Block, Blocks
from kb_analytics.snapshot.columns import Index, TextLists, Texts
from kb_analytics.snapshot.new_senses import (
    NewSenses,
    SenseTable,
    loaded_versions,
    pull_changed,
    pull_loaded,
)
from kb_analytics.snapshot.snapshot import Sense, Snapshot
from kb_analytics.sparse import Ints, from_edges, row
from kb_cypher import Graph, retried
from kb_cypher.state import GraphState
from kb_loaders.english.ids import PARTS_OF_SPEECH, word_name
from kb_loaders.english.morphology import Lemmatiser

T = TypeVar("T")

AT_ONCE = 10_000  # ids in one query
DIGITS = 6  # of a stored weight, which single precision keeps


class Verdict(NamedTuple):
    """The review that stands on a pair. `form` is the word with the reviewer's capitals."""

    word: str
    synset: int
    verdict: str
    form: str
    by: str
    note: str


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
class Proposals:
    """The weights of each model."""

    by_word: dict[str, csr_array]  # words × synsets
    by_synset: dict[str, csr_array]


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


class Overlay:
    """Of one state of the graph. Each part is read when it is first needed, and only if it changed.

    `graph` is called only then.
    """

    def __init__(self, snapshot: Snapshot, state: GraphState, graph: Callable[[], Graph]) -> None:
        self.snapshot, self.state, self._graph = snapshot, state, graph
        self.whole = self  # with the new senses, even if this one keeps to WordNet

    def prepare(self) -> None:
        """Have all of it in the store."""
        _ = self.verdicts, self.blocks, self.new_senses, self._proposals, self._clusters
        _ = self.listed_words

    @cached_property
    def listed_words(self) -> Ints:
        """Those of the user's own tables of paraphrases. PPDB's packs have its licence."""
        packs = self.state.usable("ppdb")
        loads = [pack["load"] for pack in packs if pack.get("licence") == "unknown"]

        def build() -> Ints:
            found = self._graph().one("attachments/listed-words", loads=loads) if loads else {}
            words = self.snapshot.words.positions(found.get("words", ()))
            return words[words >= 0]

        key = self.snapshot.digest, loads
        return self.snapshot.store.table("Overlay.listed_words", key, Ints, build)

    # Verdicts

    @cached_property
    def verdicts(self) -> list[Verdict]:
        """In order of word and synset."""

        def pull(graph: Graph) -> TextLists:
            return TextLists.of(sorted(graph.one("snapshot/verdicts")["verdicts"]))

        find = self.snapshot.synsets.find
        rows = self._table("verdicts", self.state.results, TextLists, pull)
        verdicts = (Verdict(word, find(synset), *rest) for word, synset, *rest in rows)
        return [verdict for verdict in verdicts if verdict.synset >= 0]

    @cached_property
    def verdicts_by_word(self) -> dict[str, list[Verdict]]:
        return _grouped(self.verdicts, lambda verdict: verdict.word)

    @cached_property
    def verdicts_by_synset(self) -> dict[int, list[Verdict]]:
        return _grouped(self.verdicts, lambda verdict: verdict.synset)

    def accepted(self, synset: int) -> list[Verdict]:
        return [v for v in self.verdicts_by_synset.get(synset, ()) if v.verdict == "accept"]

    def decided(self, synset: int) -> dict[str, str]:
        """The verdict on each word's name in a synset, also where it came as a new sense."""
        joined = {word_name(s.word): "accept" for s in self.new_senses.members.get(synset, ())}
        verdicts = self.verdicts_by_synset.get(synset, ())
        return joined | {word_name(verdict.word): verdict.verdict for verdict in verdicts}

    # Senses

    @cached_property
    def new_senses(self) -> NewSenses:
        state, synsets = self.state, self.snapshot.synsets

        def table(name: str, key: object, pull: Callable[..., SenseTable]) -> SenseTable:
            def build() -> SenseTable:
                if not (state.usable("glossary") or state.counts["reviews"]):
                    return SenseTable.of([])
                return retried(lambda: pull(self._graph(), state, synsets))

            key = self.snapshot.digest, state.edits, key
            return self.snapshot.store.table(f"Overlay.{name}", key, SenseTable, build)

        return NewSenses(
            table("loaded_senses", loaded_versions(state), pull_loaded),
            table("changed_senses", state.results, pull_changed),
        )

    def is_junk(self, word: int) -> bool:
        """As the snapshot has it, but never a word that a glossary defines, in any class."""
        if word < 0 or not self.snapshot.is_junk[word]:
            return False
        name = self.snapshot.names[word]
        return not any(self.new_senses.of_word(f"{name}.{pos}") for pos in PARTS_OF_SPEECH)

    def wordnet_only(self) -> "Overlay":
        """The same without new senses."""
        return self._without_new_senses if self.new_senses else self

    @cached_property
    def _without_new_senses(self) -> "Overlay":
        other = Overlay(self.snapshot, self.state, self._graph)
        other.__dict__["new_senses"], other.whole = NewSenses.empty(), self
        return other

    def senses_of(self, word: str) -> tuple[Sense, ...]:
        """A word id's senses in WordNet, those that it was accepted for, and its new ones."""
        own, new = self.snapshot.senses_of(word), self.new_senses.of_word(word)
        verdicts, last = self.verdicts_by_word.get(word, ()), len(own) + 1
        if not (verdicts or new):
            return own
        accepted = (v.synset for v in verdicts if v.verdict == "accept")
        added = [synset for synset in accepted if all(synset != sense.synset for sense in own)]
        return (
            *own,
            *(Sense(word, synset, None, last, 0) for synset in added),
            *(Sense(word, self.new_senses.synsets.item(at), None, last, 0, at) for at in new),
        )

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        """Of every word in the graph."""
        return self.snapshot.lemmatiser.among(_Vocabulary(self))

    # Blocks

    @cached_property
    def blocks(self) -> Blocks:
        def pull(graph: Graph) -> TextLists:
            return TextLists.of(graph.one("snapshot/blocks")["blocks"])

        blocks = (
            Block(word, other, one_way == "true", by, at, note or None)
            for word, other, one_way, by, at, note in self._table(
                "blocks", self.state.results, TextLists, pull
            )
        )
        return Blocks(blocks, self.snapshot.lemmatiser)

    # Proposals

    @property
    def models(self) -> list[str]:
        """Those that have proposals."""
        return list(self._proposals.by_word)

    def proposed_words(self, synset: int, model: str | None) -> dict[int, float]:
        """The weight of each word that a model, or any, proposes for a synset."""
        return _greatest(self._proposals.by_synset, synset, model)

    def proposed_synsets(self, word: int, model: str | None) -> dict[int, float]:
        return _greatest(self._proposals.by_word, word, model) if word >= 0 else {}

    def undecided(
        self, model: str | None, min_weight: float
    ) -> tuple[list[str], list[str], list[float]]:
        """The word id, synset id and greatest weight of each proposed pair with no verdict."""
        words, synsets, by_word = (
            self.snapshot.words,
            self.snapshot.synsets,
            self._proposals.by_word,
        )
        pairs = reduce(csr_array.maximum, [by_word[model]] if model else by_word.values()).tocoo()
        weights = pairs.data.astype(float).round(DIGITS)
        judged = [words.find(v.word) * len(synsets) + v.synset for v in self.verdicts]
        is_judged = np.isin(pairs.row.astype(np.int64) * len(synsets) + pairs.col, judged)
        kept = (weights >= min_weight) & ~is_judged
        return words.take(pairs.row[kept]), synsets.take(pairs.col[kept]), weights[kept].tolist()

    @cached_property
    def _proposals(self) -> Proposals:
        size = self.state.counts["attachments"]
        key = size, self.state.runs_of("predict")
        ids = self.snapshot.synsets if size else ()
        return self._table("proposals", key, Proposals, lambda g: self._pull_proposals(g, ids))

    def _pull_proposals(self, graph: Graph, ids: Iterable[str]) -> Proposals:
        words, synsets, parts = self.snapshot.words, self.snapshot.synsets, defaultdict(list)
        for some in chunked(ids, AT_ONCE):
            for found in graph.rows("snapshot/proposals", ids=some):
                ends = words.positions(found["words"]), synsets.positions(found["synsets"])
                parts[found["model"]].append(np.array([*ends, found["weights"]]))
        shape = len(words), len(synsets)
        by_word = {model: _matrix(np.hstack(parts[model]), shape) for model in sorted(parts)}
        return Proposals(by_word, {model: matrix.T.tocsr() for model, matrix in by_word.items()})

    # Clusters

    @property
    def inventories(self) -> list[str]:
        """Their names, also of those that are empty or were cut short."""
        loaded = (source for source in self.state.sources if source["kind"] == "clusters")
        recorded = (node["name"] for node in (*self.state.runs_of("cluster"), *loaded))
        return sorted({*recorded, *self._clusters.inventories})

    def clusters(self, target: str) -> dict[str, list[SenseCluster]]:
        """A word id's clusters in each inventory that has any, the largest first."""
        table, words, synsets = self._clusters, self.snapshot.words, self.snapshot.synsets
        word, found = words.find(target), defaultdict(list)
        for at in range(*np.searchsorted(table.target, np.array([word, word + 1], np.int32))):
            members = _ranked(table.words, at, words), _ranked(table.synsets, at, synsets)
            found[table.inventories[table.inventory[at]]].append(
                SenseCluster(target, table.names[at], *members, _ranked(table.aligned, at, synsets))
            )
        return dict(found)

    def inventory(self, name: str, targets: Iterable[str]) -> dict[str, list[SenseCluster]]:
        """The clusters that one inventory has for some word ids. A word with none is left out."""
        found = {target: self.clusters(target).get(name) for target in targets}
        return {target: clusters for target, clusters in found.items() if clusters}

    @cached_property
    def _clusters(self) -> Clusters:
        state = self.state
        key = state.counts["clusters"], state.runs_of("cluster"), state.usable("clusters")
        return self._table("clusters", key, Clusters, self._pull_clusters)

    def _pull_clusters(self, graph: Graph) -> Clusters:
        words, synsets = self.snapshot.words, self.snapshot.synsets
        ids = graph.one("snapshot/clustered-words")["ids"] if self.state.counts["clusters"] else []
        heads: list[tuple[str, str, str]] = []
        edges = [[np.zeros((3, 0))] for _ in range(3)]  # to words, synsets and aligned synsets
        for some in chunked(sorted(id for id in ids if id in words), AT_ONCE):
            found = graph.one("snapshot/clusters", ids=some)["clusters"]
            found.sort(key=lambda cluster: cluster[0])  # as the snapshot sorts ids
            for column, (index, parts) in enumerate(
                zip((words, synsets, synsets), edges, strict=True)
            ):
                parts.append(
                    _members([cluster[3 + column] for cluster in found], len(heads), index)
                )
            heads += [tuple(cluster[:3]) for cluster in found]
        inventories = Index.of(sorted({inventory for _, inventory, _ in heads}))
        return Clusters(
            words.positions(target for target, _, _ in heads),
            inventories.positions(inventory for _, inventory, _ in heads),
            list(inventories),
            Texts.of(name for _, _, name in heads),
            _matrix(np.hstack(edges[0]), (len(heads), len(words))),
            *(_matrix(np.hstack(parts), (len(heads), len(synsets))) for parts in edges[1:]),
        )

    def _table(self, name: str, key: object, kind: type[T], pull: Callable[[Graph], T]) -> T:
        key = self.snapshot.digest, self.state.edits, key
        return self.snapshot.store.table(f"Overlay.{name}", key, kind, lambda: pull(self._graph()))


@dataclass(frozen=True)
class _Vocabulary:
    """The ids of the snapshot's words, and of those that verdicts and new senses have brought."""

    overlay: Overlay

    def __contains__(self, word: Any) -> bool:
        overlay = self.overlay
        is_known = word in overlay.snapshot.words or word in overlay.verdicts_by_word
        return is_known or bool(overlay.new_senses.of_word(word))

    def __iter__(self) -> Iterator[str]:
        overlay = self.overlay
        yield from overlay.snapshot.words
        brought = unique_everseen([*overlay.verdicts_by_word, *overlay.new_senses.words])
        yield from (word for word in brought if word not in overlay.snapshot.words)

    def __len__(self) -> int:
        return ilen(self)


def _grouped(verdicts: Iterable[Verdict], key: Callable[[Verdict], T]) -> dict[T, list[Verdict]]:
    groups = defaultdict(list)
    for verdict in verdicts:
        groups[key(verdict)].append(verdict)
    return dict(groups)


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


def _matrix(edges: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """From rows, columns and weights. An edge to what the snapshot lacks is left out."""
    rows, columns, weights = edges[:, edges[:2].min(axis=0) >= 0]
    return from_edges(rows, columns, shape, weights)


def _ranked(matrix: csr_array, at: int, ids: Index) -> dict[str, float]:
    columns, weights = row(matrix, at)
    order = np.argsort(-weights, kind="stable")
    return dict(
        zip(
            ids.take(columns[order]),
            weights[order].astype(float).round(DIGITS).tolist(),
            strict=True,
        )
    )

"""The small part of the snapshot: what reviewers and runs have laid over the loaded data."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from more_itertools import ilen, map_reduce, unique_everseen

from kb_analytics.caching import cached_property
from kb_analytics.snapshot.blocks import Block, Blocks
from kb_analytics.snapshot.columns import TextLists
from kb_analytics.snapshot.new_senses import (
    NewSenses,
    SenseTable,
    loaded_versions,
    pull_changed,
    pull_loaded,
)
from kb_analytics.snapshot.results import DIGITS, Clusters, Proposals, SenseCluster
from kb_analytics.snapshot.snapshot import Sense, Snapshot
from kb_analytics.sparse import Ints
from kb_cypher import Graph, retried
from kb_cypher.state import GraphState
from kb_loaders.english.ids import PARTS_OF_SPEECH, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.phrases import PhraseFinder, phrase_beginnings, phrase_spellings

T = TypeVar("T")


class Verdict(NamedTuple):
    """The review that stands on a pair. `form` is the word with the reviewer's capitals."""

    word: str
    synset: int
    verdict: str
    form: str
    by: str
    note: str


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
        return map_reduce(self.verdicts, lambda verdict: verdict.word)

    @cached_property
    def verdicts_by_synset(self) -> dict[int, list[Verdict]]:
        return map_reduce(self.verdicts, lambda verdict: verdict.synset)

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

    def phrase_finder(self, words: Iterable[str]) -> PhraseFinder:
        """A finder of the phrases among some word ids, which the graph need not have."""
        spellings = phrase_spellings(words)
        lemmatiser = self.snapshot.lemmatiser.among(spellings)
        return PhraseFinder(lemmatiser, spellings.__getitem__, phrase_beginnings(spellings))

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
        return self._proposals.words_for(synset, model)

    def proposed_synsets(self, word: int, model: str | None) -> dict[int, float]:
        """The weight of each synset that a model, or any, proposes a word for."""
        return self._proposals.synsets_for(word, model)

    def undecided(
        self, model: str | None, min_weight: float
    ) -> tuple[list[str], list[str], list[float]]:
        """The word id, synset id and greatest weight of each proposed pair with no verdict."""
        words, synsets = self.snapshot.words, self.snapshot.synsets
        pairs = self._proposals.weights(model).tocoo()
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
        return self._table(
            "proposals", key, Proposals, lambda graph: Proposals.pull(graph, self.snapshot, ids)
        )

    # Clusters

    @property
    def inventories(self) -> list[str]:
        """Their names, also of those that are empty or were cut short."""
        loaded = (source for source in self.state.sources if source["kind"] == "clusters")
        recorded = (node["name"] for node in (*self.state.runs_of("cluster"), *loaded))
        return sorted({*recorded, *self._clusters.inventories})

    def clusters(self, target: str) -> dict[str, list[SenseCluster]]:
        """A word id's clusters in each inventory that has any, the largest first."""
        return self._clusters.of_target(self.snapshot, target)

    def inventory(self, name: str, targets: Iterable[str]) -> dict[str, list[SenseCluster]]:
        """The clusters that one inventory has for some word ids. A word with none is left out."""
        found = {target: self.clusters(target).get(name) for target in targets}
        return {target: clusters for target, clusters in found.items() if clusters}

    @cached_property
    def _clusters(self) -> Clusters:
        state, size = self.state, self.state.counts["clusters"]

        def pull(graph: Graph) -> Clusters:
            ids = graph.one("snapshot/clustered-words")["ids"] if size else []
            return Clusters.pull(graph, self.snapshot, ids)

        key = size, state.runs_of("cluster"), state.usable("clusters")
        return self._table("clusters", key, Clusters, pull)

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

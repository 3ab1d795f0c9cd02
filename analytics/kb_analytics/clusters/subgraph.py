"""What surrounds a target t: its paraphrases PP(t), the synsets S+(t), and the three masks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import row
from kb_cypher import Graph, retried, text


class NearbySynset(NamedTuple):
    name: str
    id: str
    definition: str
    words: list[str]


@dataclass
class Subgraph:
    """Words go by id and synsets by name. Each mask is kept as the lists that Cypher gave."""

    target: str
    weights: dict[str, float] = field(default_factory=dict)  # of PP(t), the strongest first
    scores: dict[str, float] = field(default_factory=dict)  # where the source has them
    senses: list[NearbySynset] = field(default_factory=list)  # S(t), in WordNet's order
    neighbours: list[NearbySynset] = field(default_factory=list)  # the rest of S+(t)
    links: dict[str, dict[str, float]] = field(default_factory=dict)
    members: dict[str, list[str]] = field(default_factory=dict)
    linked: dict[str, list[str]] = field(default_factory=dict)
    related: dict[str, list[str]] = field(default_factory=dict)

    @property
    def synsets(self) -> list[NearbySynset]:
        return self.senses + self.neighbours

    def with_words(self, words: Iterable[str]) -> Self:
        """The same surroundings, with these words in the place of PP(t)."""
        return replace(self, weights={word: self.weights.get(word, 0.0) for word in words})

    def above(self, min_score: float | None) -> Self:
        """What the masks would have given with this threshold."""
        if min_score is None:
            return self
        return self.with_words(w for w in self.weights if self.scores.get(w, -np.inf) >= min_score)

    def paraphrase_mask(self, words: Sequence[str], width: int) -> np.ndarray:
        """E_PP, up to `width` columns: the weight of a link between two words, either way."""
        mask = np.zeros((len(words), min(len(words), width)))
        position = _positions(words)
        links = [
            (at, position[other], weight)
            for word, at in position.items()
            for other, weight in self.links.get(word, {}).items()
            if other in position
        ]
        if links:
            starts, ends, weights = map(np.array, zip(*links, strict=True))
            for rows, columns in ((starts, ends), (ends, starts)):
                kept = columns < width
                np.maximum.at(mask, (rows[kept], columns[kept]), weights[kept])
        return mask

    def member_masks(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """E_PS in two parts: a word is in a synset, or is a paraphrase of one of its lemmas."""
        return self._by_synset(self.members, words).T, self._by_synset(self.linked, words).T

    def synset_mask(self) -> np.ndarray:
        """E_SS: two synsets are joined by hypernymy, entailment or similarity."""
        mask = self._by_synset(self.related, [synset.name for synset in self.synsets])
        return mask | mask.T

    def _by_synset(self, lists: dict[str, list[str]], columns: Sequence[str]) -> np.ndarray:
        column_of, synsets = _positions(columns), self.synsets
        mask = np.zeros((len(synsets), len(columns)), dtype=bool)
        for at, synset in enumerate(synsets):
            for item in lists.get(synset.name, ()):
                if item in column_of:
                    mask[at, column_of[item]] = True
        return mask


def pull(
    graph: Graph,
    snapshot: Snapshot,
    targets: Sequence[str],
    min_score: float | None = None,
    *,
    junk: bool = False,
) -> list[Subgraph]:
    """Run the mask queries, the same that `kb query` offers, for some targets."""
    subgraphs = {target: Subgraph(target) for target in targets}

    def rows(query: str, columns: str) -> list[Any]:
        return _bulk(graph, query, columns.split(), targets=list(subgraphs), min_score=min_score)

    for target, word, weight, score, linked, weights, fault in rows(
        "queries/mask-paraphrases", "target paraphrase weight score linked weights junk"
    ):
        if fault and not junk:
            continue
        subgraphs[target].weights[word] = weight
        subgraphs[target].links[word] = dict(zip(linked, weights, strict=True))
        if score is not None:
            subgraphs[target].scores[word] = score

    for target, name, members, linked in rows(
        "queries/mask-members", "target synset members linked"
    ):
        subgraphs[target].members[name] = members
        subgraphs[target].linked[name] = linked

    for target, name, rank, related in rows("queries/mask-synsets", "target synset sense related"):
        if (at := snapshot.synset_names.find(name)) >= 0:
            subgraph, words = subgraphs[target], snapshot.words.take(row(snapshot.members, at)[0])
            synset = NearbySynset(name, snapshot.synsets[at], snapshot.definitions[at], words)
            (subgraph.neighbours if rank is None else subgraph.senses).append(synset)
            subgraph.related[name] = related
    return [subgraphs[target] for target in targets]


def _bulk(graph: Graph, query: str, columns: Sequence[str], **parameters: Any) -> list[Any]:
    """A query's rows, sent as one list, which is ten times as fast as one by one."""
    collected = f"CALL () {{\n{text(query)}\n}}\nRETURN collect([{', '.join(columns)}])"

    def read() -> list[Any]:
        with graph.session() as session:
            return session.run(collected, parameters).single(strict=True).value()

    return retried(read)


def _positions(items: Sequence[str]) -> dict[str, int]:
    return {item: position for position, item in enumerate(items)}

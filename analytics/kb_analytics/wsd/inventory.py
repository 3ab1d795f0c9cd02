"""WordNet's senses and synsets, read from the graph a few at a time, and remembered."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from kb_cypher import Graph
from kb_loaders.english.spelling import normalise

MEMBERS = 4  # in a synset's gloss
NEIGHBOURS = 10  # in its extended text
BATCH = 5_000


class WordSense(NamedTuple):
    word: str
    synset: str
    key: str | None
    rank: int
    frequency: int  # in WordNet's tagged text


@dataclass(frozen=True, slots=True)
class SynsetText:
    """A synset, with the two texts that its vector is made from."""

    id: str
    name: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    lexname: str | None
    keys: list[str]
    is_instance: bool
    hypernym: str | None
    neighbours: list[str]  # words of the synsets around it, the nearest first

    @property
    def gloss(self) -> str:
        above = f" ({self.hypernym})" if self.hypernym else ""
        return f"{', '.join(self.lemmas[:MEMBERS])}{above}: {self.definition}"

    @property
    def extended(self) -> str:
        """The mapping paper's extended synset."""
        around = [word for word in self.neighbours if word not in self.lemmas]
        return ", ".join(around[:NEIGHBOURS] or self.lemmas)


class SenseInventory:
    """It needs no lexicon, so a first answer does not wait for the whole graph to be read."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._senses: dict[str, list[WordSense]] = {}
        self._synsets: dict[str, SynsetText] = {}

    def senses(self, words: Iterable[str]) -> list[WordSense]:
        """The senses of each word id in turn, commonest first."""
        ids = list(words)
        for batch in _batches(ids, self._senses):
            for word, found in self.graph.one("wsd/senses", ids=batch)["words"]:
                self._senses[word] = [WordSense(word, *sense) for sense in found]
        return [sense for word in ids for sense in self._senses[word]]

    def synsets(self, synsets: Iterable[str]) -> list[SynsetText]:
        ids = list(synsets)
        for batch in _batches(ids, self._synsets):
            self._synsets |= {found.id: found for found in self.read(batch)}
        return [self._synsets[id] for id in ids]

    def read(self, synsets: Iterable[str]) -> list[SynsetText]:
        """Like `synsets`, for more than are worth remembering."""
        ids = list(synsets)
        found = {synset.id: synset for synset in self._read([(id, "") for id in ids])}
        return [found[id] for id in ids]

    def without(self, members: Sequence[tuple[str, str]]) -> Iterator[SynsetText]:
        """For each synset id and name, the synset as it would be if that were no member."""
        for found, (_, name) in zip(self._read(members), members, strict=True):
            yield replace(found, lemmas=[x for x in found.lemmas if normalise(x) != name])

    def _read(self, rows: Sequence[tuple[str, str]]) -> Iterator[SynsetText]:
        for start in range(0, len(rows), BATCH):
            batch = [list(row) for row in rows[start : start + BATCH]]
            for fields in self.graph.one("wsd/synsets", rows=batch)["synsets"]:
                yield _described(**fields)


def _batches(ids: Iterable[str], known: Container[str]) -> Iterator[list[str]]:
    missing = list({id for id in ids if id not in known})
    return (missing[start : start + BATCH] for start in range(0, len(missing), BATCH))


def _described(neighbours: list[list[str]], **fields: Any) -> SynsetText:
    # The nearest synsets may give several words each, and the others one.
    near = (word for at, words in enumerate(neighbours) for word in words[: 3 if at < 3 else 1])
    return SynsetText(**fields, neighbours=list(dict.fromkeys(near)))

"""The senses that WordNet lacks, each at the place that now stands for it.

They are kept in two tables, so that a verdict or a saved sense renews only a small one.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from kb_analytics.caching import cached_property
from kb_analytics.snapshot.columns import ERRORS, Index, TextLists, Texts, hashed
from kb_analytics.sparse import Bools, Ints
from kb_cypher import Graph, Row
from kb_cypher.state import GraphState
from kb_loaders.english.ids import word_name
from kb_loaders.english.spelling import normalise

SAVED = "saved"  # the version of a glossary that is saved a sense at a time, and has no file
MODERN = "modern"  # the name of the glossary that ships, which no other may have
LIKELY = 0.5  # the least weight with which a synset's members count as a new sense's synonyms


class NewSense(NamedTuple):
    """A sense at its standing place: the one that a reviewer accepted, or else the best."""

    id: str
    word: str  # its id
    definition: str
    examples: list[str]
    synonyms: list[str]  # as its glossary gives them
    source: str
    synset: int
    relation: str  # synonym, kind or similar
    weight: float  # 1 once accepted
    verdict: str | None  # accept, or None
    form: str  # the word with its glossary's capitals
    is_offensive: bool

    @property
    def strict(self) -> dict[str, str]:
        """The spelling of each synonym that may stand for it, by its name.

        Only capitals such as those of HD and iPhone are kept. An offensive sense has none.
        """
        words = (synonym.split() for synonym in self.synonyms if not self.is_offensive)
        spelt = (" ".join(w.lower() if w.istitle() else w for w in some) for some in words)
        return {normalise(spelling): spelling for spelling in spelt}

    @property
    def is_member(self) -> bool:
        """Whether a reviewer has accepted its word into the synset that is its place."""
        return self.relation == "synonym" and self.verdict == "accept"

    @property
    def is_likely_member(self) -> bool:
        return self.relation == "synonym" and self.weight >= LIKELY


def credit(source: str) -> str:
    """A glossary's name as people are shown it."""
    return f"{source} (model-written)" if source == MODERN else source


@dataclass(frozen=True)
class SenseTable:
    """A column for each field of `NewSense`. `synset` is -1 for a sense that is out of use."""

    ids: Index
    words: Index
    definitions: Texts
    examples: TextLists
    synonyms: TextLists
    sources: Texts
    synset: Ints
    relations: Texts
    weight: np.ndarray
    is_accepted: Bools
    forms: Texts
    is_offensive: Bools
    rank: Ints  # among its word's senses in its glossary
    fingerprints: np.ndarray  # of its word, texts and place

    @classmethod
    def of(cls, ranked: Sequence[tuple[int, NewSense]]) -> Self:
        senses = [sense for _, sense in ranked]
        return cls(
            ids=Index.of(sense.id for sense in senses),
            words=Index.of(sense.word for sense in senses),
            definitions=Texts.of(sense.definition for sense in senses),
            examples=TextLists.of([sense.examples for sense in senses]),
            synonyms=TextLists.of([sense.synonyms for sense in senses]),
            sources=Texts.of(sense.source for sense in senses),
            synset=np.array([sense.synset for sense in senses], np.int32),
            relations=Texts.of(sense.relation for sense in senses),
            weight=np.array([sense.weight for sense in senses], np.float64),
            is_accepted=np.array([sense.verdict == "accept" for sense in senses], bool),
            forms=Texts.of(sense.form for sense in senses),
            is_offensive=np.array([sense.is_offensive for sense in senses], bool),
            rank=np.array([rank for rank, _ in ranked], np.int32),
            fingerprints=hashed(
                repr((s.word, s.definition, s.examples, s.synonyms, s.synset, s.relation))
                for s in senses
            ),
        )

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, row: int) -> NewSense:
        return NewSense(
            id=self.ids[row],
            word=self.words[row],
            definition=self.definitions[row],
            examples=self.examples[row],
            synonyms=self.synonyms[row],
            source=self.sources[row],
            synset=self.synset.item(row),
            relation=self.relations[row],
            weight=self.weight.item(row),
            verdict="accept" if self.is_accepted[row] else None,
            form=self.forms[row],
            is_offensive=self.is_offensive.item(row),
        )


class NewSenses(Sequence[NewSense]):
    """The new senses in use, with each word's together. A row of `changed` overrides `loaded`'s.

    `synsets` has the place of each, and `fingerprints` a hash of its word, texts and place.
    """

    def __init__(self, loaded: SenseTable, changed: SenseTable) -> None:
        self._tables = tables = loaded, changed
        synsets = np.concatenate([table.synset for table in tables])
        overridden = loaded.ids.positions(changed.ids)
        synsets[overridden[overridden >= 0]] = -1
        words = np.concatenate([_hashes(table.words) for table in tables])
        ids = np.concatenate([_hashes(table.ids) for table in tables])
        order = np.lexsort((ids, np.concatenate([table.rank for table in tables]), words))
        self._rows = order[synsets[order] >= 0]
        self._words, self._ids = words[self._rows].data, ids[self._rows]
        self.synsets: Ints = synsets[self._rows]
        self.fingerprints = np.concatenate([table.fingerprints for table in tables])[self._rows]

    def __reduce__(self) -> tuple[type, tuple[SenseTable, SenseTable]]:
        return type(self), self._tables

    @classmethod
    def empty(cls) -> Self:
        return cls(SenseTable.of([]), SenseTable.of([]))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, at: int | np.integer) -> NewSense:  # type: ignore[override]
        loaded, changed = self._tables
        row = int(self._rows[at])
        return loaded[row] if row < len(loaded) else changed[row - len(loaded)]

    @cached_property
    def digest(self) -> str:
        """The same for the same words, texts and places."""
        return xxh3_64_hexdigest(self.fingerprints.tobytes())

    def find(self, id: str) -> int:
        """The position of the sense with this id, or -1."""
        found = np.flatnonzero(self._ids == np.uint64(_hash(id)))
        return found.item(0) if len(found) else -1

    def of_word(self, word: str) -> range:
        """The positions of a word id's senses."""
        wanted = _hash(word)
        return range(bisect_left(self._words, wanted), bisect_right(self._words, wanted))

    def at(self, synset: int) -> list[int]:
        """The positions of the senses that are placed at a synset."""
        return np.flatnonzero(self.synsets == synset).tolist()

    @cached_property
    def members(self) -> dict[int, list[NewSense]]:
        """The senses that reviewers have accepted into each synset."""
        changed, found = self._tables[1], defaultdict(list)
        for row in np.flatnonzero(changed.is_accepted).tolist():
            if (sense := changed[row]).is_member:
                found[sense.synset].append(sense)
        return dict(found)

    @cached_property
    def words(self) -> list[str]:
        """The ids of the words that have a new sense, in order."""
        words = [word for table in self._tables for word in table.words]
        return sorted({words[row] for row in self._rows.tolist()})


def loaded_versions(state: GraphState) -> dict[str, str]:
    """The tag of the version in use of each glossary that came from a file."""
    return {s["name"]: s["load"] for s in state.usable("glossary") if s["version"] != SAVED}


def pull_loaded(graph: Graph, state: GraphState, synsets: Index) -> SenseTable:
    rows = (
        row
        for name, load in loaded_versions(state).items()
        for row in graph.stream("snapshot/loaded-senses", name=name, load=load)
    )
    return _table(rows, state, synsets)


def pull_changed(graph: Graph, state: GraphState, synsets: Index) -> SenseTable:
    saved = [source["name"] for source in state.usable("glossary") if source["version"] == SAVED]
    return _table(graph.rows("snapshot/changed-senses", saved=saved), state, synsets)


def _table(rows: Iterable[Row], state: GraphState, synsets: Index) -> SenseTable:
    tags = {source["name"]: source["load"] for source in state.usable("glossary")}
    ranked = []
    for row in rows:
        found = row["sense"]
        if "id" not in found:  # it is being deleted
            continue
        places = row["places"] if tags.get(found["source"]) in found.get("loads", ()) else []
        review = row["review"] or {}
        synset, relation, weight, verdict = _standing(places, review)
        found |= {name: review[name] for name in _WORDING if verdict and name in review}
        sense = NewSense(
            id=found["id"],
            word=row["word"],
            definition=found.get("definition", ""),
            examples=found.get("examples", []),
            synonyms=found.get("synonyms", []),
            source=found["source"],
            synset=synsets.find(synset),
            relation=relation,
            weight=weight,
            verdict=verdict,
            form=found.get("form", word_name(row["word"])),
            is_offensive=found.get("offensive", False),
        )
        ranked.append((found.get("rank", 1), sense))
    return SenseTable.of(sorted(ranked, key=lambda pair: pair[1].id))


_WORDING = "definition", "examples", "synonyms", "form"  # which an acceptance may change
_NOWHERE = "", "", 0.0, None


def _standing(
    places: list[tuple[str, str, float]], review: Row
) -> tuple[str, str, float, str | None]:
    """The place that the latest verdict accepts, or else the best that it leaves."""
    if review.get("verdict") == "accept":
        return review["synset"], review.get("relation", "synonym"), 1.0, "accept"
    if review and "relation" not in review:  # it rejects the sense, and not one place
        return _NOWHERE
    left = [place for place in places if place[0] != review.get("synset")]
    return (*min(left, key=lambda place: (-place[2], place[0])), None) if left else _NOWHERE


def _hash(text: str) -> int:
    return xxh3_64_intdigest(text.encode("utf-8", ERRORS))


def _hashes(index: Index) -> np.ndarray:
    """The hash of each text, in their own order."""
    hashes = np.empty_like(index.hashes)
    hashes[index.order] = index.hashes
    return hashes

"""The loaded graph as arrays and sparse matrices. It holds no predictions and no reviews."""

import sys
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.sparse import Bools, Ints, binary, from_edges, row_sizes
from kb_cypher import Graph, Progress
from kb_loaders.english.ids import pos_of, word_name

READING = "Reading the graph"
EQUIVALENT = 2


class Index(list[str]):
    """Ids in sorted order, so that positions do not depend on the order of loading."""

    @cached_property
    def position(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self)}

    def positions(self, keys: Iterable[str]) -> Ints:
        """The position of each key, or -1."""
        find = self.position.get
        return np.fromiter((find(key, -1) for key in keys), np.int32)

    def __contains__(self, key: object) -> bool:
        return key in self.position


def numbered(texts: list[str]) -> Ints:
    """A number for each text, the same for equal ones."""
    return Index(sorted(set(texts))).positions(texts)


@dataclass(frozen=True)
class Sentences:
    """Sense-tagged sentences and further glosses. The last five arrays are the ATTESTS edges."""

    tokens: list[list[str]]
    is_gloss: Bools
    sentence: Ints
    synset: Ints
    word: Ints  # -1 where unknown, as are the two below
    start: Ints
    end: Ints


@dataclass(frozen=True)
class Derivations:
    """Pointers from a `word` of a `synset` to the `derived` synset of a related word."""

    synset: Ints
    word: Ints
    derived: Ints


@dataclass(frozen=True)
class Lexicon:
    words: Index
    junk: frozenset[str]  # the ids of fragments, foreign words and misprints

    synsets: Index
    synset_names: list[str]
    definitions: list[str]
    examples: list[list[str]]
    lexnames: list[str]
    satellite: Bools

    ranks: csr_array  # words × synsets: 1 for a word's commonest sense, then 2, ...
    counts: csr_array  # words × synsets: how often the sense was tagged
    proper: csr_array  # words × synsets: the sense is spelt with a capital
    relations: dict[str, csr_array]  # synsets × synsets, for each type of pointer
    opposites: csr_array  # synsets × synsets: an ANTONYM joins two of their words
    derivations: Derivations

    paraphrases: csr_array  # words × words: the greatest weight among the sources
    scores: csr_array  # words × words: the greatest PPDB score, where a source has one
    entailments: csr_array  # words × words: EQUIVALENT, or 1 for any other entailment label

    sentences: Sentences

    @cached_property
    def names(self) -> list[str]:
        return [word_name(word) for word in self.words]

    @cached_property
    def pos(self) -> np.ndarray:
        return np.array([pos_of(word) for word in self.words], dtype="U1")

    @cached_property
    def senses(self) -> csr_array:
        """words × synsets"""
        return binary(self.ranks)

    @cached_property
    def members(self) -> csr_array:
        """synsets × words"""
        return self.senses.T.tocsr()

    @cached_property
    def extended(self) -> csr_array:
        """synsets × words: the query `extended-synset`, for every synset."""
        above = self.related("HYPERNYM", "INSTANCE_HYPERNYM")
        return binary(self.members + (above + above.T) @ self.members).sorted_indices()

    @cached_property
    def in_wordnet(self) -> Bools:
        return row_sizes(self.ranks) > 0

    @cached_property
    def links(self) -> csr_array:
        """words × words: the paraphrase weight, in whichever direction it is greater."""
        return self.paraphrases.maximum(self.paraphrases.T).tocsr()

    @cached_property
    def sense_shares(self) -> csr_array:
        """words × synsets: P(synset | word), from tag counts smoothed by 1 / rank."""
        mass = self.counts + self.ranks.power(-1.0)
        return csr_array(mass * (1 / np.maximum(mass.sum(axis=1), 1e-9))[:, None])

    @cached_property
    def member_shares(self) -> csr_array:
        """The same, as synsets × words."""
        return self.sense_shares.T.tocsr()

    def related(self, *types: str) -> csr_array:
        """synsets × synsets, joined by any of these pointers. Instances are `INSTANCE_HYPERNYM`."""
        size = len(self.synsets)
        found = (self.relations[name] for name in types if name in self.relations)
        return binary(sum(found, csr_array((size, size), dtype=np.float32)))


def pull(graph: Graph, progress: Progress) -> Lexicon:
    progress(READING, 0, 4)
    vocabulary = graph.one("lexicon/words")
    words = Index(sorted(vocabulary["ids"]))
    columns = graph.one("lexicon/synsets")
    synsets = Index(columns["ids"])

    def pointers(found: dict[str, list[str]]) -> csr_array:
        starts, ends = synsets.positions(found["starts"]), synsets.positions(found["ends"])
        return from_edges(starts, ends, (len(synsets), len(synsets)))

    progress(READING, 1, 4)
    relations = {found["type"]: pointers(found) for found in graph.rows("lexicon/relations")}
    senses = graph.one("lexicon/senses")
    ends = words.positions(senses["words"]), synsets.positions(senses["synsets"])
    ranks, counts, proper = (
        from_edges(*ends, (len(words), len(synsets)), senses[column])
        for column in ("ranks", "counts", "proper")
    )
    progress(READING, 2, 4)
    paraphrases, scores, entailments = _pull_paraphrases(graph, words)
    progress(READING, 3, 4)
    sentences = _pull_sentences(graph, synsets, words)
    for matrix in (counts, proper, scores, entailments):
        matrix.eliminate_zeros()
    progress(READING, 4, 4)
    return Lexicon(
        words=words,
        junk=frozenset(vocabulary["junk"]),
        synsets=synsets,
        synset_names=columns["names"],
        definitions=columns["definitions"],
        examples=columns["examples"],
        lexnames=columns["lexnames"],
        satellite=np.array(columns["satellites"], bool),
        ranks=ranks,
        counts=counts,
        proper=proper,
        relations=dict(sorted(relations.items())),
        opposites=pointers(graph.one("lexicon/antonyms")),
        derivations=_pull_derivations(graph, synsets, words),
        paraphrases=paraphrases,
        scores=scores,
        entailments=entailments,
        sentences=sentences,
    )


def _pull_derivations(graph: Graph, synsets: Index, words: Index) -> Derivations:
    found = graph.one("lexicon/derivations")
    return Derivations(
        synsets.positions(found["synsets"]),
        words.positions(found["words"]),
        synsets.positions(found["derived"]),
    )


def _pull_paraphrases(graph: Graph, words: Index) -> list[csr_array]:
    # Typed arrays: millions of edges would take gigabytes as lists.
    rows, columns = array("i"), array("i")
    values = {name: array("f") for name in ("weights", "scores", "labels")}
    find = words.position.get
    for found in graph.stream("lexicon/paraphrases"):
        rows.extend([find(found["word"], -1)] * len(found["paraphrases"]))
        columns.extend(map(find, found["paraphrases"], repeat(-1)))
        for name, column in values.items():
            column.extend(found[name])
    shape = len(words), len(words)
    known = np.minimum(rows, columns) >= 0  # a load beside us may have brought more words
    ends = np.asarray(rows)[known], np.asarray(columns)[known]
    return [from_edges(*ends, shape, np.asarray(column)[known]) for column in values.values()]


def _pull_sentences(graph: Graph, synsets: Index, words: Index) -> Sentences:
    found = sorted(graph.rows("lexicon/sentences"), key=lambda row: (row["source"], row["id"]))
    edges = sorted(
        (
            number,
            synsets.position[synset],
            words.position.get(f"{word}.{pos_of(synset)}", -1),
            *((-1, -1) if start is None else (start, end)),
        )
        for number, sentence in enumerate(found)
        for synset, word, start, end in sentence["attests"]
    )
    return Sentences(
        [list(map(sys.intern, sentence["tokens"])) for sentence in found],
        np.array([sentence["gloss"] for sentence in found], bool),
        *np.array(edges, np.int32).reshape(-1, 5).T,
    )

"""WordNet, the paraphrases and the tagged sentences, as arrays and sparse matrices."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.caching import cached_property
from kb_analytics.errors import AnalysisError
from kb_analytics.senses.prior import sense_mass
from kb_analytics.snapshot.columns import Index, TextLists, Texts, numbered
from kb_analytics.snapshot.frequency import Frequencies
from kb_analytics.snapshot.store import Store
from kb_analytics.sparse import Bools, Floats, Ints, binary, from_edges, row_sizes
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.phrases import PhraseFinder, phrase_beginnings, phrase_spellings

T = TypeVar("T")

HYPERNYMS = ("HYPERNYM", "INSTANCE_HYPERNYM")


class stored(cached_property[T]):
    """A property that is worked out once for a snapshot, and then mapped from its store.

    Its owner has a `snapshot`, and a `key` if its tables depend on more than that.
    """

    def value(self, instance: Any) -> T:
        name = f"{type(instance).__name__}.{self.compute.__name__}"
        key = instance.snapshot.digest, getattr(instance, "key", None)
        kind = get_type_hints(self.compute)["return"]
        return instance.snapshot.store.table(name, key, kind, lambda: self.compute(instance))

    @staticmethod
    def prepare(*owners: Any) -> None:
        """Have every stored property of these objects in the store."""
        for owner in owners:
            for name in dir(type(owner)):
                if isinstance(getattr(type(owner), name), stored):
                    getattr(owner, name)


class Sense(NamedTuple):
    """A word in a synset. One that a reviewer accepted has no key, and the last rank.

    Nor has a new sense, whose `synset` is its place.
    """

    word: str
    synset: int
    key: str | None
    rank: int
    frequency: int  # in WordNet's tagged text
    new: int = -1  # a new sense's position in `Overlay.new_senses`


@dataclass(frozen=True)
class Memberships:
    """The IN_SYNSET edges, in order of word and then of rank."""

    offsets: Ints  # where each word's begin, and the last word's end
    word: Ints
    synset: Ints
    rank: Ints
    count: Ints
    keys: Texts
    is_proper: Bools  # always spelt with a capital
    is_offensive: Bools


@dataclass(frozen=True)
class Pointers:
    """The edges between synsets, in order of their source."""

    offsets: Ints
    source: Ints
    target: Ints
    type: Ints  # a position in `types`
    types: list[str]  # as in the graph, and INSTANCE_HYPERNYM and INSTANCE_HYPONYM
    from_words: Texts  # empty unless it joins two words
    to_words: Texts

    def of_type(self, *types: str) -> Bools:
        return np.isin(self.types, types)[self.type]

    @property
    def joins_words(self) -> Bools:
        return np.diff(self.from_words.offsets) > 0


@dataclass(frozen=True)
class Sentences:
    """Sense-tagged sentences and further glosses. The last five arrays are the ATTESTS edges."""

    tokens: TextLists
    is_gloss: Bools
    is_semcor: Bools
    sentence: Ints
    synset: Ints
    word: Ints  # -1 where unknown, as are the two below
    start: Ints
    end: Ints


@dataclass(frozen=True)
class Phrases:
    """WordNet's phrases, under their spellings with neither hyphens nor joined clitics."""

    spellings: Index
    words: TextLists
    beginnings: Index


@dataclass(eq=False)
class Snapshot:
    """Words and synsets go by their positions, which are in order of id.

    It holds no verdicts, proposals or clusters: those are the `Overlay`'s. Threads and forks may
    share it, and another process that is sent it maps the same files.
    """

    words: Index
    is_junk: Bools  # fragments, foreign words and misprints
    irregular: dict[str, list[str]]  # by word id, the forms that WordNet lists
    capitalised: Texts  # the spelling of a word that always has capitals, as Paris does
    is_acronym: Bools  # its first spelling with capitals has nothing else, as TV
    frames: dict[str, Ints]  # the verbs that have each frame in any sense

    synsets: Index
    synset_names: Index
    lemmas: TextLists  # with WordNet's capitals
    definitions: Texts
    examples: TextLists
    lexnames: Texts
    ilis: Index
    satellite: Bools

    memberships: Memberships
    pointers: Pointers
    sentences: Sentences

    links: csr_array  # words × words: the greatest weight of a paraphrase, in either direction
    scores: csr_array  # the same for PPDB's scores, where a source has one
    entailments: dict[str, csr_array]  # words × words: how many edges have each label

    digest: str = ""  # of all the above
    store: Store = field(init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        if not self.store.is_writable:
            return self.by_value()
        return _reopened, (self.store, self.store_key)

    def by_value(self) -> tuple[Any, ...]:
        """How to pickle it for a machine that lacks its files."""
        return _copied, ({f.name: getattr(self, f.name) for f in fields(self) if f.init},)

    def kept_in(self, store: Store, key: object) -> "Snapshot":
        self.store, self.store_key = store, key
        return self

    @property
    def snapshot(self) -> "Snapshot":
        return self

    # Words

    @stored
    def names(self) -> Texts:
        return Texts.of(map(word_name, self.words))

    @stored
    def name_numbers(self) -> Ints:
        """The same number for words that differ only in their part of speech."""
        return numbered(self.names)

    @stored
    def pos(self) -> np.ndarray:
        return np.array(list(map(pos_of, self.words)), "U1")

    @cached_property
    def in_wordnet(self) -> Bools:
        return np.diff(self.memberships.offsets) > 0

    @stored
    def wordnet_words(self) -> Index:
        return Index.of(self.words.take(np.flatnonzero(self.in_wordnet)))

    @cached_property
    def frequencies(self) -> Frequencies:
        return self.store.table("Frequencies", None, Frequencies, Frequencies.of_wordfreq)

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        """Of WordNet's words."""
        return Lemmatiser(self.wordnet_words, self.irregular)

    @stored
    def phrase_table(self) -> Phrases:
        spellings = phrase_spellings(self.wordnet_words)
        beginnings = sorted(phrase_beginnings(spellings))
        return Phrases(
            Index.of(spellings), TextLists.of([*spellings.values()]), Index.of(beginnings)
        )

    @cached_property
    def phrases(self) -> PhraseFinder:
        table = self.phrase_table
        return PhraseFinder(
            self.lemmatiser.among(table.spellings),
            lambda spelling: table.words[table.spellings.find(spelling)],
            table.beginnings,
        )

    # Senses

    @cached_property
    def senses_of(self) -> Callable[[str], tuple[Sense, ...]]:
        """Gives a word id's senses in WordNet, commonest first."""
        words, edges = self.words, self.memberships

        @lru_cache(20_000)
        def senses_of(word: str) -> tuple[Sense, ...]:
            if (at := words.find(word)) < 0:
                return ()
            own = slice(start := edges.offsets[at], end := edges.offsets[at + 1])
            keys = [edges.keys[sense] or None for sense in range(start, end)]
            synsets, ranks, counts = (
                x[own].tolist() for x in (edges.synset, edges.rank, edges.count)
            )
            return tuple(map(Sense, [word] * len(keys), synsets, keys, ranks, counts))

        return senses_of

    def by_sense(self, values: Floats | Ints | Bools) -> csr_array:
        """words × synsets, from a value for each of the memberships. Zeros are left out."""
        edges, shape = self.memberships, (len(self.words), len(self.synsets))
        matrix = from_edges(edges.word, edges.synset, shape, values)
        matrix.eliminate_zeros()
        return matrix

    @stored
    def senses(self) -> csr_array:
        """words × synsets"""
        return binary(self.ranks)

    @stored
    def members(self) -> csr_array:
        """synsets × words"""
        return self.senses.T.tocsr()

    @stored
    def ranks(self) -> csr_array:
        """words × synsets: 1 for a word's commonest sense, then 2, ..."""
        return self.by_sense(self.memberships.rank.clip(1))

    @stored
    def counts(self) -> csr_array:
        """words × synsets: how often the sense was tagged."""
        return self.by_sense(self.memberships.count)

    @stored
    def proper(self) -> csr_array:
        """words × synsets: the sense is spelt with a capital."""
        return self.by_sense(self.memberships.is_proper)

    @stored
    def offensive(self) -> csr_array:
        """words × synsets: the sense is a slur or an obscenity."""
        return self.by_sense(self.memberships.is_offensive)

    @stored
    def sense_shares(self) -> csr_array:
        """words × synsets: P(synset | word)."""
        edges = self.memberships
        mass = sense_mass(edges.count, edges.rank.clip(1))
        return self.by_sense(mass / np.bincount(edges.word, mass)[edges.word])

    @stored
    def member_shares(self) -> csr_array:
        """The same, as synsets × words."""
        return self.sense_shares.T.tocsr()

    def synsets_by_key(self) -> dict[str, int]:
        """Sense keys outlast a WordNet's version, as ids do not."""
        return dict(zip(self.memberships.keys, self.memberships.synset.tolist(), strict=True))

    # Synsets

    def related(self, *types: str) -> csr_array:
        """synsets × synsets, joined by any of these pointers.

        Those between two words are left out, as they would betray a member that training hides.
        """
        return self._joined(self.pointers.of_type(*types) & ~self.pointers.joins_words)

    @stored
    def name_order(self) -> Ints:
        """Each synset's place in the order of their names."""
        return numbered(self.synset_names)

    @stored
    def hypernyms(self) -> csr_array:
        """synsets × synsets, for instances too."""
        return self.related(*HYPERNYMS)

    @stored
    def is_instance(self) -> Bools:
        return row_sizes(self.related("INSTANCE_HYPERNYM")) > 0

    @stored
    def is_offensive(self) -> Bools:
        """All of its members are."""
        marked = self.offensive.sum(axis=0)
        return (marked > 0) & (marked == row_sizes(self.members))

    @stored
    def heads(self) -> csr_array:
        """synsets × synsets: from a satellite adjective to its head."""
        return binary(self.related("SIMILAR_TO") * self.satellite[:, None])

    @stored
    def antonyms(self) -> csr_array:
        """synsets × synsets. Adjectives have indirect ones too: damp is opposed to arid."""
        direct = self._joined(self.pointers.of_type("ANTONYM"))
        of_head = direct + self.heads @ direct
        return binary(of_head + of_head @ self.heads.T)

    def _joined(self, pointers: Bools) -> csr_array:
        ends = self.pointers.source[pointers], self.pointers.target[pointers]
        return from_edges(*ends, (len(self.synsets),) * 2)


def _reopened(store: Store, key: object) -> Snapshot:
    if (snapshot := store.find("Snapshot", key, Snapshot)) is None:
        raise AnalysisError("The graph was edited meanwhile. Run the command again.")
    return snapshot.kept_in(store, key)


def _copied(columns: dict[str, Any]) -> Snapshot:
    return Snapshot(**columns).kept_in(Store(None), None)

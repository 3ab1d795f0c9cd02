"""What the classifiers learn from: WordNet's own words, each hidden and then asked for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.candidates import Candidates, Words, in_batches, words_with_targets
from kb_analytics.attachments.features import graph_features
from kb_analytics.attachments.naming import Features, matrix
from kb_analytics.errors import AnalysisError
from kb_analytics.papers import families
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Bools, Floats, Ints, binary, row, row_sizes

MOST_TRIPLES = 600_000  # about all that the default data has; a larger graph is sampled
MOST_PER_WORD = 5_000
NON_MEMBERS_KEPT = 0.2
FEWEST_MEMBERS = 5
RARE = 4.0  # the Zipf value under which a known word can pass for a new one


@dataclass(frozen=True)
class Examples:
    """Labelled rows of features. `word` and `synset` say what a split must keep apart."""

    names: list[str]
    X: Floats
    y: Bools
    weight: Floats  # the number of candidates that a row stands for
    word: Ints  # the same for every part of speech of a name
    synset: Ints

    def __getitem__(self, rows: Ints | Bools) -> Self:
        return type(self)(self.names, *(column[rows] for column in self._columns))

    def only(self, names: list[str]) -> Self:
        return replace(self, names=names, X=self.X[:, [self.names.index(name) for name in names]])

    @property
    def _columns(self) -> tuple[np.ndarray, ...]:
        return self.X, self.y, self.weight, self.word, self.synset

    @classmethod
    def join(cls, parts: Iterable[Self]) -> Self:
        found = list(parts)
        members = sum(int(part.y.sum()) for part in found)
        if min(members, sum(len(part.y) for part in found) - members) < FEWEST_MEMBERS:
            raise AnalysisError(
                f"There is too little to learn from: {members} candidates are members in WordNet. "
                f"At least {FEWEST_MEMBERS} members and as many non-members are needed. "
                "Load more paraphrases, as with `kb load ppdb`."
            )
        columns = zip(*(part._columns for part in found), strict=True)
        return cls(found[0].names, *map(np.concatenate, columns))


def known_ids(background: Background, seed: int) -> Ints:
    """A sample of the candidates that WordNet knows. The rest are unlabelled, not negative."""
    known = background.snapshot.in_wordnet
    triples = binary(background.snapshot.links) @ background.polysemy
    usable = np.flatnonzero(known & (triples > 0) & (triples <= MOST_PER_WORD))
    shuffled = np.random.default_rng(seed).permutation(usable)
    return np.sort(shuffled[np.cumsum(triples[shuffled], dtype=np.int64) <= MOST_TRIPLES])


def known_words(background: Background, seed: int) -> Words:
    ids = known_ids(background, seed)
    return words_with_targets(background.snapshot, ids)


def thinned(words: Words, background: Background, new: Ints, seed: int) -> Words:
    """Rare known words made to look like the `new` ones: few paraphrases, and seldom a vector."""
    random = np.random.default_rng(seed)
    rare = words[np.flatnonzero(background.zipf[words.ids] < RARE) if len(new) else new]
    models = random.choice(new, len(rare))
    links = rare.links.copy()
    for number, degree in enumerate(row_sizes(background.snapshot.links)[models].tolist()):
        weights = row(links, number)[1]
        weights[random.permutation(len(weights))[degree:]] = 0
    links.eliminate_zeros()
    return replace(
        rare,
        links=links,
        targets=binary(csr_array(rare.targets * links)),
        vectorless=~background.spaces.words.has(models),
        unmentioned=np.ones(len(rare), bool),
    )


def open_examples(
    background: Background,
    samples: Iterable[Words],
    seed: int,
    measure: Callable[[Background, Candidates], Features] = graph_features,
) -> Examples:
    """Pairs of every kind, with most non-members left out."""
    random = np.random.default_rng(seed)

    def examples(candidates: Candidates) -> Examples:
        features, y = measure(background, candidates), candidates.is_member
        share = NON_MEMBERS_KEPT if len(y) > 2_000 else 1.0  # a small graph has none to spare
        weight = np.where(y, 1, 1 / share)
        word = background.snapshot.name_numbers[candidates.pair_word]
        found = Examples(list(features), matrix(features), y, weight, word, candidates.pair_synset)
        return found[y | (random.random(len(y)) < share)]

    return Examples.join(
        part for words in samples for part in _each(background.snapshot, words, examples)
    )


def closed_examples(background: Background, words: Words, *, extended: bool) -> Examples:
    """For the paper's classifier: triples whose word belongs to one of the target's synsets."""

    def examples(candidates: Candidates) -> Examples:
        features = families.features(background, candidates, extended=extended)
        y, word = (
            candidates.is_member[candidates.pair],
            background.snapshot.name_numbers[candidates.word],
        )
        ones = np.ones(len(y))
        return Examples(list(features), matrix(features), y, ones, word, candidates.synset)

    return Examples.join(_each(background.snapshot, closed(background.snapshot, words), examples))


def closed(snapshot: Snapshot, words: Words) -> Words:
    """The words with only those targets that they share a synset with."""
    synonyms = snapshot.senses[words.ids] @ snapshot.members
    return replace(words, targets=binary(csr_array(words.targets * synonyms)))


def _each(
    snapshot: Snapshot, words: Words, examples: Callable[[Candidates], Examples]
) -> Iterator[Examples]:
    done = 0
    for candidates in in_batches(snapshot, words):
        yield examples(candidates)
        done += len(candidates.words)
        snapshot.store.progress(
            "Preparing to train", done, int(np.count_nonzero(row_sizes(words.targets)))
        )

"""The sense model: how well a word in its sentence fits each of its senses, or none."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, Self, cast

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.doc import Encoding
from kb_analytics.groups import Groups
from kb_analytics.logistic import expit, softmax
from kb_analytics.models import Arrays, shipped_arrays
from kb_analytics.senses import heads, missing
from kb_analytics.senses.encoder import SentenceEncoder, shared_encoder
from kb_analytics.senses.large_encoder import LargeEncoder
from kb_analytics.senses.network import open_network
from kb_analytics.senses.new_senses import NewSenseVectors
from kb_analytics.senses.prior import sense_mass
from kb_analytics.senses.space import LargeSenseSpace, SenseSpace
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.snapshot import Index, Sense, Snapshot, stored
from kb_analytics.snapshot.new_senses import NewSenses
from kb_analytics.sparse import Floats, Ints
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of, word_name

Senses = tuple[Sense, ...]  # all those of one word

FIT_IN_PART = 0.5  # the power with which the fit of its senses speaks for a part of speech
NEW_SENSE_COUNT = 1.0  # a glossary's sense is taken to be as common as one labelled so many times


class Ambiguity(NamedTuple):
    """Some tokens of a sentence, and the senses of each word that they may be."""

    at: list[int]
    words: Sequence[Senses]


class Weighed(NamedTuple):
    probabilities: Floats  # of every sense, given that it has one of them
    missing: float  # that it has none
    vector: Floats
    doubts: Floats  # the features of `missing`


class SenseModel:
    """`folder` holds the encoder's files.

    With the weights of the `large` model, its encoder reads each sentence too, and both count.
    """

    def __init__(
        self, snapshot: Snapshot, folder: Path, weights: Arrays, large: Arrays | None = None
    ) -> None:
        self.snapshot, self.weights = snapshot, weights
        self.texts = TextVectors(snapshot.store, folder)
        shared = weights["examples"], self.texts

        def small() -> SentenceEncoder:
            return shared_encoder(open_network(snapshot.store, folder, weights))

        self.space = SenseSpace(snapshot, weights, *shared, small)
        self.spaces, self.key = [self.space], self.space.key
        if large:
            encoder = LargeEncoder(self.encoder.pieces, large)
            self.spaces.append(LargeSenseSpace(snapshot, large, *shared, lambda: encoder))
        self.new_vectors: NewSenseVectors | None = None
        self.encode = lru_cache(300)(self._encode)
        self._positions = lru_cache(20_000)(self._find_positions)
        self._priors = lru_cache(20_000)(self._prior_terms)

    @classmethod
    def shipped(cls, snapshot: Snapshot, folder: Path, *, large: bool = False) -> "SenseModel":
        more = shipped_arrays(snapshot.store, "senses_large") if large else None
        return cls(snapshot, folder, shipped_arrays(snapshot.store, "senses"), more)

    def knowing(self, senses: NewSenses) -> Self:
        """The same model, which can weigh these senses too."""
        other = copy(self)
        other.new_vectors = NewSenseVectors.of(self.space, senses) if senses else None
        return other

    @cached_property
    def encoder(self) -> SentenceEncoder:
        return cast(SentenceEncoder, self.space.encoder)

    def _encode(self, forms: tuple[str, ...]) -> Encoding:
        """One pass over a sentence, which serves all of its words."""
        states = [space.encoder.token_states(forms) for space in self.spaces]
        return Encoding(forms, states, *self.tags(states[0], heads.shapes(forms)))

    def tags(self, states: Floats, shapes: Sequence[int]) -> tuple[Floats, Floats, Floats]:
        """Each token's probabilities of TAGS and of PENN, and its log-odds of joining a phrase."""
        logits = heads.tag_logits(self.weights, states, shapes)
        penn = softmax(logits[:, :-1])
        return penn @ heads.TAG_OF_PENN, penn, logits[:, -1]

    def weigh(self, sentence: Encoding, ambiguities: Sequence[Ambiguity]) -> list[Weighed]:
        """A sense's probability is P(part of speech) times a softmax over that part's senses."""
        if not ambiguities:
            return []
        places, size = [one.at for one in ambiguities], len(ambiguities)
        vectors = self.word_vectors(sentence, places)
        words = [(n, senses) for n, one in enumerate(ambiguities) for senses in one.words if senses]
        if not words:
            return [Weighed(np.zeros(0), 1.0, vector, np.zeros(0)) for vector in vectors[0]]
        sizes = [len(senses) for _, senses in words]
        owner = np.repeat([n for n, _ in words], sizes)
        part = np.repeat([heads.TAGS.index(pos_of(senses[0].word)) for _, senses in words], sizes)

        fits = self.fits([v[owner] for v in vectors], [senses for _, senses in words])
        by_context = fits @ self._last["mix"][: fits.shape[1]]
        priors = np.vstack([self._priors(senses) for _, senses in words])
        odds = np.exp(by_context + priors[:, 0])
        group = owner * len(heads.TAGS) + part
        tag = np.array([sentence.tags_at(at) for at in places], float)[owner, part] + 1e-9
        in_part = np.bincount(group, odds)[group]
        shares = tag * odds / in_part
        covered = np.bincount(owner, shares, size).astype(float)
        shares *= (in_part / np.bincount(group, np.exp(priors[:, 0]))[group]) ** FIT_IN_PART
        shares /= np.bincount(owner, shares)[owner]

        rows = missing.Candidates(Groups(owner, size), fits, by_context, tag, shares, priors[:, 1:])
        doubts = missing.features(rows, covered)
        chances = np.where(covered > 0, missing.chances(self._last, doubts), 1).tolist()
        each = np.split(shares, np.searchsorted(owner, np.arange(1, size)))
        return list(map(Weighed, each, chances, vectors[0], doubts))

    def word_vectors(self, sentence: Encoding, places: Sequence[Sequence[int]]) -> list[Floats]:
        """In each space."""
        spaces = zip(self.spaces, sentence.states, strict=True)
        return [space.words(states, places) for space, states in spaces]

    def fits(self, words: Sequence[Floats], senses: Sequence[Senses]) -> Floats:
        """For each sense, in each space: how its row of `words` fits its texts and its uses.

        A new sense is in the first space alone, as the large encoder would take minutes to read a
        glossary. Its fits there stand for the others.
        """
        synsets, edges, new = np.hstack(list(map(self._positions, senses)))
        spaces = zip(self.spaces, words, strict=True)
        found = np.hstack([_fits(space, vectors, synsets, edges) for space, vectors in spaces])
        if self.new_vectors and (is_new := new >= 0).any():
            own = _fits(self.new_vectors, words[0][is_new], new[is_new], new[is_new])
            found[is_new] = np.tile(own, len(self.spaces))
        return found

    def _find_positions(self, senses: Senses) -> Ints:
        """Each sense's among the synsets, the memberships and the new senses, or -1."""
        edges, word = self.snapshot.memberships, self.snapshot.words.find(senses[0].word)
        own = range(*edges.offsets[word : word + 2]) if word >= 0 else ()
        edge = {edges.synset.item(at): at for at in own}
        rows = [(s.synset, edge.get(s.synset, -1) if s.new < 0 else -1, s.new) for s in senses]
        return np.array(rows).T

    # How common a sense is

    @stored
    def counted(self) -> Index:
        """The keys of the senses that were met in today's text."""
        return Index.of(self.weights["counted"].tobytes().decode().split())

    def modern_counts(self, senses: Sequence[Sense]) -> Floats:
        """In our labelled sentences, and in those that were loaded."""
        rows = [self.counted.find(sense.key or "") for sense in senses]
        counts = [self.weights["counts"].item(row) if row >= 0 else 0 for row in rows]
        prototypes, (_, edges, new) = self.space.prototypes, self._positions(tuple(senses))
        return counts + prototypes.loaded[prototypes.rows[edges]] + NEW_SENSE_COUNT * (new >= 0)

    def usual_shares(self, senses: Sequence[Sense]) -> Floats:
        """How often each of a word's senses is meant, before any context is seen."""
        if not senses:
            return np.zeros(0)
        ranks, counts = np.array([(max(s.rank, 1), s.frequency) for s in senses]).T
        old, new = sense_mass(counts, ranks), self.modern_counts(senses)
        mass = new + 2 * old / old.sum()  # the older counts weigh as two uses of today
        return mass / mass.sum()

    def prior_features(self, senses: Sequence[Sense]) -> Floats:
        """For each sense: how common it is."""
        ranks, counts = np.array([(max(s.rank, 1), s.frequency) for s in senses]).T
        return heads.prior_features(ranks, counts, self.modern_counts(senses))

    def _prior_terms(self, senses: Senses) -> Floats:
        """A row for each sense: its logit, and then the facts that `missing` uses.

        Ranks compare one lemma's senses. Between lemmas, as "saw" has, their counts decide.
        """
        features = self.prior_features(senses)
        logits = features @ self._last["mix"][-features.shape[1] :]
        of_lemma = np.log1p(sum(sense.frequency for sense in senses))
        logits += of_lemma - np.logaddexp.reduce(logits)
        zipf = self.snapshot.frequencies.zipf(word_name(senses[0].word))
        modern, mass = np.expm1(features[:, 0]), np.exp(features[:, 1])
        facts = missing.facts(senses, mass, modern, zipf, is_counted=self._is_counted)
        return np.column_stack([logits, facts])

    @cached_property
    def _is_counted(self) -> bool:
        return bool(self.snapshot.memberships.count.sum() >= missing.COUNTED)

    @property
    def _last(self) -> Arrays:
        """The weights that were fitted on all the spaces together."""
        return self.spaces[-1].weights

    def is_phrase(self, sentence: Encoding, phrase: Ambiguity, doubt: float) -> float:
        """The probability that tokens which spell a phrase are meant as it."""
        return float(expit(phrase_features(sentence, phrase, doubt) @ self.weights["phrase"]))


def _fits(space: SenseSpace | NewSenseVectors, words: Floats, texts: Ints, uses: Ints) -> Floats:
    by_text = np.vecdot(space.vectors(texts), words)
    by_use = np.vecdot(space.prototypes.vectors(uses), words)
    support = space.prototypes.support(uses)
    return np.column_stack([by_text, (support > 0) * (by_use - by_text), support * by_use, support])


def phrase_features(sentence: Encoding, phrase: Ambiguity, doubt: float) -> Floats:
    """`doubt` is the chance that none of the phrase's senses fits."""
    at, senses = phrase.at, [sense for some in phrase.words for sense in some]
    parts = {pos_of(sense.word) for sense in senses}
    tags = sentence.tags_at(at)
    has_function_word = any(sentence.forms[n].lower() in FUNCTION_WORDS for n in at)
    return np.array(
        [
            1,
            sentence.joins[at[1:]].clip(-4, 4).mean(),
            np.log(doubt + 0.01),
            np.log1p(sum(sense.frequency for sense in senses)),
            sum(tags[heads.TAGS.index(pos)] for pos in parts),
            "n" in parts and not has_function_word,
            "v" in parts,
            len(at) > 2,
        ]
    )

"""The sense model: how well a word in its sentence fits each of its senses."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.doc import Encoding
from kb_analytics.logistic import expit, softmax
from kb_analytics.models import Arrays, shipped_arrays
from kb_analytics.senses import heads
from kb_analytics.senses.encoder import SentenceEncoder, shared_encoder
from kb_analytics.senses.large_encoder import LargeEncoder
from kb_analytics.senses.network import open_network
from kb_analytics.senses.space import LargeSenseSpace, SenseSpace
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.sparse import Floats, Ints
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of

Senses = tuple[Sense, ...]  # all those of one word


class Ambiguity(NamedTuple):
    """Some tokens of a sentence, and the senses of each word that they may be."""

    at: list[int]
    words: Sequence[Senses]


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
        self.spaces = [self.space]
        if large:
            encoder = LargeEncoder(self.encoder.pieces, large)
            self.spaces.append(LargeSenseSpace(snapshot, large, *shared, lambda: encoder))
        self.encode = lru_cache(300)(self._encode)
        self._priors = lru_cache(20_000)(self._prior_logits)

    @classmethod
    def shipped(cls, snapshot: Snapshot, folder: Path, *, large: bool = False) -> "SenseModel":
        more = shipped_arrays(snapshot.store, "senses_large") if large else None
        return cls(snapshot, folder, shipped_arrays(snapshot.store, "senses"), more)

    @cached_property
    def encoder(self) -> SentenceEncoder:
        return cast(SentenceEncoder, self.space.encoder)

    def _encode(self, forms: tuple[str, ...]) -> Encoding:
        """One pass over a sentence, which serves all of its words."""
        states = [space.encoder.token_states(forms) for space in self.spaces]
        return Encoding(forms, states, *self.tags(states[0], heads.shapes(forms)))

    def tags(self, states: Floats, shapes: Sequence[int]) -> tuple[Floats, Floats]:
        """Each token's probability of each tag, and its log-odds of going on with a phrase."""
        logits = heads.tag_logits(self.weights, states, shapes)
        return softmax(logits[:, :-1]), logits[:, -1]

    def weigh(self, sentence: Encoding, ambiguities: Sequence[Ambiguity]) -> list[Floats]:
        """For each: the probability of every sense, given that it has one of them.

        That is P(part of speech) times a softmax over the senses of that part.
        """
        words = [(n, senses) for n, one in enumerate(ambiguities) for senses in one.words if senses]
        if not words:
            return [np.zeros(0) for _ in ambiguities]
        sizes = [len(senses) for _, senses in words]
        owner = np.repeat([n for n, _ in words], sizes)
        part = np.repeat([heads.TAGS.index(pos_of(senses[0].word)) for _, senses in words], sizes)
        synsets = np.array([sense.synset for _, senses in words for sense in senses])
        places = [one.at for one in ambiguities]

        fits = self.fits(sentence, places, owner, synsets)
        priors = np.concatenate([self._priors(senses) for _, senses in words])
        odds = np.exp(fits @ self._mix[: fits.shape[1]] + priors)
        group = owner * len(heads.TAGS) + part
        tags = np.array([sentence.tags_at(at) for at in places], float)
        shares = (tags[owner, part] + 1e-9) * odds / np.bincount(group, odds)[group]
        shares /= np.bincount(owner, shares)[owner]
        return np.split(shares, np.searchsorted(owner, np.arange(1, len(places))))

    def fits(
        self, sentence: Encoding, places: Sequence[Sequence[int]], owner: Ints, synsets: Ints
    ) -> Floats:
        """For each synset: how the word at `places[owner]` fits it, in each space."""
        spaces = zip(self.spaces, sentence.states, strict=True)
        return np.hstack([s.fits(s.words(states, places), owner, synsets) for s, states in spaces])

    def prior_features(self, senses: Sequence[Sense]) -> Floats:
        """For each sense: the size of its synset, and how common it is."""
        synsets, ranks, counts = np.array([(s.synset, s.rank, s.frequency) for s in senses]).T
        offsets = self.snapshot.lemmas.offsets
        members = np.log((offsets[synsets + 1] - offsets[synsets]).clip(1))
        return np.column_stack([members, heads.prior_features(ranks.clip(1), counts)])

    def _prior_logits(self, senses: Senses) -> Floats:
        """Ranks compare one lemma's senses. Between lemmas, as "saw" has, their counts decide."""
        features = self.prior_features(senses)
        terms = features * self._mix[-features.shape[1] :]
        of_lemma = np.log1p(sum(sense.frequency for sense in senses))
        return terms.sum(axis=1) + of_lemma - np.logaddexp.reduce(terms[:, 1:].sum(axis=1))

    @property
    def _mix(self) -> Floats:
        return self.spaces[-1].weights["mix"]

    def is_phrase(self, sentence: Encoding, at: list[int], senses: Sequence[Sense]) -> float:
        """The probability that tokens which spell a phrase with these senses are meant as it."""
        return float(expit(phrase_features(sentence, at, senses) @ self.weights["phrase"]))


def phrase_features(sentence: Encoding, at: list[int], senses: Sequence[Sense]) -> Floats:
    parts = {pos_of(sense.word) for sense in senses}
    tags = sentence.tags_at(at)
    has_function_word = any(sentence.forms[n].lower() in FUNCTION_WORDS for n in at)
    return np.array(
        [
            1,
            sentence.joins[at[1:]].mean(),
            np.log1p(sum(sense.frequency for sense in senses)),
            sum(tags[heads.TAGS.index(pos)] for pos in parts),
            "n" in parts and not has_function_word,
            "v" in parts,
            len(at) > 2,
        ]
    )

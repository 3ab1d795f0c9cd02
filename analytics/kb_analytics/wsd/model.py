"""The sense model: how well a word, in a sentence or as one by itself, fits each of some senses."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from pathlib import Path
from typing import NamedTuple, Protocol

import numpy as np
from scipy.special import expit, softmax

from kb_analytics.derived import renewing
from kb_analytics.embeddings.encoder import (
    WIDTH,
    AdaptedEncoder,
    SentenceEncoder,
    WordPieces,
    adapt,
)
from kb_analytics.embeddings.large_encoder import LargeEncoder
from kb_analytics.embeddings.text_store import TextStore
from kb_analytics.sparse import Floats
from kb_analytics.wsd import heads
from kb_analytics.wsd.inventory import BATCH, SenseInventory, SynsetText, WordSense
from kb_analytics.wsd.space import SenseSpace
from kb_analytics.wsd.uses import UseFinder
from kb_cypher import Progress, silent
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from kb_loaders.english.morphology import Lemmatiser

Arrays = Mapping[str, np.ndarray]
Positions = Sequence[int]  # of a word's or a phrase's tokens in their sentence


class EncodedSentence(NamedTuple):
    """Its arrays have a row for each token."""

    tokens: Sequence[str]
    states: Sequence[Floats]  # from each encoder
    tags: Floats  # the probability of each of heads.TAGS
    joins: Floats  # the log-odds that it goes on with the phrase before it
    words: dict[tuple[int, ...], list[Floats]]  # what `word_vectors` has worked out, by position


class SenseModel(Protocol):
    def read(self, tokens: tuple[str, ...]) -> EncodedSentence:
        """One pass over a sentence, which serves all of its words."""

    def prepare(self, synsets: Iterable[str], progress: Progress) -> None:
        """Get ready to weigh these synsets, which is quicker for many at once."""

    def weigh(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> Floats:
        """The probability of each sense, given that the word has one of them."""

    def is_phrase(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> float:
        """The probability that tokens which spell a phrase with these senses are meant as it."""


class EncoderSenseModel:
    """`encoder` holds the network's files, and what is made from them is kept in `derived`.

    With the weights of the `large` model, its encoder reads each sentence too, and both are heard.
    """

    def __init__(
        self,
        weights: Arrays,
        inventory: SenseInventory,
        lemmatiser: Lemmatiser,
        encoder: Path,
        derived: Path,
        large: Arrays | None = None,
    ) -> None:
        self.inventory = inventory
        self._weights = weights = _widened(weights)
        self._finder = UseFinder(inventory.graph, lemmatiser, set(weights["examples"].tolist()))
        network, pieces = encoder / "model.onnx", WordPieces(encoder)
        self.encoder = AdaptedEncoder(_adapted(network, weights, derived), pieces)
        self._spaces = [SenseSpace(weights, self.encoder)]
        if large:
            large = _widened(large)
            self._spaces.append(SenseSpace(large, LargeEncoder(pieces, large)))
        # Synsets are read by the network as it was published.
        self._store = TextStore(
            derived / "texts.sqlite", cache(lambda: SentenceEncoder(network, pieces))
        )
        self._recent = lru_cache(300)(self._read)

    @property
    def space(self) -> SenseSpace:
        """The default model's."""
        return self._spaces[0]

    def read(self, tokens: tuple[str, ...]) -> EncodedSentence:
        return self._recent(tokens)

    def prepare(self, synsets: Iterable[str], progress: Progress) -> None:
        if new := self.inventory.synsets({id for id in synsets if id not in self._spaces[-1]}):
            glosses, extended = encoded_texts(self._store, new, progress)
            uses = self._finder.uses(new)
            for space, (row, synset) in product(self._spaces, enumerate(new)):
                space.add(synset, glosses[row], extended[row], uses[synset.id])

    def synset_vectors(self, synsets: Sequence[str], progress: Progress) -> Floats:
        """A unit vector for each synset, from its texts."""
        self.prepare(synsets, progress)
        return self.space.points(synsets)[0] if synsets else np.zeros((0, WIDTH), np.float32)

    def text_vectors(self, texts: Sequence[str], progress: Progress) -> Floats:
        """A unit vector for each text, in half precision, as the published network reads it."""
        return self._store.vectors(texts, progress)

    def embed(self, synsets: Sequence[SynsetText], progress: Progress) -> tuple[Floats, Floats]:
        """The encoded glosses and the sense vectors of many synsets, which are not remembered."""
        glosses, extended = encoded_texts(self._store, synsets, progress)
        vectors = np.empty_like(glosses)
        for start in range(0, len(synsets), BATCH):
            # In double precision, so that what is left after rounding does not show the batch.
            some = slice(start, start + BATCH)
            inputs = glosses[some].astype(float), extended[some].astype(float)
            vectors[some] = self.space.vectors(synsets[some], *inputs)
        return glosses, vectors

    def word_vectors(self, sentence: EncodedSentence, at: Positions) -> list[Floats]:
        """The word at these tokens, in each space."""
        if (key := tuple(at)) not in sentence.words:
            spaces = zip(self._spaces, sentence.states, strict=True)
            sentence.words[key] = [space.word(states, at) for space, states in spaces]
        return sentence.words[key]

    def weigh(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> Floats:
        """P(part of speech) times a softmax over that part's senses."""
        parts = np.array([heads.TAGS.index(pos_of(sense.word)) for sense in senses])
        shares = sentence.tags[at].mean(axis=0)[parts].astype(float) + 1e-9
        for part in set(parts.tolist()):
            if len(same := np.flatnonzero(parts == part).tolist()) > 1:
                shares[same] *= softmax(self._logits(sentence, at, [senses[n] for n in same]))
        return shares / shares.sum()

    def features(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> Floats:
        """For each sense: how the word fits it in each space, its size, and how common it is."""
        self.prepare(ids := [sense.synset for sense in senses], silent)
        words = zip(self._spaces, self.word_vectors(sentence, at), strict=True)
        fits = (space.fits(word, ids) for space, word in words)
        ranks, counts = np.array([(sense.rank, sense.frequency) for sense in senses], float).T
        members = np.log([[len(synset.lemmas)] for synset in self.inventory.synsets(ids)])
        return np.hstack([*fits, members, heads.prior_features(ranks, counts)])

    def is_phrase(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> float:
        return float(expit(phrase_features(sentence, at, senses) @ self._weights["phrase"]))

    def _logits(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> Floats:
        """Ranks compare one lemma's senses. Between lemmas, as "saw" has, their counts decide."""
        terms = self.features(sentence, at, senses) * self._spaces[-1].weights["mix"]
        logits, priors = terms.sum(axis=1), terms[:, -heads.PRIOR_FEATURES :].sum(axis=1)
        for word in {sense.word for sense in senses}:
            own = [n for n, sense in enumerate(senses) if sense.word == word]
            count = sum(senses[n].frequency for n in own)
            logits[own] += np.log1p(count) - np.logaddexp.reduce(priors[own])
        return logits

    def _read(self, tokens: tuple[str, ...]) -> EncodedSentence:
        states = [space.encoder.token_states(tokens) for space in self._spaces]
        return EncodedSentence(tokens, states, *self.tags(states[0], heads.shapes(tokens)), {})

    def tags(self, states: Floats, shapes: Sequence[int]) -> tuple[Floats, Floats]:
        """Each token's probability of each tag, and its log-odds of going on with a phrase."""
        logits = heads.tag_logits(self._weights, states, shapes)
        return softmax(logits[:, :-1], axis=1), logits[:, -1]


def encoded_texts(
    store: TextStore, synsets: Sequence[SynsetText], progress: Progress
) -> list[Floats]:
    """The vectors of these synsets' glosses, and those of their extended texts."""
    texts = [synset.gloss for synset in synsets] + [synset.extended for synset in synsets]
    return np.split(store.vectors(texts, progress), 2)


def _widened(weights: Arrays) -> Arrays:
    """They ship in half precision, in which numpy is slow."""
    return {n: w.astype(np.float32) if w.dtype == np.float16 else w for n, w in weights.items()}


def _adapted(network: Path, weights: Arrays, derived: Path) -> Path:
    """The file of the network that reads sentences."""
    adapters = {name: w for name, w in weights.items() if name.startswith("encoder.")}
    digest = hashlib.sha256(b"".join(w.tobytes() for w in adapters.values())).hexdigest()
    if not (path := derived / "encoder" / f"adapted-{digest[:16]}.onnx").exists():
        with renewing(path) as scratch:
            adapt(network, adapters, scratch)
    return path


def phrase_features(
    sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
) -> Floats:
    parts = {pos_of(sense.word) for sense in senses}
    tags = sentence.tags[at].mean(axis=0)
    has_function_word = any(sentence.tokens[n].lower() in FUNCTION_WORDS for n in at)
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

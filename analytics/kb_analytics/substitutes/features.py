"""The features of a substitute that the default install has.

Features are named by group: `word` and `graph` ignore the sentence, `context` ignores the senses,
and `sense` weighs the senses by their probability in this sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.embeddings.sif import SifEmbedder
from kb_analytics.embeddings.vectors import unit
from kb_analytics.logistic import softmax
from kb_analytics.sparse import Floats, row
from kb_analytics.substitutes.candidates import KINDS, TargetEntry
from kb_analytics.substitutes.context_model import Context, ContextModel
from kb_analytics.substitutes.grammar import Demands, Grammar
from kb_analytics.substitutes.listings import Listings
from kb_analytics.substitutes.neighbourhood import Neighbourhood
from kb_analytics.substitutes.strict import StrictSynonyms
from kb_analytics.substitutes.weights import Features
from kb_loaders.english.ids import PARTS_OF_SPEECH, word_name

EVERYDAY = 4.3  # the Zipf value of words such as "clever" and "insect"
UNTIED = 0.1  # the closeness that vectors alone can give a lemma to the senses
TIED = 0.4  # the closeness from which a lemma counts as a word of some sense
SHARPNESS = 10  # of the softmax over its cosines with them
# WordNet's. Attachments and clusters bring candidates, but as features they add nothing.
TIES = {kind: number for kind, number in KINDS.items() if number < KINDS["attachment"]}


@dataclass(frozen=True)
class Target:
    """A token that is to be replaced, with all that is known before any candidate is considered."""

    token: Token
    entry: TargetEntry
    context: Context
    senses: Floats  # their vectors, among those of words
    demands: Demands

    @property
    def belief(self) -> Floats:
        """P(sense | context), for each of the entry's senses."""
        return self.token.belief


class WordProfile(NamedTuple):
    """What is known of a candidate by itself."""

    vector: Floats
    key: int
    zipf: float
    tagged: float
    pos_share: float
    in_wordnet: bool


class FeatureExtractor:
    def __init__(
        self,
        neighbourhood: Neighbourhood,
        context_model: ContextModel,
        grammar: Grammar,
        listings: Listings | None,
        strict: StrictSynonyms,
    ) -> None:
        self.neighbourhood, self.context_model = neighbourhood, context_model
        self.grammar, self.listings, self.strict = grammar, listings, strict
        self._sense_vectors = lru_cache(maxsize=5_000)(self._embed_senses)
        self._embedder = SifEmbedder(context_model.vectors, context_model.snapshot.frequencies)
        self.word = lru_cache(maxsize=20_000)(self._word)

    def target(self, token: Token, entry: TargetEntry) -> Target:
        senses = self._sense_vectors(entry.word, *entry.senses)
        return Target(
            token, entry, self.context_model.context(token), senses, self.grammar.demands(token)
        )

    def _embed_senses(self, target: str, *synsets: int) -> Floats:
        snapshot = self.neighbourhood.snapshot
        members = (
            {snapshot.words[word] for word in row(snapshot.members, synset)[0].tolist()} - {target}
            for synset in synsets
        )
        return self._embedder.senses(
            map(sorted, members), (snapshot.definitions[s] for s in synsets)
        )

    def words(self, lemmas: Sequence[str], pos: str) -> list[WordProfile]:
        return [self.word(f"{lemma}.{pos}") for lemma in lemmas]

    def affinity(self, target: Target, lemmas: Sequence[str]) -> Floats:
        """lemmas × senses: which of the target's senses each lemma expresses, in any sentence."""
        vectors = _column(self.words(lemmas, target.token.pos), "vector")
        by_vectors = softmax(SHARPNESS * vectors @ target.senses.T)
        closeness = target.entry.closeness(lemmas) + UNTIED * by_vectors
        return closeness / closeness.sum(axis=1, keepdims=True)

    def features(self, target: Target, lemmas: Sequence[str]) -> Features:
        words, entry = self.words(lemmas, target.token.pos), target.entry
        listed = self.listings and self.listings.features(
            entry.word, lemmas, entry.senses, target.belief
        )
        return {
            **(listed or {}),
            **self.strict.features(entry.word, lemmas, entry.senses, entry.new, target.belief),
            "grammar.breaks": np.array([*map(target.demands.breaks, lemmas)]),
            "grammar.violates_frame": np.array([*map(target.demands.violates_frame, lemmas)]),
            **self._of_words(target.token, lemmas, words),
            **self._of_graph(target.entry, lemmas),
            **self._of_context(target.context, words),
            **self._of_senses(target, lemmas, words),
        }

    def _of_words(
        self, token: Token, lemmas: Sequence[str], words: Sequence[WordProfile]
    ) -> Features:
        cosine = _column(words, "vector") @ self.word(token.word).vector
        zipf = _column(words, "zipf")
        return {
            "word.cosine": cosine,
            "word.cosine_squared": cosine**2,
            "word.has_vector": cosine != 0,
            "word.zipf": zipf,
            "word.unusual": (zipf - EVERYDAY) ** 2,
            "word.tagged": np.log(_column(words, "tagged")),
            "word.pos_share": np.log(_column(words, "pos_share")),
            "word.in_wordnet": _column(words, "in_wordnet"),
            "word.phrase": np.array([" " in lemma for lemma in lemmas]),
            "word.hyphen": np.array(["-" in lemma for lemma in lemmas]),
            "word.same_stem": np.array([lemma[:4] == token.lemma[:4] for lemma in lemmas]),
        }

    def _of_graph(self, entry: TargetEntry, lemmas: Sequence[str]) -> Features:
        ties = entry.ties(lemmas).max(axis=2, initial=0)
        return {
            **{f"graph.{kind}": ties[:, number] for kind, number in TIES.items()},
            "graph.paraphrase": np.array([entry.paraphrases.get(lemma, 0) for lemma in lemmas]),
        }

    def _of_context(self, context: Context, words: Sequence[WordProfile]) -> Features:
        before, after = self.context_model.lifts(_column(words, "key"), context)
        return {
            "context.whole": _column(words, "vector") @ self.context_model.direction(context.whole),
            "context.before": before,
            "context.after": after,
        }

    def _of_senses(
        self, target: Target, lemmas: Sequence[str], words: Sequence[WordProfile]
    ) -> Features:
        senses, belief = target.senses, target.belief
        likely = np.sqrt(target.entry.ties(lemmas) ** 2 @ belief)
        # How likely the lemma's sense is here, beside the likeliest. With no senses, 1.
        odds = self.affinity(target, lemmas) @ belief / belief.max() if len(belief) else 1
        return {
            "sense.odds": np.log(odds * np.ones(len(lemmas))),
            "sense.unlikely": np.log(_agreement(target.entry.closeness(lemmas), belief)),
            **{f"sense.{kind}": likely[:, number] for kind, number in TIES.items()},
            "sense.meaning": _column(words, "vector") @ unit(belief @ senses),
        }

    def _word(self, word: str) -> WordProfile:
        lemma, context_model = word_name(word), self.context_model
        tagged = context_model.cooccurrence.tagged
        return WordProfile(
            vector=context_model.vectors.of_words([word])[0],
            key=context_model.keys([lemma])[0],
            zipf=max(context_model.snapshot.frequencies.zipf(lemma) - 2 * (" " in lemma), 1),
            tagged=tagged(word),
            pos_share=tagged(word) / sum(tagged(f"{lemma}.{pos}") for pos in PARTS_OF_SPEECH),
            in_wordnet=word in self.neighbourhood.snapshot.wordnet_words,
        )


def _agreement(closeness: Floats, belief: Floats) -> Floats:
    """How likely the senses that each lemma is tied to are, beside the likeliest. If none, 1."""
    closest = closeness.max(axis=1, initial=0)
    supported = (closeness * belief).max(axis=1, initial=0) + 1e-4
    return np.where(closest >= TIED, supported / (closest * belief.max(initial=0) + 1e-4), 1)


def _column(words: Sequence[WordProfile], field: str) -> np.ndarray:
    return np.array([getattr(word, field) for word in words])

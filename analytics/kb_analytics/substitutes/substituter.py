"""From a token to its substitutes, best first, each with its sense."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kb_analytics.doc import Span, Token
from kb_analytics.senses.reader import Reader
from kb_analytics.snapshot import Sense
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.candidates import KINDS, CandidateSource
from kb_analytics.substitutes.features import FeatureExtractor, Target
from kb_analytics.substitutes.offence import OffenceFilter
from kb_analytics.substitutes.rankers import LinearRanker, Ranker
from kb_analytics.threads import without_blas_threads
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.inflection import inflect
from kb_loaders.english.negation import opposed
from kb_loaders.english.respelling import is_respelling
from kb_loaders.english.spelling import normalise, skeleton
from kb_loaders.english.tokens import parts

LEAST_COSINE = 0.2  # of a substitute with a word that WordNet lacks

_skeleton = lru_cache(200_000)(skeleton)


class Choice(NamedTuple):
    number: int  # its position among the candidates
    lemma: str
    score: float
    sense: Sense | None


class Ranking(NamedTuple):
    sense: Sense | None
    choices: list[Choice]


@dataclass(frozen=True)
class Substituter:
    reader: Reader
    candidates: CandidateSource
    extractor: FeatureExtractor
    default: LinearRanker
    offence: OffenceFilter
    offensive: bool = False  # whether slurs and obscenities may be offered

    def target(self, token: Token) -> Target:
        return self.extractor.target(token, self.candidates.entry(token.word))

    def marked(self, spans: Sequence[Span]) -> Iterator[Target]:
        """The target that each span marks."""
        for span, doc in zip(spans, self.reader.read(spans), strict=True):
            yield self.target(doc.tokens[0] if span.lemma else _as_replaced(doc.tokens[0]))

    def lemma(self, text: str, pos: str) -> str:
        """The lemma of a candidate, which may have been given inflected."""
        return self.reader.snapshot.lemmatiser.lemma(normalise(text), pos)

    def drawn(self, target: Target) -> list[str]:
        """The graph's candidates that may be offered. A name has none."""
        if target.token.is_name:
            return []
        lemmas = self.fit_to_offer(target, target.entry.drawn)
        if target.token.word in self.reader.snapshot.wordnet_words:
            return lemmas
        return [w for w in lemmas if w in target.entry.links or self._is_credible(target, w)]

    def _is_credible(self, target: Target, lemma: str) -> bool:
        """For a word that WordNet lacks, whose paraphrases are often look-alikes: app, pal."""
        token, entry = target.token, target.entry
        itself, other = self.extractor.words([token.lemma, lemma], token.pos)
        if itself.vector.any() and other.vector.any():
            return bool(itself.vector @ other.vector >= LEAST_COSINE)
        is_alike = lemma in token.lemma or lemma[:3] == token.lemma[:3]
        return lemma in entry.paraphrases and not is_alike and len(lemma) > 3

    def fit_to_offer(self, target: Target, lemmas: Iterable[str]) -> list[str]:
        """Less junk, a part or a whole of the word, and the barred, offensive and ungrammatical."""
        token, entry, snapshot = target.token, target.entry, self.reader.snapshot
        objects = self.offence.objection(
            entry, target.belief, plural=token.tag == "NNS", offensive=self.offensive
        )
        own_parts = parts(token.lemma) if " " in token.lemma else ()
        lemmas = list(lemmas)
        words = snapshot.words.positions(f"{lemma}.{token.pos}" for lemma in lemmas)
        return [
            lemma
            for lemma, is_junk in zip(lemmas, snapshot.is_junk[words] & (words >= 0), strict=True)
            if not is_junk or lemma in entry.accepted or lemma in entry.glossed
            if not _has_as_part(lemma, token.lemma) and lemma not in own_parts
            if not self.barred(target, lemma)
            if not objects(lemma) and not target.demands.breaks(lemma)
        ]

    def barred(self, target: Target, lemma: str) -> bool:
        """Whether a lemma is the word itself in any form or spelling, its opposite, or blocked."""
        token, lemmatiser = target.token, self.reader.snapshot.lemmatiser
        return (
            _skeleton(lemma) in (_skeleton(token.lemma), _skeleton(token.form))
            or (lemma in target.entry.close and is_respelling(token.lemma, lemma))
            or self.reader.overlay.blocks.bars(token.lemma, lemma)
            or lemma in target.entry.antonyms
            or (opposed(lemma, token.lemma) and lemma not in target.entry.synonyms())
            or (
                lemmatiser.may_be_inflected(lemma, token.pos)
                and token.lemma in lemmatiser.lemmas(lemma, token.pos)
            )
        )

    @without_blas_threads()
    def answer(self, target: Target, ranker: Ranker, given: Sequence[str] | None) -> Ranking:
        """Rank what the graph offers, or else all of the given lemmas, the unfit ones last."""
        lemmas = self.drawn(target) if given is None else given
        senses, belief = target.entry.own, target.belief
        if not lemmas:
            has_sense = senses and not target.token.is_name
            return Ranking(senses[int(belief.argmax())] if has_sense else None, [])
        scores = ranker(target, lemmas, given is None)
        if given is None and target.entry.accepted:
            scores = np.maximum(scores, _vouched(target, lemmas) * np.sort(scores)[-3:].min())
        unfit = np.array([given is not None and self.barred(target, w) for w in lemmas])
        meant, own_senses = None, [None] * len(lemmas)
        is_glossed = np.zeros(len(lemmas), bool)
        if senses:
            joint = self.extractor.affinity(target, lemmas) * belief
            sense, own = int(belief.argmax()), joint.argmax(axis=1).tolist()
            meant, own_senses = senses[sense], [senses[number] for number in own]
            if new := target.entry.new.get(sense):
                # A glossary knows its own terms better than the ranker does.
                is_glossed = np.isin(lemmas, [*new.strict])
                scores = np.where(is_glossed, scores.max(), scores)
            rejected = target.entry.rejected
            unfit |= [
                bool({(w, sense), (w, s)} & rejected) for w, s in zip(lemmas, own, strict=True)
            ]

        scores = np.where(unfit, min(scores.min(), 0), scores)
        order = np.lexsort((~is_glossed, -scores, unfit)).tolist()
        if given is None:
            order = self._one_spelling_each([n for n in order if not unfit[n]], lemmas)
        return Ranking(
            meant, [Choice(n, lemmas[n], float(scores[n]), own_senses[n]) for n in order]
        )

    def _one_spelling_each(self, order: Sequence[int], lemmas: Sequence[str]) -> list[int]:
        first: dict[str, int] = {}
        for number in order:
            first.setdefault(_skeleton(lemmas[number]), number)
        return list(first.values())


def _has_as_part(phrase: str, word: str) -> bool:
    """In any spelling: "bank check" has "cheque"."""
    words = parts(phrase)
    return word in words or (len(words) > 1 and any(is_respelling(word, part) for part in words))


def _vouched(target: Target, lemmas: Sequence[str]) -> Floats:
    """The chance that a reviewer accepted each for the sense that is meant.

    The ranker knows little of a rare word, so that lifts it towards the third place.
    """
    is_accepted = [lemma in target.entry.accepted for lemma in lemmas]
    return is_accepted * (target.entry.ties(lemmas)[:, KINDS["synonym"]] @ target.belief)


def _as_replaced(token: Token) -> Token:
    """A marked token as the word whose substitutes fit its place, where that is another."""
    form = normalise(token.form)
    if form in FUNCTION_WORDS and token.tags["other"] > 0.5:
        return replace(token, lemma=form, pos="x")  # as "like" is in "it tastes like chicken"
    # WordNet lists "bigger" beside "big", but its substitutes must be comparatives too.
    for word in (sense.word for sense in token.senses if token.word == f"{form}.a"):
        base = word_name(word)
        if (
            pos_of(word) == "a"
            and base != form
            and form in (inflect(base, "JJR"), inflect(base, "JJS"))
        ):
            return replace(token, lemma=base)
    return token

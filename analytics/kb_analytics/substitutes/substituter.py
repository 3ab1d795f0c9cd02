"""From a slot to its substitutes, best first, each with its sense."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np

from kb_analytics.sparse import Floats
from kb_analytics.substitutes.candidates import CandidateSource, TargetEntry
from kb_analytics.substitutes.features import FeatureExtractor, Question
from kb_analytics.substitutes.rankers import LinearRanker, Ranker
from kb_analytics.substitutes.reading import Reader
from kb_analytics.substitutes.slots import Slot
from kb_analytics.substitutes.tact import Tact
from kb_analytics.wsd.inventory import WordSense
from kb_cypher import Progress
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.negation import opposed
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import parts

_skeleton = lru_cache(200_000)(skeleton)


class Choice(NamedTuple):
    number: int  # its position among the candidates
    lemma: str
    score: float
    synset: int | None


class Ranking(NamedTuple):
    synset: int | None
    choices: list[Choice]


@dataclass(frozen=True)
class Substituter:
    candidates: CandidateSource
    extractor: FeatureExtractor
    default: LinearRanker
    reader: Reader
    tact: Tact
    progress: Progress
    offensive: bool = False  # whether slurs and obscenities may be offered

    def up_to_date(self) -> Self:
        """With what runs and reviewers have added since it was made."""
        now = self.candidates.up_to_date()
        return replace(self, candidates=now, reader=replace(self.reader, accepted=now.accepted))

    def asker(self, slots: Sequence[Slot]) -> Callable[[Slot], Question]:
        """Query the graph once for a batch of slots. The result makes the question for any."""
        targets = {slot.target for slot in slots}
        self.candidates.prepare(targets)
        self.reader.disambiguator.prepare(targets, self.progress)

        def ask(slot: Slot) -> Question:
            entry = self.candidates.entry(slot.target)
            return self.extractor.ask(slot, entry, self._belief(slot, entry))

        return ask

    def _belief(self, slot: Slot, entry: TargetEntry) -> Floats:
        """P(sense | context). One that a reviewer added comes after WordNet's own."""
        if len(entry.senses) < 2 or slot.pos not in PARTS_OF_SPEECH:
            return entry.prior
        disambiguator = self.reader.disambiguator
        own = {sense.synset: sense for sense in disambiguator.inventory.senses([slot.target])}
        ids = (self.candidates.lexicon.synsets[synset] for synset in entry.senses)
        senses = [own.get(id) or WordSense(slot.target, id, None, len(own) + 1, 0) for id in ids]
        return disambiguator.model.weigh(slot.mention.sentence, slot.mention.at, senses)

    def drawn(self, question: Question) -> list[str]:
        """The graph's candidates that may be offered. A name has none."""
        return [] if question.slot.is_name else self.fit_to_offer(question, question.entry.drawn)

    def fit_to_offer(self, question: Question, lemmas: Iterable[str]) -> list[str]:
        """Less junk, a part or a whole of the word, and the barred, tactless and ungrammatical."""
        slot, entry, junk = question.slot, question.entry, self.candidates.lexicon.junk
        objects = self.tact.objection(
            entry, question.belief, plural=slot.tag == "NNS", offensive=self.offensive
        )
        own_parts = parts(slot.lemma) if " " in slot.lemma else ()
        return [
            lemma
            for lemma in lemmas
            if f"{lemma}.{slot.pos}" not in junk or lemma in entry.accepted
            if slot.lemma not in parts(lemma) and lemma not in own_parts
            if not self.barred(question, lemma)
            if not objects(lemma) and not question.demands.breaks(lemma)
        ]

    def barred(self, question: Question, lemma: str) -> bool:
        """Whether a lemma is the word itself in any form or spelling, or its opposite."""
        slot, readings = question.slot, self.extractor.readings
        return (
            _skeleton(lemma) in (_skeleton(slot.lemma), _skeleton(slot.form))
            or lemma in question.entry.antonyms
            or (opposed(lemma, slot.lemma) and lemma not in question.entry.synonyms())
            or slot.lemma in readings.lemmas(lemma, slot.pos)
        )

    def answer(self, question: Question, ranker: Ranker, given: Sequence[str] | None) -> Ranking:
        """Rank what the graph offers, or else all of the given lemmas, the unfit ones last."""
        lemmas = self.drawn(question) if given is None else given
        synsets, belief = question.entry.senses, question.belief
        if not lemmas:
            has_sense = synsets and not question.slot.is_name
            return Ranking(synsets[belief.argmax()] if has_sense else None, [])
        scores = ranker(question, lemmas, given is None)
        unfit = np.array([given is not None and self.barred(question, w) for w in lemmas])
        synset, own_synsets = None, [None] * len(lemmas)
        if synsets:
            joint = self.extractor.affinity(question, lemmas) * belief
            sense, own = belief.argmax(), joint.argmax(axis=1).tolist()
            synset, own_synsets = synsets[sense], [synsets[number] for number in own]
            rejected = question.entry.rejected
            unfit |= [
                bool({(w, sense), (w, s)} & rejected) for w, s in zip(lemmas, own, strict=True)
            ]

        scores = np.where(unfit, min(scores.min(), 0), scores)
        order = np.lexsort((-scores, unfit)).tolist()
        if given is None:
            order = self._one_spelling_each([n for n in order if not unfit[n]], lemmas)
        return Ranking(
            synset, [Choice(n, lemmas[n], float(scores[n]), own_synsets[n]) for n in order]
        )

    def _one_spelling_each(self, order: Sequence[int], lemmas: Sequence[str]) -> list[int]:
        first: dict[str, int] = {}
        for number in order:
            first.setdefault(_skeleton(lemmas[number]), number)
        return list(first.values())

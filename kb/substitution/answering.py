"""From checked sentences to the results that users see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from kb.results.substituting import Edit, Substitute, Substitution
from kb.results.table import Table
from kb_analytics.substitutes.features import Question
from kb_analytics.substitutes.rankers import Ranker
from kb_analytics.substitutes.reading import Reader
from kb_analytics.substitutes.slots import Slot
from kb_analytics.substitutes.substituter import Choice, Substituter
from kb_analytics.wsd.spans import Mark
from kb_loaders.sentences import MarkedSentence

TOP = 10


@dataclass(frozen=True)
class Answerer:
    substituter: Substituter
    ranker: Ranker
    top: int | None

    @property
    def reader(self) -> Reader:
        return self.substituter.reader

    def up_to_date(self) -> Self:
        return replace(self, substituter=self.substituter.up_to_date())

    def substitutions(self, sentences: Sequence[MarkedSentence]) -> Iterator[Substitution]:
        # Given candidates are for the marked word, and not for a phrase around it.
        slots = self.reader.slots(
            [Mark(s.text, s.start, s.end, s.pos, alone=s.candidates is not None) for s in sentences]
        )
        ask = self.substituter.asker(slots)
        for sentence, slot in zip(sentences, slots, strict=True):
            yield self._substitution(ask(slot), sentence)

    def _substitution(self, question: Question, sentence: MarkedSentence) -> Substitution:
        given = sentence.candidates
        slot, lexicon = question.slot, self.reader.tagger.lexicon
        lemmas = None if given is None else [self.reader.lemma(word, slot.pos) for word in given]
        synset, choices = self.substituter.answer(question, self.ranker, lemmas)

        def name(synset: int | None) -> str | None:
            return None if synset is None else lexicon.synset_names[synset]

        if given is None:
            choices = list(islice(_one_of_each_form(choices, slot.fit), self.top or TOP))
        substitutes = Table(
            Substitute(
                lemma=choice.lemma if given is None else given[choice.number],
                form=slot.fit(choice.lemma),
                score=choice.score,
                sense=name(choice.synset),
                origin=question.entry.origin(choice.lemma),
                edits=edits(slot, choice.lemma, name(choice.synset), choice.score),
            )
            for choice in choices[: self.top]
        )
        definition = None if synset is None else lexicon.definitions[synset]
        return Substitution(
            slot.text,
            sentence.start,
            sentence.end,
            slot.lemma,
            slot.pos,
            name(synset),
            definition,
            substitutes,
            is_name=slot.is_name,
        )


def edits(slot: Slot, lemma: str, sense: str | None, score: float) -> Table[Edit]:
    return Table(
        Edit(start, end, slot.text[start:end], new, sense, score)
        for start, end, new in slot.splices(lemma)
    )


def _one_of_each_form(choices: Sequence[Choice], fit: Callable[[str], str]) -> Iterator[Choice]:
    """In the place of "bigger", the lemmas "large" and "larger" are one word."""
    seen = set()
    for choice in choices:
        if (form := fit(choice.lemma)) not in seen:
            seen.add(form)
            yield choice

"""Variants of texts, each with some words replaced."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from kb.results.substituting import Augmentation, Variant
from kb.results.table import Table
from kb.substitution.answering import edits
from kb_analytics.substitutes.features import Question
from kb_analytics.substitutes.replaceable import replaceable
from kb_analytics.substitutes.safety import Replacement, SafetyModel
from kb_analytics.substitutes.slots import Slot, Splice, spliced
from kb_analytics.threads import on_all_cores

TRIES = 8  # for each variant that is wanted, as draws may repeat
BOLDNESS = 8  # a replacement is drawn in proportion to this power of its score


@dataclass(frozen=True)
class Augmenter:
    safety: SafetyModel
    n: int
    rate: float
    seed: int
    min_score: float
    protect: Sequence[re.Pattern[str]]

    def up_to_date(self) -> Self:
        substituter = self.safety.substituter.up_to_date()
        return replace(self, safety=replace(self.safety, substituter=substituter))

    def augmentations(self, texts: Sequence[str]) -> Iterator[Augmentation]:
        substituter = self.safety.substituter
        slots = list(replaceable(substituter.reader, texts, self.protect, substituter.progress))
        ask = substituter.asker([slot for some in slots for slot in some])
        for text, own in zip(texts, slots, strict=True):
            yield Augmentation(text, Table(self._variants(text, own, ask)))

    def _variants(
        self, text: str, slots: Sequence[Slot], ask: Callable[[Slot], Question]
    ) -> list[Variant]:
        chance, found = random.Random(f"{self.seed} {text}"), dict[str, Variant]()
        wanted = max(round(self.rate * len(slots)), 1) if self.rate else 0
        safe: dict[int, list[Replacement]] = {}
        # Another ranker's models are not made to be shared by threads.
        spread = map if self.safety.ranker else on_all_cores

        def weigh(number: int) -> list[Replacement]:
            return self.safety.replacements(ask(slots[number]), self.min_score)

        def options(order: Iterator[int]) -> list[list[Replacement]]:
            """For the first words that have any. A word is weighed only when a draw comes to it."""
            first: list[list[Replacement]] = []
            while needed := list(islice(order, wanted - len(first))):
                new = [number for number in needed if number not in safe]
                safe.update(zip(new, spread(weigh, new), strict=True))
                first += filter(None, map(safe.get, needed))
            return first

        for _ in range(TRIES * self.n):
            drawn = [
                chance.choices(some, [one.score**BOLDNESS + 1e-9 for one in some])[0]
                for some in options(iter(chance.sample(range(len(slots)), len(slots))))
            ]
            if drawn:
                variant = self._variant(text, drawn)
                found.setdefault(variant.text, variant)
            if not drawn or len(found) == self.n:
                break
        return list(found.values())

    def _variant(self, text: str, drawn: Sequence[Replacement]) -> Variant:
        names = self.safety.substituter.candidates.lexicon.synset_names
        every = (e for r in drawn for e in edits(r.slot, r.lemma, names[r.synset], r.score))
        ordered = Table(sorted(every, key=lambda edit: (edit.start, edit.end)))
        return Variant(spliced(text, (Splice(e.start, e.end, e.new) for e in ordered)), ordered)

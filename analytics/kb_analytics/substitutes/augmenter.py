"""Variants of a text, each with some words replaced."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from kb_analytics.doc import Doc
from kb_analytics.substitutes.edits import spliced, splices
from kb_analytics.substitutes.replaceable import replaceable
from kb_analytics.substitutes.safety import Replacement, SafetyModel
from kb_analytics.threads import on_all_cores

TRIES = 8  # for each variant that is wanted, as draws may repeat
SCORE_EXPONENT = 8  # a replacement is drawn in proportion to this power of its score


@dataclass(frozen=True)
class Augmenter:
    safety: SafetyModel
    n: int
    rate: float
    seed: int
    min_score: float
    protect: Sequence[re.Pattern[str]]

    def variants(self, doc: Doc) -> dict[str, list[Replacement]]:
        """Up to `n` other texts, each with the replacements that make it."""
        tokens, chance = replaceable(doc, self.protect), random.Random(f"{self.seed} {doc.text}")
        wanted = max(round(self.rate * len(tokens)), 1) if self.rate else 0
        safe: dict[int, list[Replacement]] = {}

        def weigh(number: int) -> list[Replacement]:
            target = self.safety.substituter.target(tokens[number])
            return self.safety.replacements(target, self.min_score)

        def options(order: Iterator[int]) -> list[list[Replacement]]:
            """For the first words that have any. A word is weighed only when a draw comes to it."""
            first: list[list[Replacement]] = []
            while needed := list(islice(order, wanted - len(first))):
                new = [number for number in needed if number not in safe]
                safe.update(zip(new, on_all_cores(weigh, new), strict=True))
                first += filter(None, map(safe.get, needed))
            return first

        found: dict[str, list[Replacement]] = {}
        for _ in range(TRIES * self.n):
            drawn = [
                chance.choices(some, [one.score**SCORE_EXPONENT + 1e-9 for one in some])[0]
                for some in options(iter(chance.sample(range(len(tokens)), len(tokens))))
            ]
            if drawn:
                changes = (splice for one in drawn for splice in splices(one.token, one.lemma))
                found.setdefault(spliced(doc.text, changes), drawn)
            if not drawn or len(found) == self.n:
                break
        return found

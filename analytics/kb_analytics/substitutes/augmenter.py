"""Variants of a text, each with some words replaced."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from kb_analytics.doc import Doc, Token
from kb_analytics.substitutes.edits import Splice, spliced, splices
from kb_analytics.substitutes.replaceable import replaceable
from kb_analytics.substitutes.replacements import Replacement, Replacer

TRIES = 8  # for each variant that is wanted, as draws may repeat
SCORE_EXPONENT = 8  # a replacement is drawn in proportion to this power of its score


@dataclass(frozen=True)
class Augmenter:
    replacer: Replacer
    n: int
    rate: float
    seed: int

    def variants(self, doc: Doc, kept: Iterable[tuple[int, int]]) -> dict[str, list[Replacement]]:
        """Up to `n` other texts, each with the replacements that make it. The `kept` spans stay."""
        is_kept = bytearray(len(doc.text))
        for start, end in kept:
            is_kept[start:end] = b"\1" * (end - start)

        def is_free(start: int, end: int) -> bool:
            """An insertion counts as a change of the character before it."""
            return not any(is_kept[min(start, end - 1) : end])

        @cache
        def options(token: Token) -> list[Replacement]:
            every = self.replacer.replacements(token)
            return [one for one in every if all(is_free(*edit[:2]) for edit in _splices([one]))]

        tokens = [token for token in replaceable(doc) if is_free(token.start, token.end)]
        chance, found = random.Random(f"{self.seed} {doc.text}"), dict[str, list[Replacement]]()
        for _ in range(TRIES * self.n):
            if drawn := self._draw(tokens, options, chance):
                found.setdefault(spliced(doc.text, _splices(drawn)), drawn)
            if not drawn or len(found) == self.n:
                break
        return found

    def _draw(
        self,
        tokens: list[Token],
        options: Callable[[Token], list[Replacement]],
        chance: random.Random,
    ) -> list[Replacement]:
        """One for each of the first words, in a random order, that have any."""
        wanted = max(round(self.rate * len(tokens)), 1) if self.rate else 0
        having = filter(None, map(options, chance.sample(tokens, len(tokens))))
        return [
            chance.choices(some, [one.score**SCORE_EXPONENT + 1e-9 for one in some])[0]
            for some in islice(having, wanted)
        ]


def _splices(replacements: Iterable[Replacement]) -> Iterator[Splice]:
    return (splice for one in replacements for splice in splices(one.token, one.lemma))

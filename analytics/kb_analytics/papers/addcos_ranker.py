"""AddCos as the filtering paper ranks with it (its 3.2), with a window of one word."""

from collections.abc import Sequence
from dataclasses import dataclass

from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.papers import addcos
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.features import Target

WINDOW = 1


@dataclass(frozen=True)
class AddCos:
    vectors: Vectors

    def __call__(self, target: Target, lemmas: Sequence[str], drawn: bool) -> Floats:
        token = target.token
        window = [*token.before[-WINDOW:], *token.after[:WINDOW]]
        words = self.vectors.of_words([f"{lemma}.{token.pos}" for lemma in (token.lemma, *lemmas)])
        return words[1:] @ addcos.slots(words[0], self.vectors.of_tokens(window, context=True))

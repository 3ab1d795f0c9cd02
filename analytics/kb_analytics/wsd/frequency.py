"""The sense model's stand-in where there is no encoder: senses go by their frequency."""

from collections.abc import Iterable, Sequence

import numpy as np

from kb_analytics.sparse import Floats
from kb_analytics.wsd import heads
from kb_analytics.wsd.inventory import WordSense
from kb_analytics.wsd.model import EncodedSentence, Positions
from kb_cypher import Progress
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of

TITLE = heads.SHAPES.index("title")


class FrequencySenseModel:
    def read(self, tokens: tuple[str, ...]) -> EncodedSentence:
        """A function word is known by the list, and a name by its capital."""
        tags = np.zeros((len(tokens), len(heads.TAGS)))
        for row, token, shape in zip(tags, tokens, heads.shapes(tokens), strict=True):
            if token.lower() in FUNCTION_WORDS or not token[0].isalpha():
                row[heads.TAGS.index("other")] = 1
            elif shape == TITLE:
                row[heads.TAGS.index("name")] = 1
            else:
                row[:4] = 1 / 4
        return EncodedSentence(tokens, [], tags, np.zeros(len(tokens)), {})

    def prepare(self, synsets: Iterable[str], progress: Progress) -> None:
        """There is nothing to encode."""

    def weigh(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> Floats:
        mass = np.array([sense.frequency + 1 / sense.rank for sense in senses])
        return mass / mass.sum()

    def is_phrase(
        self, sentence: EncodedSentence, at: Positions, senses: Sequence[WordSense]
    ) -> float:
        """A compound noun is meant, and so is any phrase that was ever tagged."""
        is_compound = not any(sentence.tokens[n].lower() in FUNCTION_WORDS for n in at)
        return float(any(s.frequency or (is_compound and pos_of(s.word) == "n") for s in senses))

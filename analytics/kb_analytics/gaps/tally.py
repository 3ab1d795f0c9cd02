"""Counting the uses of missing words and senses as a corpus streams by, in bounded memory."""

import heapq
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from kb_analytics.doc import Doc, Token
from kb_analytics.sparse import Floats
from kb_loaders.english.affixes import PREFIXES
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from kb_loaders.english.morphology import guesses
from kb_loaders.english.prose import plain_characters

SAMPLE = 16  # uses that are kept of each word
MOST_WORDS = 10_000  # that are followed at once; past that, the rarer half is forgotten
LONGEST_WORD = 40  # letters
LONGEST_SENTENCE = 400  # characters that are kept
DOUBTED = 0.2  # the least chance of a missing sense with which a use is counted
LEAST_MISSING = 0.9  # the sum of those chances: about one use
LEAST_SHARE = 0.15  # of a known word's uses; the sense model doubts a few uses of every word


class Use(NamedTuple):
    sentence: str
    vector: Floats


@dataclass
class WordUses:
    """The uses of one word that may have no known sense. `sample` is drawn evenly from them."""

    is_unknown: bool
    count: int = 0
    missing: float = 0  # the sum of their chances of that
    capitalised: int = 0  # inside a sentence
    forms: Counter[str] = field(default_factory=Counter)
    sample: list[Use] = field(default_factory=list)

    def absorb(self, other: "WordUses") -> None:
        self.count += other.count
        self.capitalised += other.capitalised
        self.forms += other.forms
        self.sample += other.sample


class Tally:
    def __init__(self) -> None:
        self._words: dict[str, WordUses] = {}
        self._known: Counter[str] = Counter()  # all the uses of each word that has senses
        self._random = random.Random(0)
        self.has_words = False

    def add(self, doc: Doc) -> None:
        self.has_words |= bool(doc.tokens or doc.unknown)
        self._known.update(token.word for token in doc.tokens)
        doubted = [token for token in doc.tokens if token.missing >= DOUBTED]
        plain = plain_characters(doc.text) if doubted or doc.unknown else bytearray()
        for token in (*doc.unknown, *doubted):
            if plain[token.start] and _is_word(token):
                self._count(token)
        if len(self._words) > MOST_WORDS:
            kept = heapq.nlargest(MOST_WORDS // 2, self._words.items(), key=lambda w: w[1].count)
            self._words = dict(kept)

    def _count(self, token: Token) -> None:
        uses = self._words.setdefault(token.word, WordUses(is_unknown=not token.senses))
        uses.count += 1
        uses.missing += token.missing
        uses.capitalised += token.form.istitle() and not token.starts_sentence
        uses.forms[" ".join(token.form.lower().split())] += 1
        use = Use(_sentence(token), token.vector.astype(np.float16))
        if any(use.sentence == other.sentence for other in uses.sample):
            return
        if len(uses.sample) < SAMPLE:
            uses.sample.append(use)
        elif (at := self._random.randrange(uses.count)) < SAMPLE:  # reservoir sampling
            uses.sample[at] = use

    def gaps(self) -> Iterator[tuple[str, WordUses]]:
        """Each word id with its uses, the commonest first. It ends the tally."""
        self._join_lemmas()
        for word, uses in sorted(self._words.items(), key=lambda w: (-w[1].count, w[0])):
            is_name = 2 * uses.capitalised > uses.count
            is_likely = uses.missing >= max(LEAST_MISSING, LEAST_SHARE * self._known[word])
            if not is_name and (uses.is_unknown or is_likely):
                yield word, uses

    def _join_lemmas(self) -> None:
        """A new word's lemma is guessed for each use, and "vaped" may have become "vap".

        The corpus knows better: it goes to the commonest lemma that all of its forms can have.
        """
        unknown = {word: uses for word, uses in self._words.items() if uses.is_unknown}
        for word, uses in sorted(unknown.items(), key=lambda w: (w[1].count, w[0])):
            pos = pos_of(word)
            lemmas = set.intersection(*(set(guesses(form, pos)) for form in uses.forms))
            others = sorted({f"{lemma}.{pos}" for lemma in lemmas} & unknown.keys() - {word})
            if others := [other for other in others if other in self._words]:
                commonest = max(others, key=lambda other: unknown[other].count)
                unknown[commonest].absorb(self._words.pop(word))


def _is_word(token: Token) -> bool:
    """And no function word, or a piece of "co-author" or "kind-hearted", which are read as two."""
    form = token.form.lower()
    is_prefix = token.right.startswith("-") and PREFIXES.fullmatch(form)
    is_piece = is_prefix or (token.left.endswith("-") and form.endswith("ed"))
    return not (is_piece or token.lemma in FUNCTION_WORDS or len(token.lemma) > LONGEST_WORD)


def _sentence(token: Token) -> str:
    reach = LONGEST_SENTENCE // 2
    start = next(place.start for place in token.places if place.start >= token.start - reach)
    end = max(place.end for place in token.places if place.end <= token.end + reach)
    return " ".join(token.text[start:end].split())

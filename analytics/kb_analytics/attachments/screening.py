"""What is never proposed, however well it scores.

The classifier may not know what WordNet says of a candidate, or it could not be trained. These
rules come after it, and may.
"""

from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any

import numpy as np

from kb_analytics.attachments.oov_filter import Faults
from kb_analytics.offensive import is_misplaced_slur
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.sparse import Bools, Ints, row, row_sizes
from kb_loaders.english.ids import pos_of
from kb_loaders.english.junk import NUMBER
from kb_loaders.english.negation import opposed
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import parts

NEARLY_THE_SAME = 0.87  # as accidently and accidentally are
PEOPLE = "noun.person"


class Screen:
    def __init__(self, snapshot: Snapshot, oov: Faults) -> None:
        self.snapshot, self.oov = snapshot, oov
        self.skeleton = lru_cache(100_000)(skeleton)
        self.forms = lru_cache(100_000)(self._forms)

    def __reduce__(self) -> tuple[Any, ...]:
        return Screen, (self.snapshot, self.oov)

    def faults(self, words: Ints, synsets: Ints) -> list[str | None]:
        """Why each word may not be proposed for the synset beside it, or None if it may."""
        rules = {
            "it is a name": self.is_name[words],
            "the synset is a name": self.holds_names[synsets],
            "the synset is a number": self.is_number[synsets],
            "it is seldom this part of speech": self.is_stray[words],
            "WordNet lists it as an antonym": row_sizes(
                self.snapshot.antonyms[synsets] * self.snapshot.senses[words]
            )
            > 0,
            "one names a person and the other never does": self._crosses_kinds(words, synsets),
        }
        broken = np.select(list(rules.values()), list(rules), default="").tolist()
        return [
            self.oov.reasons[self.oov.codes[word]]
            or fault
            or self._fault_beside_members(word, synset)
            for word, synset, fault in zip(words.tolist(), synsets.tolist(), broken, strict=True)
        ]

    @stored
    def is_name(self) -> Bools:
        snapshot = self.snapshot
        return snapshot.in_wordnet & (row_sizes(snapshot.proper) == row_sizes(snapshot.senses))

    @stored
    def holds_names(self) -> Bools:
        return 2 * self.snapshot.proper.sum(axis=0) > self.snapshot.senses.sum(axis=0)

    @stored
    def is_number(self) -> Bools:
        """Translations confuse numbers with their neighbours, and WordNet has every synonym."""
        numerals = np.array([bool(NUMBER.fullmatch(name)) for name in self.snapshot.names])
        return self.snapshot.members @ numerals > 0

    @stored
    def is_stray(self) -> Bools:
        """An untagged fast/speed is also read as two verbs, but "fast" is hardly ever that verb."""
        name, counts = self.snapshot.name_numbers, self.snapshot.counts.sum(axis=1)
        return counts + 0.5 < 0.04 * np.bincount(name, counts)[name]

    @stored
    def is_person(self) -> Bools:
        return np.array([lexname == PEOPLE for lexname in self.snapshot.lexnames])

    def _crosses_kinds(self, words: Ints, synsets: Ints) -> Bools:
        """Translations blur the doer and the deed: espionage is no spy."""
        senses = self.snapshot.senses[words]
        people, size = senses @ self.is_person, row_sizes(senses)
        return (size > 0) & np.where(self.is_person[synsets], people == 0, people == size)

    def _fault_beside_members(self, word: int, synset: int) -> str | None:
        snapshot = self.snapshot
        if is_misplaced_slur(snapshot, snapshot.words[word], synset):
            return "it is offensive, and the synset is not"
        name, new = snapshot.names[word], not snapshot.in_wordnet[word]
        for member in row(snapshot.members, synset)[0].tolist():
            other = snapshot.names[member]
            if member == word:
                continue
            if self.forms(word) & self.forms(member) or (new and self._nearly(name, other)):
                return f"it is a form or spelling of {other}"
            if opposed(name, other):
                return f"its prefix or ending sets it against {other}"
            if name in parts(other):
                return f"it is only a part of {other}"
            if other in parts(name)[:-1] and pos_of(snapshot.words[word]) != "v":
                return f"{other} only modifies it"
            if new and (name.endswith(f"-{other}") or _derives(name, other)):
                return f"it is derived from {other}"
        return None

    def _nearly(self, word: str, other: str) -> bool:
        alike = SequenceMatcher(None, self.skeleton(word), self.skeleton(other))
        return alike.quick_ratio() >= NEARLY_THE_SAME and alike.ratio() >= NEARLY_THE_SAME

    def _forms(self, word: int) -> frozenset[str]:
        name, pos = self.snapshot.names[word], pos_of(self.snapshot.words[word])
        lemmas = self.snapshot.lemmatiser.guesses(name, pos)
        real = (lemma for lemma in lemmas if f"{lemma}.{pos}" in self.snapshot.words)
        return frozenset(map(self.skeleton, real))


def _derives(word: str, other: str) -> bool:
    """Whether an ending makes one kind of noun into another, as in carcinogenicity."""
    stem = other.removesuffix("e")
    return word.startswith(stem) and word.removeprefix(stem) in ("icity", "or", "er", "ist", "ism")

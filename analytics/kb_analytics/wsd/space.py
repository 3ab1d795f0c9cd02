"""One encoder's space, in which a word in its sentence lies near the synset that it means."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from kb_analytics.embeddings.vectors import unit
from kb_analytics.sparse import Floats, Ints
from kb_analytics.wsd import heads
from kb_analytics.wsd.inventory import SynsetText
from kb_analytics.wsd.uses import Use

HALF_TRUST = 2  # the tagged uses with which a prototype counts half


class TokenEncoder(Protocol):
    def token_states(self, tokens: Sequence[str]) -> Floats: ...


class SensePoint(NamedTuple):
    vector: Floats  # from the synset's texts, so every synset has one
    prototype: Floats  # the mean of the words that were tagged with it (Loureiro and Jorge 2019)
    support: float  # from 0 for no such words towards 1


class SenseSpace:
    def __init__(self, weights: Mapping[str, np.ndarray], encoder: TokenEncoder) -> None:
        self.weights, self.encoder = weights, encoder
        self._fields = {name: row for row, name in enumerate(weights["fields"].tolist())}
        self._rows = {
            key: row for row, key in enumerate(weights["keys"].tobytes().decode().split())
        }
        self._points: dict[str, SensePoint] = {}

    def __contains__(self, synset: str) -> bool:
        return synset in self._points

    def add(self, synset: SynsetText, gloss: Floats, extended: Floats, uses: Sequence[Use]) -> None:
        """One at a time, as the last digits of a product depend on its shape."""
        w, (vector,) = self.weights, self.vectors([synset], gloss[None], extended[None])
        row = max(map(self.prototype_row, synset.keys), default=0)
        prototype, count = w["prototypes"][row] @ w["basis"] / 127, int(w["uses"][row])
        if uses:
            new = [self.word(self.encoder.token_states(t), range(*place)) for t, *place in uses]
            prototype, count = unit(sum(new, count * prototype)), count + len(uses)
        self._points[synset.id] = SensePoint(
            vector.astype(np.float16), prototype.astype(np.float16), count / (count + HALF_TRUST)
        )

    def prototype_row(self, key: str) -> int:
        """Sense keys outlast a WordNet's version, as offsets do not. Row 0 is for none."""
        return self._rows.get(key, 0)

    def prototype_fits(self, rows: Ints, words: Floats) -> Floats:
        """The cosine of each of the shipped prototypes with the word vector beside it."""
        w = self.weights
        return np.vecdot(w["prototypes"][rows], words @ w["basis"].T) / 127

    def vectors(self, synsets: Sequence[SynsetText], glosses: Floats, extended: Floats) -> Floats:
        """From their encoded texts, in the precision that those have, or else in single."""
        fields = [self._fields.get(synset.lexname, self._fields[""]) for synset in synsets]
        return heads.sense_vectors(self.weights, glosses, extended, fields)

    def word(self, states: Floats, at: Sequence[int]) -> Floats:
        """The vector of the word at these tokens of a sentence."""
        return heads.word_vectors(self.weights, states[at].mean(axis=0), states.mean(axis=0))

    def points(self, synsets: Sequence[str]) -> tuple[Floats, ...]:
        """The columns of these synsets' points."""
        columns = zip(*map(self._points.__getitem__, synsets), strict=True)
        return tuple(np.array(column, np.float32) for column in columns)

    def fits(self, word: Floats, synsets: Sequence[str]) -> Floats:
        """For each synset: the word's cosine with its text and its prototype, and the support."""
        vectors, prototypes, support = self.points(synsets)
        return np.column_stack([vectors @ word, support * (prototypes @ word), support])

"""One encoder's space, in which a word in its sentence lies near the synset that it means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from more_itertools import sliced

from kb_analytics.caching import cached_property
from kb_analytics.embeddings.vectors import unit
from kb_analytics.models import Arrays
from kb_analytics.senses import heads
from kb_analytics.senses.text_vectors import CHUNK, TextVectors
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.senses.uses import new_uses
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.snapshot.files import digest
from kb_analytics.sparse import Floats, Ints
from kb_analytics.threads import on_all_cores

HALF_TRUST = 2  # the tagged uses with which a prototype counts half
STEPS = 127  # of a signed byte


class TokenEncoder(Protocol):
    def token_states(self, tokens: Sequence[str]) -> Floats: ...


@dataclass(frozen=True)
class Prototypes:
    """The mean of the words that were tagged with each synset (Loureiro and Jorge 2019)."""

    rows: Ints  # each synset's, among those that ship and then `moved`; 0 if it was never tagged
    moved: Floats  # whole, as the axes of those that ship would lose what new examples add
    support: Floats  # from 0 for no such words towards 1


class SenseSpace:
    """`examples` has the fingerprint of each example in the prototypes that ship."""

    def __init__(
        self,
        snapshot: Snapshot,
        weights: Arrays,
        examples: np.ndarray,
        texts: TextVectors,
        load_encoder: Callable[[], TokenEncoder],
    ) -> None:
        self.snapshot, self.weights, self.key = snapshot, weights, digest(weights)
        self._examples, self._texts, self._load_encoder = examples, texts, load_encoder

    @cached_property
    def encoder(self) -> TokenEncoder:
        return self._load_encoder()

    def vectors(self, synsets: Ints) -> Floats:
        """A unit vector for each synset, from its texts."""
        return unit(self.table[synsets].astype(np.float32))

    def cosines(self, a: Ints, b: Ints) -> Floats:
        """Between pairs of synsets, to the digits that the table keeps."""
        return np.vecdot(self.vectors(a), self.vectors(b)).astype(float).round(4)

    def words(self, states: Floats, places: Sequence[Sequence[int]]) -> Floats:
        """The vector of the word at each of these places among a sentence's tokens."""
        own = np.array(
            [states[at[0]] if len(at) == 1 else states[at].mean(axis=0) for at in places]
        )
        return heads.word_vectors(self.weights, own, states.mean(axis=0))

    def fits(self, words: Floats, owner: Ints, synsets: Ints) -> Floats:
        """Per synset: its `owner`'s cosines with its texts and prototype, and the support."""
        support = self.prototypes.support[self.prototypes.rows[synsets]]
        by_text = np.vecdot(self.vectors(synsets), words[owner])
        return np.column_stack(
            [by_text, support * self.by_prototype(words, owner, synsets), support]
        )

    def by_prototype(self, words: Floats, owner: Ints, synsets: Ints) -> Floats:
        """The cosine of each synset's prototype with `words[owner]`."""
        rows, shipped = self.prototypes.rows[synsets], self.weights["prototypes"]
        is_moved = rows >= len(shipped)
        points = shipped[rows * ~is_moved].astype(np.float32)
        cosines = np.vecdot(points, (words @ self.weights["basis"].T)[owner]) / STEPS
        moved = self.prototypes.moved[rows[is_moved] - len(shipped)].astype(np.float32)
        cosines[is_moved] = np.vecdot(moved, words[owner[is_moved]])
        return cosines

    def from_texts(self, synsets: Ints, glosses: Floats, extended: Floats) -> Floats:
        """The vectors that synsets would have with these encoded texts, in the texts' precision."""
        fields = {name: row for row, name in enumerate(self.weights["fields"].tolist())}
        rows = [fields.get(name, fields[""]) for name in self.snapshot.lexnames.take(synsets)]
        return heads.sense_vectors(self.weights, glosses, extended, rows)

    @stored
    def table(self) -> Ints:
        """The direction of every synset's vector, in a byte for each dimension."""
        self.snapshot.store.progress("Placing senses", 0, None)
        every, quantiser = np.arange(len(self.snapshot.synsets)), self._texts.quantiser
        texts = SynsetTexts(self.snapshot)
        both = texts.glosses(every) + texts.extended(every)
        codes = np.split(self._texts.synset_codes(both, keep=True), 2)

        def directions(synsets: Ints) -> Ints:
            decoded = (quantiser.vectors(some[synsets]).astype(np.float32) for some in codes)
            return in_bytes(self.from_texts(synsets, *decoded))

        return np.vstack(list(on_all_cores(directions, list(sliced(every, CHUNK)))))

    @stored
    def prototypes(self) -> Prototypes:
        """Those that ship, moved by a WordNet's new examples and by the loaded sentences."""
        w, edges = self.weights, self.snapshot.memberships
        known = {key: row for row, key in enumerate(w["keys"].tobytes().decode().split())}
        rows = np.zeros(len(self.snapshot.synsets), np.int32)
        np.maximum.at(rows, edges.synset, [known.get(key, 0) for key in edges.keys])

        uses = list(new_uses(self.snapshot, set(self._examples.tolist())))
        synsets, owner = np.unique(np.array([use.synset for use in uses], int), return_inverse=True)
        counts = w["uses"][rows[synsets]].astype(np.float32)
        sums = counts[:, None] * (w["prototypes"][rows[synsets]] @ w["basis"]) / STEPS
        encoder = self.encoder if uses else None
        states = on_all_cores(encoder.token_states, [use.tokens for use in uses]) if encoder else ()
        for done, (use, found) in enumerate(zip(uses, states, strict=True)):
            sums[owner[done]] += self.words(found, [range(use.start, use.end)])[0]
            self.snapshot.store.progress("Reading new examples", done + 1, len(uses))

        rows[synsets] = len(w["uses"]) + np.arange(len(synsets))
        counts = np.concatenate([w["uses"], counts + np.bincount(owner)], dtype=np.float32)
        return Prototypes(rows, unit(sums).astype(np.float16), counts / (counts + HALF_TRUST))


def in_bytes(vectors: Floats) -> Ints:
    """Their directions, in a byte for each dimension."""
    vectors = vectors.astype(np.float32)
    return (STEPS * vectors / np.abs(vectors).max(axis=1)[:, None]).round().astype(np.int8)


class LargeSenseSpace(SenseSpace):
    """The large model's, whose tables are stored beside the default one's."""

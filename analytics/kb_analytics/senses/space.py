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
from kb_analytics.senses.text_vectors import CHUNK, Quantiser, TextVectors
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.senses.uses import Use, new_uses
from kb_analytics.snapshot import Index, Snapshot, stored
from kb_analytics.snapshot.files import digest
from kb_analytics.sparse import Floats, Ints
from kb_analytics.threads import on_all_cores

HALF_TRUST = 2  # the uses with which a prototype counts half
MOST_SHIPPED = 6  # uses that a shipped prototype weighs against a user's own
STEPS = 127  # of a signed byte


class TokenEncoder(Protocol):
    def token_states(self, tokens: Sequence[str]) -> Floats: ...


@dataclass(frozen=True)
class Prototypes:
    """The direction of the words that were tagged with each sense (Loureiro and Jorge 2019)."""

    rows: Ints  # of each sense in the three below; 0 if it was never tagged
    table: Ints
    uses: Floats
    loaded: Floats  # those of its uses that do not ship

    def vectors(self, senses: Ints) -> Floats:
        return unit(self.table[self.rows[senses]].astype(np.float32))

    def support(self, senses: Ints) -> Floats:
        """From 0 for no uses towards 1."""
        uses = self.uses[self.rows[senses]]
        return uses / (uses + HALF_TRUST)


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
        self.texts, self._examples, self._load_encoder = texts, examples, load_encoder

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

    def from_texts(self, synsets: Ints, glosses: Floats, extended: Floats) -> Floats:
        """The vectors that synsets would have with these encoded texts, in the texts' precision."""
        return heads.sense_vectors(self.weights, glosses, extended, self.fields(synsets))

    def fields(self, synsets: Ints) -> Ints:
        """The numbers of their lexicographer files. All that WordNet 3.0 lacks have the last."""
        rows = {name: row for row, name in enumerate(self.weights["fields"].tolist())}
        names = self.snapshot.lexnames.take(synsets)
        return np.array([rows.get(name, rows[""]) for name in names], int)

    def add_uses(self, uses: Sequence[Use], sums: Floats, owner: Ints) -> None:
        """Add the vector of each use to its owner's row of `sums`."""
        if uses:
            states = on_all_cores(self.encoder.token_states, [use.tokens for use in uses])
            for done, (use, found) in enumerate(zip(uses, states, strict=True)):
                sums[owner[done]] += self.words(found, [range(use.start, use.end)])[0]
                self.snapshot.store.progress("Reading new examples", done + 1, len(uses))

    @stored
    def table(self) -> Ints:
        """The direction of every synset's vector."""
        self.snapshot.store.progress("Placing senses", 0, None)
        every, quantiser = np.arange(len(self.snapshot.synsets)), self.texts.quantiser
        texts = SynsetTexts(self.snapshot)
        both = texts.glosses(every) + texts.extended(every)
        codes = np.split(self.texts.synset_codes(both, keep=True), 2)

        def directions(synsets: Ints) -> Ints:
            decoded = (quantiser.vectors(some[synsets]).astype(np.float32) for some in codes)
            return in_bytes(self.from_texts(synsets, *decoded))

        return np.vstack(list(on_all_cores(directions, list(sliced(every, CHUNK)))))

    @stored
    def prototypes(self) -> Prototypes:
        """Those that ship, moved by a WordNet's new examples and by the loaded sentences.

        They are found by a sense's position among the memberships. The last is for no sense.
        """
        w = self.weights
        keys = Index.of(w["keys"].tobytes().decode().split())
        shipped = 1 + keys.positions([*self.snapshot.memberships.keys, ""])
        uses = list(new_uses(self.snapshot, set(self._examples.tolist())))
        used = np.array([use.sense for use in uses], int)
        senses = np.union1d(np.flatnonzero(shipped), used)
        rows = np.zeros_like(shipped)
        rows[senses] = 1 + np.arange(len(senses))
        own = np.r_[0, shipped[senses]]
        counts = np.r_[0, w["uses"]][own].astype(np.float32)
        sums = Quantiser.of(w).vectors(w["codes"][own - 1]) * counts.clip(0, MOST_SHIPPED)[:, None]
        self.add_uses(uses, sums, rows[used])
        loaded = np.bincount(rows[used], minlength=len(own)).astype(np.float32)
        return Prototypes(rows, in_bytes(sums), counts + loaded, loaded)


class LargeSenseSpace(SenseSpace):
    """The large model's, whose tables are stored beside the default one's."""


def in_bytes(vectors: Floats) -> Ints:
    """Their directions, in a byte for each dimension."""
    vectors = vectors.astype(np.float32)
    longest = np.abs(vectors).max(axis=1, initial=1e-9)
    return (STEPS * vectors / longest[:, None]).round().astype(np.int8)

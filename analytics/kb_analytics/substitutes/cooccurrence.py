"""Which words follow which, counted in WordNet's glosses and in tagged sentences."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import coo_array, csr_array

from kb_analytics.snapshot import Index, Snapshot, stored
from kb_analytics.sparse import Floats, row_sizes
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.tokens import tokenise

EDGE = ""  # the key beyond either end of a sentence; it sorts first
# P(form | word): for the lemma itself, and for any one inflection.
FORM_SHARES = {"n": (0.75, 0.25), "v": (0.35, 0.2), "a": (0.95, 0.03), "r": (0.95, 0.03)}


@dataclass(frozen=True)
class Counts:
    keys: Index
    frequency: Floats
    bigrams: csr_array  # keys × keys: the column comes just after the row


class Cooccurrence:
    """A token is counted under its key: its commonest lemma, or else itself."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.key_of = lru_cache(200_000)(self._key_of)

    def tagged(self, word: str) -> float:
        """How often a word id was tagged, smoothed by its number of senses."""
        at = self.snapshot.words.find(word)
        return 0.1 + (float(self.uses[at]) if at >= 0 else 0)

    @stored
    def uses(self) -> Floats:
        uses = self.snapshot.counts.sum(axis=1) + row_sizes(self.snapshot.senses) / 2
        return uses.astype(np.float32)

    def _key_of(self, form: str) -> str:
        readings = [
            (self.tagged(f"{lemma}.{pos}") * FORM_SHARES[pos][lemma != form], lemma)
            for pos in PARTS_OF_SPEECH
            for lemma in self.snapshot.lemmatiser.lemmas(form, pos)
        ]
        return max(readings, key=lambda reading: reading[0], default=(0, form))[1]

    @stored
    def counts(self) -> Counts:
        snapshot = self.snapshot
        snapshot.store.progress("Counting words in context", 0, None)
        glosses = map(tokenise, chain(snapshot.examples.texts, snapshot.definitions))
        texts = [
            [EDGE, *(self.key_of(token.lower()) for token in tokens)]
            for tokens in chain(snapshot.sentences.tokens, glosses)
        ]
        number = {key: at for at, key in enumerate(sorted({EDGE}.union(*texts)))}
        stream = np.fromiter(map(number.__getitem__, chain(*texts)), np.int32)
        pairs = np.ones(len(stream), np.float32), (stream, np.roll(stream, -1))
        bigrams = coo_array(pairs, (len(number),) * 2).tocsr()
        return Counts(Index.of(number), bigrams.sum(axis=1), bigrams)

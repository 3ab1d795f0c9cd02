"""The company that words keep, counted in WordNet's glosses and in tagged sentences."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from scipy.sparse import coo_array, csr_array

from kb_analytics.snapshot import Index, Snapshot, stored
from kb_analytics.sparse import Floats, from_edges, row_sizes
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.tokens import tokenise

NEAR = 3  # tokens on each side
EDGE = ""  # the key beyond either end of a sentence; it sorts first
# P(form | word): for the lemma itself, and for any one inflection.
FORM_SHARES = {"n": (0.75, 0.25), "v": (0.35, 0.2), "a": (0.95, 0.03), "r": (0.95, 0.03)}


@dataclass(frozen=True)
class Counts:
    keys: Index
    frequency: Floats
    before: csr_array  # keys × keys: the column comes just before the row
    after: csr_array
    near: csr_array
    definition: csr_array  # synsets × keys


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
        return self.snapshot.counts.sum(axis=1) + row_sizes(self.snapshot.senses) / 2

    def _key_of(self, form: str) -> str:
        readings = [
            (self.tagged(f"{lemma}.{pos}") * FORM_SHARES[pos][lemma != form], lemma)
            for pos in PARTS_OF_SPEECH
            for lemma in self.snapshot.lemmatiser.lemmas(form, pos)
        ]
        return max(readings, key=lambda reading: reading[0], default=(0, form))[1]

    @stored
    def counts(self) -> Counts:
        snapshot, loaded = self.snapshot, self.snapshot.sentences
        snapshot.store.progress("Counting words in context", 0, None)
        defined = list(map(self._keys, snapshot.definitions))
        sentences = [[self.key_of(token.lower()) for token in tokens] for tokens in loaded.tokens]
        glossed = loaded.is_gloss[loaded.sentence]
        for number, synset in zip(loaded.sentence[glossed], loaded.synset[glossed], strict=True):
            defined[synset] += sentences[number]

        # All the text as one array, with room between sentences so that no window joins two.
        texts = [*sentences, *map(self._keys, snapshot.examples.texts), *defined]
        number = {key: at for at, key in enumerate(sorted({EDGE}.union(*texts)))}
        spaced = chain.from_iterable([EDGE] * NEAR + text for text in (*texts, []))
        stream = np.fromiter(map(number.__getitem__, spaced), np.int32)
        words, size = np.flatnonzero(stream), len(number)

        def beside(*steps: int) -> csr_array:
            rows = np.tile(stream[words], len(steps))
            columns = np.concatenate([stream[words + step] for step in steps])
            return coo_array(
                (np.ones(len(rows), np.float32), (rows, columns)), (size, size)
            ).tocsr()

        frequency = np.bincount(stream[words], minlength=size).astype(np.float32)
        frequency[0] = len(texts)
        synsets = np.repeat(np.arange(len(defined)), list(map(len, defined)))
        defining = np.fromiter(map(number.__getitem__, chain(*defined)), np.int32)
        return Counts(
            keys=Index.of(number),
            frequency=frequency,
            before=beside(-1),
            after=beside(1),
            near=beside(*(step for step in range(-NEAR, NEAR + 1) if step)),
            definition=from_edges(synsets, defining, (len(defined), size)),
        )

    def _keys(self, text: str) -> list[str]:
        return list(map(self.key_of, tokenise(text.lower())))

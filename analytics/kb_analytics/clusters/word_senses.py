"""Words and their own senses as the sense model reads them, in a form that a worker can be sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kb_analytics.clusters.dictionary import heads
from kb_analytics.embeddings.vectors import unit
from kb_analytics.senses.model import SenseModel
from kb_analytics.snapshot import Index, Snapshot
from kb_analytics.sparse import Floats, Ints, row
from kb_loaders.english.ids import word_name


@dataclass(frozen=True)
class WordSenses:
    snapshot: Snapshot
    words: Index
    names: Floats  # each word by itself
    table: Ints  # as the sense space has it

    @classmethod
    def of(cls, model: SenseModel, ids: Iterable[str]) -> Self:
        words = Index.of(sorted(set(ids)))
        names = model.texts.of_names(list(map(word_name, words)), "clusters")
        return cls(model.snapshot, words, names, model.space.table)

    def of_names(self, words: Sequence[str]) -> Floats:
        """Zeros for what was not encoded, such as a word that was loaded meanwhile."""
        rows, found = (
            self.words.positions(words),
            np.zeros((len(words), self.names.shape[1]), np.float32),
        )
        found[rows >= 0] = self.names[rows[rows >= 0]]
        return found

    def of_synsets(self, synsets: Iterable[str]) -> Floats:
        return self._vectors(self.snapshot.synsets.positions(synsets))

    def own(self, word: str) -> tuple[Floats, Floats]:
        """The vectors of a word's senses, and the log of each one's share.

        A phrase that WordNet lacks has the senses of its rarest token.
        """
        for lemma in heads(word, self.snapshot):
            synsets, shares = row(self.snapshot.sense_shares, self.snapshot.words.find(lemma))
            return self._vectors(synsets), np.log(shares)
        return self.names[:0], np.zeros(0)

    def _vectors(self, synsets: Ints) -> Floats:
        return unit(self.table[synsets].astype(np.float32))

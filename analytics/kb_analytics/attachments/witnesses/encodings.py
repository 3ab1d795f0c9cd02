"""Candidate words and their synsets as the sense model reads them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.candidates import Candidates, words_with_targets
from kb_analytics.embeddings.table import Embedding
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.network import WIDTH
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats, Ints, binary, entries, from_edges


@dataclass(frozen=True)
class Encodings:
    names: Embedding  # of words
    glosses: Embedding  # of synsets, as are the sense vectors, in the same rows
    senses: Embedding
    hidden: csr_array  # words × synsets: the row for the synset's text without that member

    def rows(self, candidates: Candidates) -> Ints:
        """The row of each pair's synset, which does not show the word."""
        hidden = entries(self.hidden, candidates.pair_word, candidates.pair_synset)
        return np.where(hidden > 0, hidden, self.senses.rows[candidates.pair_synset]).astype(int)


def encode(model: SenseModel, words: Ints, *, members: bool) -> Encodings:
    """What is needed to weigh these words; with `members`, in the synsets that hold them too."""
    snapshot, texts = model.snapshot, SynsetTexts(model.snapshot)
    synsets, row, held = _synsets(snapshot, words, members)
    hidden = snapshot.names.take(words[row])
    without = texts.glosses(held, hidden) + texts.extended(held, hidden)
    glosses, extended = np.split(model.texts.of_synset_texts(without).astype(float), 2)
    senses = model.space.vectors(synsets), model.space.from_texts(held, glosses, extended)
    all_glosses = model.texts.of_synset_texts(texts.glosses(synsets)), glosses
    names = model.texts.of_names(snapshot.names.take(words), "candidates")
    # Synsets are in most products, and numpy is slow in half precision. Words are many.
    return Encodings(
        _embedding(words, len(snapshot.words), [names], np.float16),
        _embedding(synsets, len(snapshot.synsets), all_glosses, np.float32),
        _embedding(synsets, len(snapshot.synsets), senses, np.float32),
        from_edges(words[row], held, snapshot.senses.shape, 1 + len(synsets) + np.arange(len(row))),
    )


def _synsets(snapshot: Snapshot, words: Ints, members: bool) -> tuple[Ints, Ints, Ints]:
    """The words' own and their candidate synsets; and which of the words hide in which synsets."""
    proposed = binary(words_with_targets(snapshot, words).targets @ snapshot.senses)
    own = snapshot.senses[words]
    row, held = (proposed * own * members).nonzero()
    return np.union1d(proposed.indices, own.indices), row, held


def _embedding(
    items: Ints, size: int, parts: Sequence[Floats], precision: type[np.floating]
) -> Embedding:
    rows = np.zeros(size, np.int32)
    rows[items] = 1 + np.arange(len(items))
    return Embedding(rows, np.vstack([np.zeros(WIDTH), *parts], dtype=precision))

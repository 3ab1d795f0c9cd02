"""Candidate words and their synsets as the sense model reads them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.candidates import Candidates
from kb_analytics.embeddings.table import Embedding
from kb_analytics.lexicon import Lexicon
from kb_analytics.sparse import Floats, Ints, binary, entries, from_edges
from kb_analytics.wsd.model import EncoderSenseModel
from kb_cypher import Progress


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


def encode(
    lexicon: Lexicon, model: EncoderSenseModel, words: Ints, progress: Progress, *, members: bool
) -> Encodings:
    """What is needed to weigh these words; with `members`, in the synsets that hold them too."""
    synsets, row, held = _synsets(lexicon, words, members)
    texts = model.inventory.read(lexicon.synsets[synset] for synset in synsets.tolist())
    hidden = zip(held.tolist(), words[row].tolist(), strict=True)
    texts += model.inventory.without([(lexicon.synsets[s], lexicon.names[w]) for s, w in hidden])
    # Synsets are in most products, and numpy is slow in half precision. Words are many.
    glosses, senses = (
        _embedding(synsets, len(lexicon.synsets), vectors, np.float32)
        for vectors in model.embed(texts, progress)
    )
    names = model.text_vectors([lexicon.names[word] for word in words.tolist()], progress)
    return Encodings(
        _embedding(words, len(lexicon.words), names, np.float16),
        glosses,
        senses,
        from_edges(words[row], held, lexicon.senses.shape, 1 + len(synsets) + np.arange(len(row))),
    )


def _synsets(lexicon: Lexicon, words: Ints, members: bool) -> tuple[Ints, Ints, Ints]:
    """The words' own and their candidate synsets; and which of the words hide in which synsets."""
    links = lexicon.links[words].tocoo()
    alike = lexicon.pos[words[links.row]] == lexicon.pos[links.col]
    targets = from_edges(links.row[alike], links.col[alike], links.shape)
    proposed, own = binary(targets @ lexicon.senses), lexicon.senses[words]
    row, held = (proposed * own * members).nonzero()
    return np.union1d(proposed.indices, own.indices), row, held


def _embedding(items: Ints, size: int, vectors: Floats, precision: type[np.floating]) -> Embedding:
    rows = np.zeros(size, np.int32)
    rows[items] = 1 + np.arange(len(items))
    return Embedding(rows, np.vstack([np.zeros(vectors.shape[1]), vectors], dtype=precision))

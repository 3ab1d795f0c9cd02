"""The sentence encoder, all-MiniLM-L6-v2, on ONNX Runtime.

No sequence is padded and each runs on one thread. So its states depend neither on its batch nor on
the machine's cores, and there is no pool of threads for a fork to lose.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from more_itertools import chunked, map_reduce
from tokenizers import Tokenizer

from kb_analytics.embeddings.vectors import unit
from kb_analytics.senses.network import WIDTH, Network
from kb_analytics.senses.runtime import open_session
from kb_analytics.sparse import Bools, Floats, Ints
from kb_analytics.threads import on_all_cores

LONGEST_TEXT = 48  # wordpieces
LONGEST_TOKEN = 5
BATCH = 256  # wordpieces


class WordPieces:
    """The encoder's vocabulary."""

    def __init__(self, network: Network) -> None:
        self._tokenizer = Tokenizer.from_buffer(network.vocabulary.tobytes())
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._first, self._last, self._unknown = self._tokenizer.encode("[UNK]").ids
        self._of_token = lru_cache(100_000)(lambda token: self._split(token)[:LONGEST_TOKEN])

    def of_text(self, text: str) -> list[int]:
        return [self._first, *self._split(text)[:LONGEST_TEXT], self._last]

    def of_tokens(self, tokens: Sequence[str]) -> tuple[list[int], list[int]]:
        """A sentence's pieces, and how many of them each token has."""
        pieces = [self._of_token(token) for token in tokens]
        ids = [piece for some in pieces for piece in some]
        return [self._first, *ids, self._last], [len(some) for some in pieces]

    def _split(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False).ids or [self._unknown]


class SentenceEncoder:
    def __init__(self, network: Network) -> None:
        self.pieces = WordPieces(network)
        self._embeddings = network.embeddings
        self._session = open_session(network.layers.tobytes())

    def token_states(self, tokens: Sequence[str]) -> Floats:
        """A row for each token of a sentence: the mean of its pieces' last states."""
        ids, sizes = self.pieces.of_tokens(tokens)
        return pooled(self.states([ids])[0, 1:-1], sizes)

    def text_vectors(self, texts: Sequence[str], report: Callable[[int], None]) -> Floats:
        """Each text's mean state as a unit vector, in half precision. It reports those done."""
        ids = list(map(self.pieces.of_text, texts))
        by_length = map_reduce(range(len(ids)), lambda at: len(ids[at]))
        batches = [
            rows for size, same in by_length.items() for rows in chunked(same, BATCH // size)
        ]
        states = on_all_cores(lambda rows: self.states([ids[at] for at in rows]), batches)
        vectors, done = np.empty((len(texts), WIDTH), np.float16), 0
        for rows, found in zip(batches, states, strict=True):
            vectors[rows] = unit(found.mean(axis=1))
            done += len(rows)
            report(done)
        return vectors

    def states(self, sequences: Sequence[list[int]]) -> Floats:
        """sequences × pieces × WIDTH, for sequences of one length."""
        size = len(sequences[0])
        return self._run(sequences, np.arange(size), np.ones((size, size), bool))

    def alternatives(self, tokens: Sequence[str], at: range, forms: Sequence[str]) -> Floats:
        """The state of the word at some tokens, and then of each form if it stood there.

        One pass serves all. The forms follow the sentence, each with the word's position, and see
        only themselves and the tokens around it. Those have seen the word, and not the form.
        """
        ids, sizes = self.pieces.of_tokens(tokens)
        first, end = 1 + sum(sizes[: at.start]), 1 + sum(sizes[: at.stop])
        others = [self.pieces.of_tokens(form.split() or [form])[0][1:-1] for form in forms]
        lengths = [end - first, *map(len, others)]
        owner = np.full(len(ids), -1)  # -1 for the context, 0 for the word, and then each form
        owner[first:end] = 0
        owner = np.r_[owner, np.repeat(np.arange(len(forms)) + 1, lengths[1:])]
        places = np.r_[: len(ids), *(first + np.arange(length) for length in lengths[1:])]
        sees = (owner == -1) | (owner == np.maximum(owner, 0)[:, None])
        (states,) = self._run([[*ids, *chain(*others)]], places, sees)
        return pooled(states[owner >= 0], lengths)

    def _run(self, sequences: Sequence[list[int]], places: Ints, sees: Bools) -> Floats:
        ids = np.array(sequences, np.int64)
        inputs = {
            "embeddings": self._embeddings[ids].astype(np.float32),
            "token_type_ids": ids * 0,
            "positions": places[None].astype(np.int64),
            "attention_bias": np.where(sees, 0, -1e4).astype(np.float32)[None, None],
        }
        return self._session.run(None, inputs)[0]


@lru_cache(2)
def shared_encoder(network: Network) -> SentenceEncoder:
    """One for all the handles of a process, as each takes 0.1 GB and a moment to open."""
    return SentenceEncoder(network)


def pooled(states: Floats, sizes: Sequence[int]) -> Floats:
    """The mean of each run of rows."""
    counts = np.array(sizes)
    return np.add.reduceat(states, counts.cumsum() - counts) / counts[:, None].astype(np.float32)

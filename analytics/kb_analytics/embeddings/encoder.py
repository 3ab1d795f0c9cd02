"""The sentence encoder, all-MiniLM-L6-v2, on ONNX Runtime.

No sequence is padded and each runs on one thread. So its states depend neither on its batch nor on
the machine's cores, and there is no pool of threads for a fork to lose.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
import onnx
from tokenizers import Tokenizer

from kb_analytics.embeddings.runtime import open_network
from kb_analytics.embeddings.vectors import unit
from kb_analytics.errors import AnalysisError
from kb_analytics.sparse import Bools, Floats, Ints
from kb_analytics.threads import on_all_cores

WIDTH = 384
LONGEST_TEXT = 48  # wordpieces
LONGEST_TOKEN = 5
BATCH = 256  # wordpieces


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the three libraries' errors have no common base
        raise AnalysisError(
            f"Cannot read {path}. Run `kb load encoder`, and if that does not help, delete the "
            "folder `derived` in KB_HOME."
        ) from error


class WordPieces:
    """The encoder's vocabulary."""

    def __init__(self, folder: Path) -> None:
        with _reading(path := folder / "tokenizer.json"):
            self._tokenizer = Tokenizer.from_file(str(path))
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
    def __init__(self, model: Path, pieces: WordPieces) -> None:
        self.pieces = pieces
        with _reading(model):
            self._session = open_network(model)

    def token_states(self, tokens: Sequence[str]) -> Floats:
        """A row for each token of a sentence: the mean of its pieces' last states."""
        ids, sizes = self.pieces.of_tokens(tokens)
        return pooled(self.states([ids])[0, 1:-1], sizes)

    def text_vectors(self, texts: Iterable[str]) -> Iterator[dict[str, Floats]]:
        """Each text's mean state as a unit vector, a batch at a time."""
        by_length: dict[int, dict[str, list[int]]] = defaultdict(dict)
        for text in texts:
            ids = self.pieces.of_text(text)
            by_length[len(ids)][text] = ids
        batches = [
            items[start : start + BATCH // length]
            for length, same in by_length.items()
            for items in [list(same.items())]
            for start in range(0, len(items), BATCH // length)
        ]

        def encode(batch: list[tuple[str, list[int]]]) -> dict[str, Floats]:
            texts, ids = zip(*batch, strict=True)
            return dict(zip(texts, unit(self.states(ids).mean(axis=1)), strict=True))

        return on_all_cores(encode, batches)

    def states(self, sequences: Sequence[list[int]]) -> Floats:
        """sequences × pieces × WIDTH, for sequences of one length."""
        ids = np.array(sequences, np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return self._session.run(None, inputs)[0]


class AdaptedEncoder(SentenceEncoder):
    """The network that `adapt` writes, which is told each piece's position and what it may see."""

    def states(self, sequences: Sequence[list[int]]) -> Floats:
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
            "input_ids": ids,
            "token_type_ids": ids * 0,
            "positions": places[None].astype(np.int64),
            "attention_bias": np.where(sees, 0, -1e4).astype(np.float32)[None, None],
        }
        return self._session.run(None, inputs)[0]


def pooled(states: Floats, sizes: Sequence[int]) -> Floats:
    """The mean of each run of rows."""
    counts = np.array(sizes)
    return np.add.reduceat(states, counts.cumsum() - counts) / counts[:, None].astype(np.float32)


def adapt(model: Path, adapters: Mapping[str, Floats], target: Path) -> None:
    """Write the network with low-rank adapters added into its weights (Hu et al. 2021).

    Those of the layer encoder.layer.0.output.dense are under that name with `.down` and `.up`.
    """
    with _reading(model):
        network = onnx.load(model)
    tensors = {tensor.name: tensor for tensor in network.graph.initializer}
    for node in network.graph.node:
        layer = node.name.removesuffix("/MatMul").strip("/").replace("/", ".")
        if f"{layer}.down" in adapters:
            tensor = tensors[node.input[1]]
            change = adapters[f"{layer}.down"] @ adapters[f"{layer}.up"]
            tensor.raw_data = (onnx.numpy_helper.to_array(tensor) + change).tobytes()
    onnx.save(_rewired(network), target, "protobuf")


def _rewired(network: onnx.ModelProto) -> onnx.ModelProto:
    """With positions and the bias of attention as inputs, where the network works them out."""
    graph, kinds, tensor = network.graph, onnx.TensorProto, onnx.helper.make_tensor_value_info
    inputs = {
        "/embeddings/Slice_output_0": tensor("positions", kinds.INT64, [1, "pieces"]),
        "/Mul_output_0": tensor("attention_bias", kinds.FLOAT, [1, 1, "pieces", "pieces"]),
    }
    for node in graph.node:
        node.input[:] = [inputs[name].name if name in inputs else name for name in node.input]
    graph.input.extend(inputs.values())
    kept = ["input_ids", "token_type_ids", *(input.name for input in inputs.values())]
    return onnx.utils.Extractor(network).extract_model(kept, [graph.output[0].name])

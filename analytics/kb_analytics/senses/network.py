"""The published sentence encoder, rewired for our use, as a table of the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from kb_analytics.errors import AnalysisError
from kb_analytics.snapshot import Store
from kb_analytics.snapshot.files import digest
from kb_analytics.sparse import Floats

if TYPE_CHECKING:
    import onnx

WIDTH = 384


@dataclass(frozen=True)
class Network:
    """The pieces' embeddings are half of the weights. Apart, they are mapped, not loaded."""

    identity: str
    layers: np.ndarray = field(compare=False)  # an ONNX file
    embeddings: Floats = field(compare=False)
    vocabulary: np.ndarray = field(compare=False)  # a tokenizer.json


def open_network(store: Store, folder: Path, weights: Mapping[str, Floats]) -> Network:
    """The encoder in a folder, with any low-rank adapters among the `weights` (Hu et al. 2021).

    Those of the layer encoder.layer.0.output.dense are under that name with `.down` and `.up`.
    """
    adapters = {name: w for name, w in weights.items() if name.startswith("encoder.")}

    def build() -> Network:
        store.progress("Preparing the encoder", 0, None)
        try:
            return _rewired(folder, adapters)
        except Exception as error:  # ONNX's and protobuf's errors have no common base
            raise AnalysisError(
                f"Cannot read the sentence encoder in {folder}. Run `kb load encoder`."
            ) from error

    name = "Network.adapted" if adapters else "Network.published"
    return store.table(name, digest(adapters), Network, build)


def _rewired(folder: Path, adapters: Mapping[str, Floats]) -> Network:
    """With embeddings, positions and the bias of attention as its inputs."""
    import onnx
    from tokenizers import Tokenizer

    model = onnx.load(folder / "model.onnx")
    graph, kinds, tensor = model.graph, onnx.TensorProto, onnx.helper.make_tensor_value_info
    weights = {weight.name: weight for weight in graph.initializer}
    inputs = {
        "/embeddings/word_embeddings/Gather_output_0": tensor(
            "embeddings", kinds.FLOAT, ["batch_size", "pieces", WIDTH]
        ),
        "/embeddings/Slice_output_0": tensor("positions", kinds.INT64, [1, "pieces"]),
        "/Mul_output_0": tensor("attention_bias", kinds.FLOAT, [1, 1, "pieces", "pieces"]),
    }
    for node in graph.node:
        layer = node.name.removesuffix("/MatMul").strip("/").replace("/", ".")
        if f"{layer}.down" in adapters:
            _add(weights[node.input[1]], adapters[f"{layer}.down"] @ adapters[f"{layer}.up"])
        node.input[:] = [inputs[name].name if name in inputs else name for name in node.input]
    graph.input.extend(inputs.values())
    _halve(graph, [node.input[1] for node in graph.node if node.op_type == "MatMul"])
    kept = ["token_type_ids", *(input.name for input in inputs.values())]
    layers = onnx.utils.Extractor(model).extract_model(kept, [graph.output[0].name])
    vocabulary = Tokenizer.from_file(str(folder / "tokenizer.json")).to_str()
    return Network(
        digest(adapters),
        np.frombuffer(layers.SerializeToString(), np.uint8),
        onnx.numpy_helper.to_array(weights["embeddings.word_embeddings.weight"]).astype(np.float16),
        np.frombuffer(vocabulary.encode(), np.uint8),
    )


def _add(weight: "onnx.TensorProto", change: Floats) -> None:
    weight.raw_data = (np.frombuffer(weight.raw_data, np.float32) + change.ravel()).tobytes()


def _halve(graph: "onnx.GraphProto", names: list[str]) -> None:
    """Keep these weights in half precision. ONNX Runtime widens them once, as it opens them."""
    from onnx import TensorProto, helper, numpy_helper

    for weight in (weight for weight in graph.initializer if weight.name in names):
        name, half = weight.name, numpy_helper.to_array(weight).astype(np.float16)
        weight.CopyFrom(numpy_helper.from_array(half, f"{name}.half"))
        graph.node.insert(0, helper.make_node("Cast", [weight.name], [name], to=TensorProto.FLOAT))

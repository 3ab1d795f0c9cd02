"""The `encoder` extra's network for senses: BERT, on torch."""

from collections.abc import Mapping, Sequence
from typing import Any

from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.senses.encoder import WordPieces, pooled
from kb_analytics.sparse import Floats

NAME = "google-bert/bert-base-uncased"  # its vocabulary is the small encoder's
WIDTH = 768
LAYERS = 10  # the last two serve the filling of gaps more than they tell senses apart
MIXED = 3  # layers whose states are averaged


def bert() -> Any:
    return pretrained("AutoModel", NAME, num_hidden_layers=LAYERS, add_pooling_layer=False)


class LargeEncoder:
    """It runs on a GPU if there is one, and else in bfloat16 if the processor has that."""

    def __init__(self, pieces: WordPieces, adapters: Mapping[str, Floats]) -> None:
        network = bert()
        import torch  # only now, as `pretrained` explains a missing extra

        for name, layer in network.requires_grad_(False).named_modules():
            if f"{name}.down" in adapters:
                layer.weight += torch.tensor(adapters[f"{name}.down"] @ adapters[f"{name}.up"]).T
        if torch.cuda.is_available():
            network = network.to("cuda")
        elif torch.cpu._is_avx512_bf16_supported():
            network = network.to(torch.bfloat16)
        self.network = network
        self._pieces, self._tensor = pieces, torch.tensor

    def token_states(self, tokens: Sequence[str]) -> Floats:
        ids, sizes = self._pieces.of_tokens(tokens)
        return pooled(self.states(self._tensor([ids]))[0, 1:-1].numpy(), sizes)

    def states(self, ids: Any) -> Any:
        """sequences × pieces × WIDTH, for a tensor of pieces that is padded with zeros."""
        ids = ids.to(self.network.device)
        layers = self.network(ids, ids > 0, output_hidden_states=True).hidden_states
        return sum(layer.float().cpu() for layer in layers[-MIXED:]) / MIXED

"""What two pretrained networks say of a substitute: does it mean the same, and does it fit?

Each reads a sentence once, however many candidates there are. Needs the `encoder` extra.
"""

import re
import threading
from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import torch
from more_itertools import chunked

from kb_analytics.doc import Token
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.errors import AnalysisError
from kb_analytics.sparse import Floats

CONTEXT = 22  # tokens on each side of the target
LONGEST = 8  # tokens of a target or candidate
PACK = 200  # candidates in one pass: attention grows with the square of its length
ARCHITECTURES = ("bert", "distilbert", "mpnet", "roberta", "xlm-roberta")

_PASS = (
    threading.local()
)  # what a hook needs to know of this thread's pass, as threads share models


class ContextEncoder:
    """The cosine of the target's and a candidate's states in the sentence.

    The candidates follow the sentence in one sequence. Each has the target's position, and attends
    only to itself and to the words around the target. That differs from a pass for each candidate
    only in that those words have seen the target, not the candidate.

    Only the lower half of the layers runs: the upper half added nothing on development data.
    """

    def __init__(self, name: str) -> None:
        config = pretrained("AutoConfig", name)
        if config.model_type not in ARCHITECTURES:
            raise AnalysisError(
                f"{name} is a {config.model_type} model. Give an encoder of one of these types: "
                f"{', '.join(ARCHITECTURES)}."
            )
        config.num_hidden_layers = max(config.num_hidden_layers // 2, 2)
        self.tokenizer = pretrained("AutoTokenizer", name)
        self.model = pretrained("AutoModel", name, config=config)
        if config.model_type == "mpnet":
            # Its attention has a bias for distance, which it would take from the order of tokens.
            self.model.encoder.compute_position_bias = lambda states: _PASS.bias

    @torch.inference_mode()
    def features(self, token: Token, forms: Sequence[str]) -> dict[str, Floats]:
        left, right = _context(self.tokenizer, token)
        target, *candidates = _pieces(self.tokenizer, [token.form, *forms])
        packs = chunked(candidates, PACK)
        states = (self.states(left, [target, *pack], right) for pack in packs)
        cosines = torch.cat(
            [torch.cosine_similarity(s[:, :1], s[:, 1:], dim=-1) for s in states], dim=1
        ).numpy()
        middle = (len(cosines) + 1) // 2
        return {
            "encoder.embedding": cosines[0],
            "encoder.lower": cosines[1:middle].mean(axis=0),
            "encoder.upper": cosines[middle:].mean(axis=0),
        }

    def states(self, left: list[int], words: list[list[int]], right: list[int]) -> torch.Tensor:
        """layers × words × width: the sum of each word's states between left and right."""
        target, *candidates = words
        sentence = [*left, *target, *right]
        tokens = torch.tensor([*sentence, *chain(*candidates)])
        places = (range(len(left), len(left) + len(word)) for word in candidates)
        positions = torch.tensor([*range(len(sentence)), *chain(*places)])
        # Which word a token belongs to: 0 for the target, -1 for the context.
        numbers = ([number] * len(word) for number, word in enumerate(candidates, 1))
        owner = torch.tensor([-1] * len(left) + [0] * len(target) + [-1] * len(right))
        owner = torch.cat([owner, torch.tensor([*chain(*numbers)])])
        attends = (owner == -1) | (owner == owner.clamp(min=0)[:, None])
        return (owner == torch.arange(len(words))[:, None]).float() @ self._run(
            tokens, positions, attends
        )

    def _run(
        self, tokens: torch.Tensor, positions: torch.Tensor, attends: torch.Tensor
    ) -> torch.Tensor:
        if self.model.config.model_type == "mpnet":
            layers = self.model.encoder
            distances = layers.relative_position_bucket(positions - positions[:, None])
            _PASS.bias = layers.relative_attention_bias(distances).permute(2, 0, 1)[None]
        first_position = getattr(self.model.embeddings, "padding_idx", -1) + 1
        output = self.model(
            input_ids=tokens[None],
            position_ids=positions[None] + first_position,
            attention_mask=torch.where(attends, 0.0, -torch.inf)[None, None],
            output_hidden_states=True,
        )
        return torch.cat(output.hidden_states)


class LanguageModel:
    """A masked language model's log-probability of a candidate's first token.

    It reads "I caught a [MASK] (or bug, or [MASK]) last week". The first gap asks for a word that
    fits the sentence, and the second for a word like the target.
    """

    def __init__(self, name: str) -> None:
        self.tokenizer = pretrained("AutoTokenizer", name)
        self.model, loading = pretrained("AutoModelForMaskedLM", name, output_loading_info=True)
        if loading["missing_keys"]:
            raise AnalysisError(f"{name} cannot fill gaps. Give a masked language model.")
        # The scores of the whole vocabulary are costly, so the gaps alone get them.
        self.model.get_output_embeddings().register_forward_pre_hook(
            lambda layer, inputs: inputs[0][:, _PASS.gaps]
        )

    @torch.inference_mode()
    def features(self, token: Token, forms: Sequence[str]) -> dict[str, Floats]:
        left, right = _context(self.tokenizer, token)
        aside, close = _encode(self.tokenizer, [f" (or {token.form}, or", ")"])
        gap = self.tokenizer.mask_token_id
        _PASS.gaps = [len(left), len(left) + 1 + len(aside)]
        tokens = torch.tensor([[*left, gap, *aside, gap, *close, *right]])
        log_probabilities = self.model(input_ids=tokens).logits[0].log_softmax(dim=-1).numpy()
        candidates = _pieces(self.tokenizer, forms)
        fits, alike = log_probabilities[:, [word[0] for word in candidates]]
        split = np.array([len(word) > 1 for word in candidates], np.float32)
        return {
            "gap.fits": fits,
            "gap.alike": alike,
            "gap.split": split,
            "gap.fits_split": fits * split,
            "gap.alike_split": alike * split,
        }


def _encode(tokenizer: Any, texts: Sequence[str]) -> list[list[int]]:
    # A "[MASK]" in the user's text is text.
    return tokenizer(list(texts), add_special_tokens=False, split_special_tokens=True).input_ids


def _context(tokenizer: Any, token: Token) -> tuple[list[int], list[int]]:
    before, after = (
        re.sub(r"\s+", " ", side) for side in (token.left.strip(), token.right.rstrip())
    )
    left, right = _encode(tokenizer, [before, after])
    return [tokenizer.cls_token_id, *left[-CONTEXT:]], [*right[:CONTEXT], tokenizer.sep_token_id]


def _pieces(tokenizer: Any, forms: Sequence[str]) -> list[list[int]]:
    """The tokens of each form. Some vocabularies mark the start of a word with a space."""
    pieces = _encode(tokenizer, [f" {form}" for form in forms])
    return [word[:LONGEST] or [tokenizer.unk_token_id] for word in pieces]

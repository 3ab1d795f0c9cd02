"""The sense model in torch: adapters in the encoder, the heads above it, and their loss."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kb_analytics.senses import heads
from kb_analytics.senses.encoder import WordPieces
from kb_analytics.senses.network import WIDTH
from kb_analytics.snapshot import Sense
from kb_loaders.wndb import LEXNAMES
from train.tagged_text import UNKNOWN, LabelledSentence, unseen

HIDDEN = 512
BATCH = 700  # wordpieces
SCALE = 20  # of the cosines
CONTRAST, TAGGING = 0.25, 0.5  # the weights of the two further losses


@dataclass(frozen=True)
class SenseTable:
    """The senses of every ambiguous word, and a row of inputs for each of their synsets."""

    senses: Mapping[str, Sequence[Sense]]
    rows: Mapping[int, int]
    gloss: Tensor
    extended: Tensor
    field: Tensor


class TrainingBatch(NamedTuple):
    """Sentences, and for their targets a row of candidates each, padded to the longest."""

    sentences: Sequence[LabelledSentence]
    pieces: Tensor
    pooling: Tensor  # sentences × tokens × pieces
    shapes: Tensor
    tags: Tensor
    joins: Tensor
    spans: Tensor  # targets × (sentences · tokens)
    owner: Tensor  # each target's sentence
    synsets: Tensor  # the batch's rows of the table
    candidates: Tensor  # positions in `synsets`
    priors: Tensor
    real: Tensor
    right: Tensor


def batches(
    sentences: Sequence[LabelledSentence], pieces: WordPieces, chance: random.Random
) -> list[list[LabelledSentence]]:
    """Sentences of about one length together, in random order."""
    lengths = [len(pieces.of_tokens(sentence.tokens)[0]) for sentence in sentences]
    found: list[list[LabelledSentence]] = [[]]
    for at in sorted(range(len(sentences)), key=lambda at: lengths[at] + chance.random()):
        if (len(found[-1]) + 1) * lengths[at] > BATCH:
            found.append([])
        found[-1].append(sentences[at])
    return chance.sample(found, len(found))


def collate(
    sentences: Sequence[LabelledSentence], pieces: WordPieces, table: SenseTable
) -> TrainingBatch:
    split = [pieces.of_tokens(sentence.tokens) for sentence in sentences]
    ids = _padded([ids for ids, _ in split], 0)
    length = max(len(sentence.tokens) for sentence in sentences)
    pooling = np.zeros((len(sentences), length, ids.shape[1]), np.float32)
    for number, (_, sizes) in enumerate(split):
        token = np.repeat(np.arange(len(sizes)), sizes)
        pooling[number, token, np.arange(len(token)) + 1] = 1 / np.array(sizes)[token]

    targets = [(n, t) for n, s in enumerate(sentences) for t in s.targets if t.word in table.senses]
    spans = np.zeros((len(targets), len(sentences), length), np.float32)
    rows, ranks, counts, right = [], [], [], []
    for at, (number, target) in enumerate(targets):
        spans[at, number, target.start : target.end] = 1 / (target.end - target.start)
        senses = unseen(table.senses[target.word], sentences[number])
        rows.append([table.rows[sense.synset] for sense in senses])
        ranks.append([sense.rank for sense in senses])
        counts.append([sense.frequency for sense in senses])
        right.append([sense.synset in target.synsets for sense in senses])
    synsets, candidates = _padded(rows, rows[0][0]).unique(return_inverse=True)
    priors = heads.prior_features(_padded(ranks, 1).numpy(), _padded(counts, 0).numpy())
    return TrainingBatch(
        sentences,
        ids,
        torch.from_numpy(pooling),
        _padded([heads.shapes(sentence.tokens) for sentence in sentences], 0),
        _padded([sentence.tags for sentence in sentences], UNKNOWN),
        _padded([sentence.joins for sentence in sentences], UNKNOWN),
        torch.from_numpy(spans).flatten(1),
        torch.tensor([number for number, _ in targets]),
        synsets,
        candidates,
        torch.from_numpy(priors),
        _padded(ranks, 0) > 0,
        _padded(right, False),
    )


def _padded(rows: Sequence[Sequence[int]], value: int) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[value] * (width - len(row))] for row in rows])


class Adapted(nn.Module):
    """A frozen linear layer, plus a change of low rank."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(frozen.in_features, rank) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(rank, frozen.out_features))

    def forward(self, x: Tensor) -> Tensor:
        rows, down, up = x.flatten(0, -2), self.down.to(x), self.up.to(x)
        return self.frozen(rows).addmm_(rows @ down, up).unflatten(0, x.shape[:-1])


class BiEncoderOutput(NamedTuple):
    words: Tensor  # the targets' vectors
    cosines: Tensor  # targets × the batch's synsets
    logits: Tensor  # targets × candidates
    tags: Tensor


class BiEncoder(nn.Module):
    """The heads above a `network`, which gets adapters of this `rank` from its `first` layer up."""

    def __init__(self, table: SenseTable, network: nn.Module, rank: int, first: int = 0) -> None:
        super().__init__()
        self.table, self.network = table, network.requires_grad_(False).eval()
        for block in network.encoder.layer[first:]:
            for name, layer in list(block.named_modules()):
                if isinstance(layer, nn.Linear):
                    block.set_submodule(name, Adapted(layer, rank))
        self.adapters = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self.heads = {n: nn.Parameter(w) for n, w in _initial_heads(network.config.hidden_size)}

    def states(self, batch: TrainingBatch) -> Tensor:
        """sentences × tokens × the network's width."""
        return batch.pooling @ self.network(batch.pieces, batch.pieces > 0).last_hidden_state

    def forward(self, batch: TrainingBatch) -> BiEncoderOutput:
        w, table, rows = self.heads, self.table, batch.synsets
        states = self.states(batch)
        sentences = states.sum(1) / batch.pooling.sum((1, 2))[:, None]
        words = heads.word_vectors(w, batch.spans @ states.flatten(0, 1), sentences[batch.owner])
        texts = table.gloss[rows].float(), table.extended[rows].float()
        if self.training:
            texts = functional.dropout(texts[0], 0.1), functional.dropout(texts[1], 0.1)
        cosines = words @ heads.sense_vectors(w, *texts, table.field[rows]).T
        logits = SCALE * cosines.gather(1, batch.candidates) + batch.priors @ w["prior"]
        tags = heads.tag_logits(w, states, batch.shapes)
        return BiEncoderOutput(words, cosines, logits.masked_fill(~batch.real, -1e4), tags)


def loss(batch: TrainingBatch, output: BiEncoderOutput) -> Tensor:
    """The right sense among the word's own, and among all in the batch; and each token's tag.

    Sums, not means, so that every label counts alike whichever batch it is in.
    """
    wrong, cosines = ~batch.right, SCALE * output.cosines
    own = output.logits.logsumexp(1) - output.logits.masked_fill(wrong, -1e4).logsumexp(1)
    right = cosines.gather(1, batch.candidates).masked_fill(wrong, -1e4)
    among_all = cosines.logsumexp(1) - right.max(1).values
    logits, known = output.tags, batch.joins != UNKNOWN
    tags = functional.cross_entropy(logits[..., :-1].mT, batch.tags, reduction="sum")
    joins = functional.binary_cross_entropy_with_logits(
        logits[..., -1][known], batch.joins[known].float(), reduction="sum"
    )
    return (own.sum() + CONTRAST * among_all.sum() + TAGGING * (tags + joins)) / BATCH


def _initial_heads(width: int) -> Iterator[tuple[str, Tensor]]:
    """At first the heads pass their inputs on as they are."""
    inputs = {
        "word.own": width,
        "word.sentence": width,
        "sense.gloss": WIDTH,
        "sense.extended": WIDTH,
    }
    for name, size in inputs.items():
        yield name, torch.randn(size, HIDDEN) / size**0.5
    yield from {
        "word.bias": torch.zeros(HIDDEN),
        "word.direct": torch.eye(width, WIDTH),
        "word.out": torch.zeros(HIDDEN, WIDTH),
        "sense.field": torch.zeros(len(LEXNAMES) + 1, HIDDEN),
        "sense.mix": torch.full((WIDTH,), 0.4),
        "sense.out": torch.zeros(HIDDEN, WIDTH),
        "tag.own": torch.randn(width, 128) / width**0.5,
        "tag.shape": torch.randn(len(heads.SHAPES), 128) * 0.3,
        "tag.out": torch.randn(128, len(heads.TAGS) + 1) / 128**0.5,
        "prior": torch.tensor([0.5, -0.3, 0.0]),
    }.items()

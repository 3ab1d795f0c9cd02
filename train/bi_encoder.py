"""The sense model in torch: adapters in the encoder, the heads above it, and their loss."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import map_reduce
from torch import Tensor, nn
from torch.nn import functional

from kb_analytics.senses import heads
from kb_analytics.senses.network import WIDTH
from kb_loaders.wndb import LEXNAMES
from train.batches import BATCH, TrainingBatch
from train.tagged_text import UNKNOWN

HIDDEN, TAG_HIDDEN = 512, 192
SCALE = 20  # of the cosines
PROTOTYPE_SHARE = 0.5  # of the fit of a sense that has other uses
CONTRAST, MISSING, TAGGING = 0.25, 0.35, 0.5  # the weights of the three further losses
NEVER = -1e4


class SenseTable(NamedTuple):
    """The inputs of every synset's vector."""

    gloss: Tensor
    extended: Tensor
    field: Tensor


class Adapted(nn.Module):
    """A frozen linear layer, plus a change of low rank."""

    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(frozen.in_features, rank) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(rank, frozen.out_features))

    def forward(self, x: Tensor) -> Tensor:
        rows = x.flatten(0, -2)
        return self.frozen(rows).addmm_(rows @ self.down, self.up).unflatten(0, x.shape[:-1])


class UseMemory:
    """The latest vector of each labelled use. A synset's prototype is the mean of its uses'."""

    def __init__(self, synsets: int) -> None:
        self.sums, self.counts = np.zeros((synsets, WIDTH), np.float32), np.zeros(synsets)
        # By synset and document, each use's vector. A sentence of no document is its own.
        self.vectors: dict[tuple[int, object], dict[tuple[str, int, int], np.ndarray]] = {}

    def record(self, batch: TrainingBatch, words: np.ndarray) -> None:
        for (sentence, target), word in zip(batch.uses, words, strict=True):
            for synset in target.synsets:
                group = self.vectors.setdefault((synset, sentence.document or id(sentence)), {})
                use = target.word, id(sentence), target.start
                self.counts[synset] += use not in group
                self.sums[synset] += word - group.get(use, 0)
                group[use] = word

    def by_document(self) -> Iterator[tuple[str, int, np.ndarray]]:
        """A word and a synset, and the mean of that sense's uses in one document."""
        for (synset, _), uses in self.vectors.items():
            for word, vectors in map_reduce(uses, lambda use: use[0], uses.get).items():
                yield word, synset, np.mean(vectors, axis=0)

    def prototypes(self, batch: TrainingBatch) -> tuple[Tensor, Tensor]:
        """Of each candidate, less the uses in the target's own document; and which have any."""
        synsets = batch.synsets[batch.candidates].numpy()
        sums, counts = self.sums[synsets], self.counts[synsets]
        for at, candidate in batch.right.nonzero().tolist():
            sentence = batch.uses[at][0]
            key = synsets[at, candidate], sentence.document or id(sentence)
            if own := self.vectors.get(key):
                sums[at, candidate] -= sum(own.values())
                counts[at, candidate] -= len(own)
        sums /= counts.clip(1)[..., None].astype(np.float32)
        return torch.from_numpy(sums), torch.from_numpy(counts > 0)


class BiEncoderOutput(NamedTuple):
    words: Tensor  # the targets' vectors
    cosines: Tensor  # targets × the batch's synsets
    fits: Tensor  # targets × candidates: the log-odds of each by itself
    logits: Tensor  # the same with the priors
    tags: Tensor


class BiEncoder(nn.Module):
    """The heads above a `network`, which gets adapters of this `rank` from its `first` layer up.

    A token's state is the mean of the `mixed` top layers'. Those below `first` read each sentence
    once. It goes on from the weights of an earlier training, if any are given as `start`.
    """

    def __init__(
        self,
        table: SenseTable,
        network: nn.Module,
        start: Mapping[str, np.ndarray],
        *,
        rank: int,
        first: int,
        mixed: int = 1,
    ) -> None:
        super().__init__()
        self.table, self.network = table, network.requires_grad_(False).eval()
        self.start, self.first, self.mixed = start, first, mixed
        self.memory = UseMemory(len(table.gloss))
        self.lower_states: dict[tuple[int, ...], Tensor] = {}
        for name, layer in list(network.encoder.layer.named_modules(prefix="encoder.layer")):
            if f"{name}.down" in start:
                down, up = (torch.tensor(start[f"{name}.{x}"]).float() for x in ("down", "up"))
                layer.weight += (down @ up).T
            if isinstance(layer, nn.Linear) and int(name.split(".")[2]) >= first:
                network.set_submodule(name, Adapted(layer, rank))
        self.adapters = {name: p for name, p in network.named_parameters() if p.requires_grad}
        self.heads = {}
        for name, w in _initial_heads(network.config.hidden_size):
            goes_on = name in start and start[name].shape == w.shape
            self.heads[name] = nn.Parameter(torch.tensor(start[name]).float() if goes_on else w)

    def weights(self) -> dict[str, np.ndarray]:
        """New adapters stand beside those that it started from, as more columns."""
        weights = {name: w for name, w in self.start.items() if name.startswith("encoder.")}
        for name, parameter in (self.adapters | self.heads).items():
            parts = [weights[name]] if name in weights else []
            axis = int(name.endswith(".down"))
            weights[name] = np.concatenate([*parts, parameter.detach().numpy()], axis)
        return weights

    def states(self, pieces: Tensor) -> Tensor:
        keys, layers = list(map(tuple, pieces.tolist())), self.network.encoder.layer
        lower, upper = layers[: self.first], layers[self.first :]
        if new := [key for key in keys if key not in self.lower_states]:
            x = self.network.embeddings(torch.tensor(new))
            x = _through(lower, x, 1 if upper else self.mixed)
            self.lower_states.update(zip(new, x.half(), strict=True))
        x = torch.stack([self.lower_states[key] for key in keys]).float()
        return _through(upper, x, self.mixed)

    def forward(self, batch: TrainingBatch) -> BiEncoderOutput:
        w, table, rows = self.heads, self.table, batch.synsets
        states = batch.pooling @ self.states(batch.pieces).flatten(0, 1)
        words = heads.word_vectors(w, batch.spans @ states, batch.contexts @ states)
        texts = table.gloss[rows].float(), table.extended[rows].float()
        if self.training:
            texts = functional.dropout(texts[0], 0.1), functional.dropout(texts[1], 0.1)
        cosines = words @ heads.sense_vectors(w, *texts, table.field[rows]).T
        prototypes, is_used = self.memory.prototypes(batch)
        by_use = (prototypes @ words[..., None])[..., 0] + w["offsets"][0]
        fits = cosines.gather(1, batch.candidates).lerp(by_use, PROTOTYPE_SHARE * is_used)
        fits = (SCALE * (fits + w["offsets"][1])).masked_fill(~batch.real, NEVER)
        tags = heads.tag_logits(w, states, batch.shapes)
        return BiEncoderOutput(words, cosines, fits, fits + batch.priors @ w["prior"], tags)


def _through(layers: Iterable[nn.Module], x: Tensor, mixed: int) -> Tensor:
    """The mean of the last few states."""
    states = list(accumulate(layers, lambda x, layer: layer(x), initial=x))[-mixed:]
    return sum(states) / len(states)


def loss(batch: TrainingBatch, output: BiEncoderOutput) -> Tensor:
    """Four losses, as sums, so that every label counts alike whichever batch it is in.

    The right sense must beat the word's others, and all synsets of the batch. It must fit better
    than 0 and the others worse, so that none fits if it is missing (Su et al. 2022). And each token
    must have one of its tags.
    """
    wrong, known = ~batch.right, batch.right.any(1)
    own = output.logits.logsumexp(1) - output.logits.masked_fill(wrong, NEVER).logsumexp(1)
    cosines = SCALE * output.cosines
    right = cosines.gather(1, batch.candidates).masked_fill(wrong, NEVER)
    among_all = cosines.logsumexp(1) - right.max(1).values
    too_low = functional.softplus(-output.fits.masked_fill(wrong, NEVER).max(1).values)
    too_high = functional.softplus(output.fits.masked_fill(batch.right, NEVER).logsumexp(1))
    senses = (own + CONTRAST * among_all + MISSING * too_low)[known].sum()

    logits, joins = output.tags[:, :-1], output.tags[:, -1]
    tags = logits.logsumexp(1) - logits.masked_fill(~batch.tags, NEVER).logsumexp(1)
    joins = functional.binary_cross_entropy_with_logits(
        joins, batch.joins.float(), (batch.joins != UNKNOWN).float(), reduction="sum"
    )
    return (senses + MISSING * too_high.sum() + TAGGING * (tags.sum() + joins)) / BATCH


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
        "tag.own": torch.randn(width, TAG_HIDDEN) / width**0.5,
        "tag.shape": torch.randn(len(heads.SHAPES), TAG_HIDDEN) * 0.3,
        "tag.out": torch.randn(TAG_HIDDEN, len(heads.PENN) + 1) / TAG_HIDDEN**0.5,
        "prior": torch.tensor([0.2, 0.4]),
        "offsets": torch.tensor([-0.15, -0.5]),  # of a prototype's cosine, and of a fit
    }.items()

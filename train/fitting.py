"""Training a bi-encoder, and what is kept of it."""

import random
from collections.abc import Sequence

import click
import numpy as np
import torch

from kb_analytics.senses.encoder import WordPieces
from kb_analytics.senses.network import WIDTH
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot import Snapshot
from kb_loaders.wndb import LEXNAMES
from train.bi_encoder import BiEncoder, SenseTable, batches, collate, loss
from train.tagged_text import LabelledSentence, read_examples

FIELDS = [*LEXNAMES, ""]
HEAD_RATE = 6e-4
WARM_UP = 150  # steps
PROTOTYPE_WIDTH = 112


def sense_table(snapshot: Snapshot, vectors: TextVectors) -> SenseTable:
    words = snapshot.wordnet_words
    senses = {word: own for word in words if len(own := snapshot.senses_of(word)) > 1}
    synsets = np.unique([sense.synset for own in senses.values() for sense in own])
    texts = SynsetTexts(snapshot)
    return SenseTable(
        senses,
        {synset: row for row, synset in enumerate(synsets.tolist())},
        torch.from_numpy(vectors.of_synset_texts(texts.glosses(synsets))),
        torch.from_numpy(vectors.of_synset_texts(texts.extended(synsets))),
        torch.tensor([FIELDS.index(name) for name in snapshot.lexnames.take(synsets)]),
    )


def curriculum(
    snapshot: Snapshot,
    every_word: Sequence[LabelledSentence],
    verbs_only: Sequence[LabelledSentence],
    epochs: int,
    chance: random.Random,
) -> list[list[LabelledSentence]]:
    """Each epoch's sentences. Those with only their verbs tagged teach less for their length."""
    always = [*every_word, *read_examples(snapshot)]
    thirds = [chance.sample(verbs_only, len(verbs_only) // 3) for _ in range(epochs)]
    return [[*always, *verbs] for verbs in (*thirds[:-1], verbs_only)]


def fit(
    model: BiEncoder,
    epochs: Sequence[Sequence[LabelledSentence]],
    held_out: Sequence[LabelledSentence],
    pieces: WordPieces,
    chance: random.Random,
    snapshot: Snapshot,
    adapter_rate: float,
) -> dict[str, np.ndarray]:
    """Train, and give the weights. A prototype is of a synset's words in the last epoch."""
    table = model.table

    def batched(sentences: Sequence[LabelledSentence]) -> list[list[LabelledSentence]]:
        useful = [s for s in sentences if any(target.word in table.senses for target in s.targets)]
        return batches(useful, pieces, chance)

    plan, check = [batched(epoch) for epoch in epochs], batched(held_out[::3])
    steps = sum(map(len, plan))
    groups = zip((model.adapters, model.heads), (adapter_rate, HEAD_RATE), strict=True)
    optimiser = torch.optim.AdamW(
        [{"params": [*g.values()], "lr": lr} for g, lr in groups], fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min(n / WARM_UP, 1) * (1 - n / steps)
    )
    for number, epoch in enumerate(plan, 1):
        sums, uses = torch.zeros(len(table.rows), WIDTH), torch.zeros(len(table.rows))
        model.training = True  # not `train()`, as the encoder's dropout costs more than it gives
        with click.progressbar(epoch, label=f"Epoch {number}") as bar:
            for sentences in bar:
                output = model(batch := collate(sentences, pieces, table))
                loss(batch, output).backward()
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
                target, candidate = batch.right.nonzero().T
                rows = batch.synsets[batch.candidates[target, candidate]]
                sums.index_add_(0, rows, output.words.detach()[target])
                uses.index_add_(0, rows, torch.ones(len(rows)))
        model.training = False
        with torch.inference_mode():
            tested = (collate(sentences, pieces, table) for sentences in check)
            right = [b.right.gather(1, model(b).logits.argmax(1, True)) for b in tested]
        click.echo(f"Held-out ambiguous words: {torch.cat(right).float().mean():.1%} right")
    weights = {
        name: w.detach().half().numpy() for name, w in (model.adapters | model.heads).items()
    }
    return weights | prototypes(sums, uses, table, snapshot) | {"fields": np.array(FIELDS)}


def prototypes(
    sums: torch.Tensor, uses: torch.Tensor, table: SenseTable, snapshot: Snapshot
) -> dict[str, np.ndarray]:
    """The direction of each used synset's words, in a byte for each principal axis."""
    used = uses > 0
    directions = torch.nn.functional.normalize(sums[used]).numpy()
    basis = np.linalg.svd(directions, full_matrices=False).Vh[:PROTOTYPE_WIDTH]
    points = directions @ basis.T
    scale = np.abs(points).max(axis=0)
    key_of = {
        synset: key for key, synset in sorted(snapshot.synsets_by_key().items(), reverse=True)
    }
    keys = " ".join(["none", *(key_of[synset] for synset, row in table.rows.items() if used[row])])
    return {
        "basis": (basis * scale[:, None]).astype(np.float16),
        "prototypes": np.vstack([0 * scale, 127 * points / scale]).round().astype(np.int8),
        "uses": np.r_[0, uses[used]].clip(0, 255).astype(np.uint8),
        "keys": np.frombuffer(keys.encode(), np.uint8),
    }

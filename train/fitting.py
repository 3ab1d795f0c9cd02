"""Training a bi-encoder."""

from collections.abc import Iterator, Sequence

import click
import numpy as np
import torch
from more_itertools import map_reduce

from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot import Snapshot
from kb_loaders.wndb import LEXNAMES
from train.batches import Collator
from train.bi_encoder import BiEncoder, SenseTable, loss
from train.tagged_text import LabelledSentence

FIELDS = [*LEXNAMES, ""]
HEAD_RATE, TAG_RATE = 6e-4, 2e-3
WARM_UP = 150  # steps


def sense_table(snapshot: Snapshot, vectors: TextVectors) -> SenseTable:
    every, texts = np.arange(len(snapshot.synsets)), SynsetTexts(snapshot)
    return SenseTable(
        torch.from_numpy(vectors.of_synset_texts(texts.glosses(every))),
        torch.from_numpy(vectors.of_synset_texts(texts.extended(every))),
        torch.tensor([FIELDS.index(name) for name in snapshot.lexnames]),
    )


def fit(
    model: BiEncoder,
    epochs: Sequence[Sequence[LabelledSentence]],
    held_out: Sequence[LabelledSentence],
    collate: Collator,
    adapter_rate: float,
) -> None:
    plan = [collate.grouped(epoch) for epoch in epochs]
    steps = sum(map(len, plan))

    def rate(name: str) -> float:
        return {"encoder": adapter_rate, "tag": TAG_RATE}.get(name.partition(".")[0], HEAD_RATE)

    parameters = model.adapters | model.heads
    groups = map_reduce(parameters, rate, parameters.get)
    optimiser = torch.optim.AdamW([{"params": g, "lr": lr} for lr, g in groups.items()], fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda n: min(n / WARM_UP, 1) * (1 - n / steps)
    )
    for number, epoch in enumerate(plan, 1):
        model.training = True  # not `train()`, as the encoder's dropout costs more than it gives
        with click.progressbar(epoch, label=f"Epoch {number}") as bar:
            for sentences in bar:
                output = model(batch := collate(sentences))
                loss(batch, output).backward()
                optimiser.step()
                optimiser.zero_grad()
                schedule.step()
                model.memory.record(batch, output.words.detach().numpy())
        model.training = False
        right = map_reduce(
            answers(model, held_out, collate), lambda a: a[0], lambda a: a[1], np.mean
        )
        click.echo(", ".join(f"{source} {share:.1%}" for source, share in sorted(right.items())))


@torch.inference_mode()
def remember(model: BiEncoder, sentences: Sequence[LabelledSentence], collate: Collator) -> None:
    """Put their uses in the model's memory, as the trained network reads them."""
    for batch in map(collate, collate.grouped(sentences)):
        model.memory.record(batch, model(batch).words.numpy())


@torch.inference_mode()
def answers(
    model: BiEncoder, sentences: Sequence[LabelledSentence], collate: Collator
) -> Iterator[tuple[str, bool]]:
    """The source of each ambiguous target that has a sense, and whether the model finds it."""
    for batch in map(collate, collate.grouped(sentences)):
        right = batch.right.gather(1, model(batch).logits.argmax(1, True))[:, 0].tolist()
        pairs = zip(batch.uses, right, strict=True)
        yield from ((target.source, is_right) for (_, target), is_right in pairs if target.synsets)

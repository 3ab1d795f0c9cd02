"""Training a bi-encoder, and what is kept of it."""

import random
from collections.abc import Sequence

import click
import numpy as np
import torch

from kb.session import Session
from kb_analytics.embeddings.encoder import WIDTH, SentenceEncoder, WordPieces
from kb_analytics.embeddings.text_store import TextStore
from kb_analytics.wsd.inventory import SenseInventory, WordSense
from kb_analytics.wsd.model import encoded_texts
from kb_cypher import silent
from kb_loaders.wndb import LEXNAMES
from train.bi_encoder import BiEncoder, SenseTable, batches, collate, loss
from train.tagged_text import LabelledSentence, read_examples

FIELDS = [*LEXNAMES, ""]
HEAD_RATE = 6e-4
WARM_UP = 150  # steps
PROTOTYPE_WIDTH = 112


def sense_table(session: Session, inventory: SenseInventory) -> SenseTable:
    senses: dict[str, list[WordSense]] = {}
    for sense in inventory.senses(session.graph.one("lexicon/lemmas")["ids"]):
        senses.setdefault(sense.word, []).append(sense)
    senses = {word: own for word, own in senses.items() if len(own) > 1}
    synsets = inventory.synsets(sorted({sense.synset for own in senses.values() for sense in own}))
    folder = session.settings.encoder
    encoder = SentenceEncoder(folder / "model.onnx", WordPieces(folder))
    store = TextStore(session.settings.derived / "texts.sqlite", lambda: encoder)
    glosses, extended = encoded_texts(store, synsets, silent)
    return SenseTable(
        senses,
        {synset.id: row for row, synset in enumerate(synsets)},
        torch.from_numpy(glosses),
        torch.from_numpy(extended),
        torch.tensor([FIELDS.index(synset.lexname or "") for synset in synsets]),
    )


def curriculum(
    session: Session,
    every_word: Sequence[LabelledSentence],
    verbs_only: Sequence[LabelledSentence],
    epochs: int,
    chance: random.Random,
) -> list[list[LabelledSentence]]:
    """Each epoch's sentences. Those with only their verbs tagged teach less for their length."""
    resources = session.resources()
    always = [*every_word, *read_examples(resources.lexicon, resources.lemmatiser)]
    thirds = [chance.sample(verbs_only, len(verbs_only) // 3) for _ in range(epochs)]
    return [[*always, *verbs] for verbs in (*thirds[:-1], verbs_only)]


def fit(
    model: BiEncoder,
    epochs: Sequence[Sequence[LabelledSentence]],
    held_out: Sequence[LabelledSentence],
    pieces: WordPieces,
    chance: random.Random,
    inventory: SenseInventory,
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
    return weights | prototypes(sums, uses, table, inventory) | {"fields": np.array(FIELDS)}


def prototypes(
    sums: torch.Tensor, uses: torch.Tensor, table: SenseTable, inventory: SenseInventory
) -> dict[str, np.ndarray]:
    """The direction of each used synset's words, in a byte for each principal axis."""
    used = uses > 0
    directions = torch.nn.functional.normalize(sums[used]).numpy()
    basis = np.linalg.svd(directions, full_matrices=False).Vh[:PROTOTYPE_WIDTH]
    points = directions @ basis.T
    scale = np.abs(points).max(axis=0)
    synsets = inventory.synsets(id for id, row in table.rows.items() if used[row])
    keys = " ".join(["none", *(min(synset.keys) for synset in synsets)])
    return {
        "basis": (basis * scale[:, None]).astype(np.float16),
        "prototypes": np.vstack([0 * scale, 127 * points / scale]).round().astype(np.int8),
        "uses": np.r_[0, uses[used]].clip(0, 255).astype(np.uint8),
        "keys": np.frombuffer(keys.encode(), np.uint8),
    }

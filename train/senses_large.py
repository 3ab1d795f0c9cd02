"""python -m train.senses_large: train the larger sense model, and write models/senses_large.npz.

It needs what `train.senses` needs, and that script's result, beside which it is used.
"""

import random
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

import kb
from kb_analytics.models import FOLDER, shipped_arrays
from kb_analytics.senses.large_encoder import LAYERS, LargeEncoder
from kb_analytics.senses.text_vectors import TextVectors
from train.bi_encoder import BiEncoder, SenseTable, TrainingBatch
from train.calibration import calibrated
from train.fitting import fit, sense_table
from train.tagged_text import read_semcor

HEAD_EPOCHS = 3


class LargeBiEncoder(BiEncoder):
    def __init__(self, table: SenseTable, encoder: LargeEncoder, adapted: int) -> None:
        super().__init__(table, encoder.network, rank=24, first=LAYERS - adapted)
        self.encoder = encoder

    def states(self, batch: TrainingBatch) -> Tensor:
        return batch.pooling @ self.encoder.states(batch.pieces)


class FrozenBiEncoder(LargeBiEncoder):
    """Only the heads learn, so the network reads each sentence once."""

    def __init__(self, table: SenseTable, encoder: LargeEncoder) -> None:
        super().__init__(table, encoder, adapted=0)
        self.kept: dict[int, Tensor] = {}

    def states(self, batch: TrainingBatch) -> Tensor:
        if any(id(sentence) not in self.kept for sentence in batch.sentences):
            for sentence, rows in zip(batch.sentences, super().states(batch), strict=True):
                self.kept[id(sentence)] = rows[: len(sentence.tokens)].half()
        states = pad_sequence([self.kept[id(s)] for s in batch.sentences], batch_first=True).float()
        return torch.nn.functional.dropout(states, 0.15, self.training)


@click.command()
@click.option("--layers", default=5, help="How many get adapters. Each costs a pass back.")
@click.option("--epochs", default=1, help="Of tuning the adapters, after the heads.")
@click.option("--seed", default=0)
@click.option("--heads", type=Path, help="Keep the trained heads here, or use those that are.")
def main(layers: int, epochs: int, seed: int, heads: Path | None) -> None:
    torch.manual_seed(seed)
    with kb.open() as db:
        snapshot, texts = db.snapshot, TextVectors(db.store, db.settings.encoder)
        every_word, _, held_out = read_semcor(db)
        pieces, table = texts.encoder.pieces, sense_table(snapshot, texts)

        def trained(model: BiEncoder, epochs: int) -> dict[str, np.ndarray]:
            plan, chance = [every_word] * epochs, random.Random(seed)
            weights = fit(model, plan, held_out, pieces, chance, snapshot, adapter_rate=5e-4)
            return {name: w for name, w in weights.items() if not name.startswith("tag.")}

        if heads and heads.exists():
            first = dict(np.load(heads))
        else:
            first = trained(FrozenBiEncoder(table, LargeEncoder(pieces, {})), HEAD_EPOCHS)
            if heads:
                np.savez(heads, **first)
        model = LargeBiEncoder(table, LargeEncoder(pieces, {}), layers)
        for name in model.heads.keys() & first.keys():
            model.heads[name].data = torch.tensor(first[name], dtype=torch.float32)
        tuned = trained(model, epochs)
        found = calibrated(shipped_arrays(db.store, "senses"), held_out, db, large=tuned)
        np.savez_compressed(FOLDER / "senses_large.npz", **found)


if __name__ == "__main__":
    main()

"""python -m train.senses: train the sense model, and write models/senses.npz.

It works on the knowledge base in KB_HOME, which should hold the default data and the encoder, and
it needs the `encoder` extra. Some of SemCor's documents are held out, to calibrate on. It learns
from the vectors in models/texts.npz, so it comes after `train.texts`.
"""

import random
from pathlib import Path

import click
import numpy as np
import torch

import kb
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.models import FOLDER
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.senses.uses import fingerprint
from train.bi_encoder import BiEncoder
from train.calibration import calibrated
from train.fitting import curriculum, fit, sense_table
from train.tagged_text import read_semcor

# The same network as the ONNX file, in a form that torch can train.
BASE = "sentence-transformers/all-MiniLM-L6-v2"


@click.command()
@click.option("--epochs", default=3)
@click.option("--seed", default=0)
@click.option("--network", type=Path, help="Keep the trained network here, or use the one that is.")
def main(epochs: int, seed: int, network: Path | None) -> None:
    with kb.open() as db:
        snapshot, texts = db.snapshot, TextVectors(db.store, db.settings.encoder)
        every_word, verbs_only, held_out = read_semcor(db)
        if network and network.exists():
            weights = dict(np.load(network))
        else:
            torch.manual_seed(seed)
            chance, pieces = random.Random(seed), texts.encoder.pieces
            plan = curriculum(snapshot, every_word, verbs_only, epochs, chance)
            base = pretrained("AutoModel", BASE, add_pooling_layer=False)
            model = BiEncoder(sense_table(snapshot, texts), base, rank=32)
            weights = fit(model, plan, held_out, pieces, chance, snapshot, adapter_rate=1.2e-3)
            if network:
                np.savez(network, **weights)
        examples = set(map(fingerprint, snapshot.examples.texts))
        weights["examples"] = np.array(sorted(examples), np.uint32)
        np.savez_compressed(FOLDER / "senses.npz", **calibrated(weights, held_out, db))


if __name__ == "__main__":
    main()

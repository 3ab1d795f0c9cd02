"""python -m train.senses_large: train the larger sense model, and write models/senses_large.npz.

It needs what `train.senses` needs, and that script's result, beside which it is used.
"""

import random

import click
import numpy as np
import torch

import kb
from kb.session import Session
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.models import FOLDER, Arrays, shipped_arrays, widened
from kb_analytics.senses.large_encoder import LAYERS, MIXED, NAME
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.reader import Reader
from kb_analytics.senses.text_vectors import TextVectors
from train import packing
from train.batches import Collator
from train.bi_encoder import BiEncoder
from train.calibration import calibrate, encoded_sentences
from train.corpus import Corpus
from train.fitting import fit, sense_table

ADAPTED = 5  # layers, each of which costs a pass back
PROTOTYPE_BYTES = 96
CALIBRATED_ON = 3  # one held-out sentence in this many


@click.command()
@click.option("--epochs", default=1, help="Over SemCor. With 0, only the mix is fitted again.")
@click.option("--seed", default=0)
def main(epochs: int, seed: int) -> None:
    torch.manual_seed(seed)
    with kb.open() as db:
        corpus, path = Corpus.read(db), FOLDER / "senses_large.npz"
        weights = trained(corpus, db, epochs, seed) if epochs else dict(np.load(path))
        np.savez_compressed(path, **finished(weights, corpus, db))


def trained(corpus: Corpus, session: Session, epochs: int, seed: int) -> Arrays:
    snapshot, texts = session.snapshot, TextVectors(session.store, session.settings.encoder)
    collate = Collator.of(snapshot, texts, corpus.modern_counts, random.Random(seed))
    network = pretrained("AutoModel", NAME, num_hidden_layers=LAYERS, add_pooling_layer=False)
    table = sense_table(snapshot, texts)
    model = BiEncoder(table, network, {}, rank=24, first=LAYERS - ADAPTED, mixed=MIXED)
    fit(model, [corpus.semcor] * epochs, corpus.held_out[::CALIBRATED_ON], collate, 5e-4)
    weights = {name: w for name, w in model.weights().items() if not name.startswith("tag.")}
    prototypes = packing.prototypes(model.memory.by_document(), snapshot, PROTOTYPE_BYTES)
    return packing.network(weights) | prototypes


def finished(weights: Arrays, corpus: Corpus, session: Session) -> Arrays:
    default = dict(shipped_arrays(session.store, "senses"))
    model = SenseModel(session.snapshot, session.settings.encoder, default, widened(weights))
    read = encoded_sentences(model, corpus.held_out[::CALIBRATED_ON])
    fitted = calibrate(Reader(model, session.overlay.wordnet_only()), read)
    return weights | {name: w for name, w in fitted.items() if name != "phrase"}


if __name__ == "__main__":
    main()

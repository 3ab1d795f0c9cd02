"""python -m train.senses: train the sense model, and write models/senses.npz.

It works on the knowledge base in KB_HOME, which should hold the default data, and it needs the
`train` extra. It learns from the vectors in models/texts.npz, so it comes after `train.texts`.
"""

import random
from pathlib import Path

import click
import numpy as np
import torch

import kb
from kb.session import Session
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.models import FOLDER, Arrays, widened
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.reader import Reader
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.senses.uses import fingerprint
from train import packing
from train.batches import Collator
from train.bi_encoder import BiEncoder
from train.calibration import calibrate, encoded_sentences
from train.corpus import Corpus
from train.fitting import fit, remember, sense_table

# The same network as the ONNX file, in a form that torch can train.
BASE = "sentence-transformers/all-MiniLM-L6-v2"
FIRST_EPOCHS = 3
PROTOTYPE_BYTES = 128


@click.command()
@click.option("--start", type=Path, help="Weights of the first stage, which is then left out.")
@click.option("--epochs", default=2, help="Of the second stage.")
@click.option("--seed", default=0)
def main(start: Path | None, epochs: int, seed: int) -> None:
    torch.manual_seed(seed)
    with kb.open() as db:
        corpus, texts = Corpus.read(db), TextVectors(db.store, db.settings.encoder)
        table = sense_table(db.snapshot, texts)
        collate = Collator.of(db.snapshot, texts, corpus.modern_counts, random.Random(seed))

        def stage(weights: Arrays, first: int, plan: list) -> BiEncoder:
            network = pretrained("AutoModel", BASE, add_pooling_layer=False)
            model = BiEncoder(table, network, weights, rank=32, first=first)
            fit(model, plan, corpus.held_out, collate, adapter_rate=1e-3)
            return model

        older = corpus.semcor + corpus.semcor_verbs + corpus.examples
        if start:
            weights = widened(dict(np.load(start)))
        else:
            weights = stage({}, 0, [older] * FIRST_EPOCHS).weights()
        model = stage(weights, 3, corpus.epochs(epochs, collate.chance))
        remember(model, [*older, *corpus.written, *corpus.held_out_words], collate)
        found = packing.network(model.weights())
        found |= packing.prototypes(model.memory.by_document(), db.snapshot, PROTOTYPE_BYTES)
        np.savez_compressed(FOLDER / "senses.npz", **finished(found, corpus, db))


def finished(weights: Arrays, corpus: Corpus, session: Session) -> Arrays:
    snapshot = session.snapshot
    examples = np.array(sorted(set(map(fingerprint, snapshot.examples.texts))), np.uint32)
    weights = (
        weights | packing.modern_counts(corpus.modern_counts, snapshot) | {"examples": examples}
    )
    model = SenseModel(snapshot, session.settings.encoder, widened(weights))
    reader = Reader(model, session.overlay.wordnet_only())
    return weights | calibrate(reader, encoded_sentences(model, corpus.held_out))


if __name__ == "__main__":
    main()

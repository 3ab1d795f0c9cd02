"""python -m train.senses_large: train the larger sense model, and write models/senses_large.npz.

It needs what `train.senses` needs, and that script's result, beside which it is used.
"""

import random
from pathlib import Path

import click
import numpy as np
import torch

import kb
from kb.session import Session
from kb_analytics.models import FOLDER, Arrays, shipped_arrays, widened
from kb_analytics.senses.large_encoder import LAYERS, MIXED, bert
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.reader import Reader
from kb_analytics.senses.text_vectors import TextVectors
from train import packing
from train.batches import Collator
from train.bi_encoder import BiEncoder
from train.calibration import calibrate, encoded_sentences
from train.corpus import Corpus
from train.fitting import fit, remember, sense_table

ADAPTED = 5  # layers, each of which costs a pass back
PROTOTYPE_BYTES = 48


@click.command()
@click.option("--start", type=Path, help="Weights of the first stage, which is then left out.")
@click.option("--epochs", default=3, help="Of the second stage, which leaves the network as it is.")
@click.option("--seed", default=0)
def main(start: Path | None, epochs: int, seed: int) -> None:
    torch.manual_seed(seed)
    with kb.open() as db:
        corpus, texts = Corpus.read(db), TextVectors(db.store, db.settings.encoder)
        table = sense_table(db.snapshot, texts)
        collate = Collator.of(db.snapshot, texts, corpus.modern_counts, random.Random(seed))

        def stage(weights: Arrays, first: int, plan: list) -> BiEncoder:
            model = BiEncoder(table, bert(), weights, rank=24, first=first, mixed=MIXED)
            fit(model, plan, corpus.held_out, collate, adapter_rate=5e-4)
            return model

        if start:
            weights = widened(dict(np.load(start)))
        else:
            weights = stage({}, LAYERS - ADAPTED, [corpus.semcor]).weights()
        model = stage(weights, LAYERS, [corpus.semcor + corpus.written] * epochs)
        remember(model, [*corpus.semcor, *corpus.written, *corpus.held_out_words], collate)
        found = packing.network({n: w for n, w in model.weights().items() if "tag." not in n})
        found |= packing.prototypes(model.memory.by_document(), db.snapshot, PROTOTYPE_BYTES)
        np.savez_compressed(FOLDER / "senses_large.npz", **finished(found, corpus, db))


def finished(weights: Arrays, corpus: Corpus, session: Session) -> Arrays:
    default = dict(shipped_arrays(session.store, "senses"))
    model = SenseModel(session.snapshot, session.settings.encoder, default, widened(weights))
    read = encoded_sentences(model, corpus.held_out)
    fitted = calibrate(Reader(model, session.overlay.wordnet_only()), read)
    return weights | {name: w for name, w in fitted.items() if name != "phrase"}


if __name__ == "__main__":
    main()

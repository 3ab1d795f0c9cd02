"""python -m train.senses: train the sense model, and write models/senses.npz.

It works on the knowledge base in KB_HOME, which should hold the default data and the encoder, and
it needs the `encoder` extra. Some of SemCor's documents are held out, to calibrate on.
"""

import random
from pathlib import Path

import click
import numpy as np
import torch

import kb
from kb_analytics.embeddings.encoder import WordPieces
from kb_analytics.embeddings.pretrained import pretrained
from kb_analytics.models import FOLDER
from kb_analytics.wsd.inventory import SenseInventory
from kb_analytics.wsd.uses import fingerprint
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
        session, inventory = db, SenseInventory(db.graph)
        every_word, verbs_only, held_out = read_semcor(session)
        if network and network.exists():
            weights = dict(np.load(network))
        else:
            torch.manual_seed(seed)
            chance, pieces = random.Random(seed), WordPieces(db.settings.encoder)
            plan = curriculum(session, every_word, verbs_only, epochs, chance)
            base = pretrained("AutoModel", BASE, add_pooling_layer=False)
            model = BiEncoder(sense_table(session, inventory), base, rank=32)
            weights = fit(model, plan, held_out, pieces, chance, inventory, adapter_rate=1.2e-3)
            if network:
                np.savez(network, **weights)
        examples = {fingerprint(e) for some in session.resources().lexicon.examples for e in some}
        weights["examples"] = np.array(sorted(examples), np.uint32)
        np.savez_compressed(FOLDER / "senses.npz", **calibrated(weights, held_out, session))


if __name__ == "__main__":
    main()

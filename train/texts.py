"""python -m train.texts: encode the texts of every synset, and write models/texts.npz.

It works on the knowledge base in KB_HOME, which should hold WordNet 3.0 and the encoder.
"""

from collections.abc import Sequence

import click
import numpy as np
from more_itertools import sliced
from sklearn.cluster import KMeans

import kb
from kb_analytics.models import FOLDER
from kb_analytics.senses.network import WIDTH
from kb_analytics.senses.text_vectors import CHUNK, Quantiser, TextVectors
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.snapshot.columns import hashed
from kb_analytics.sparse import Floats

GROUPS = 96  # of axes, each of which takes a byte
SAMPLE = 40_000  # vectors that the centroids are fitted on


@click.command()
def main() -> None:
    with kb.open() as db:
        of, every = SynsetTexts(db.snapshot), np.arange(len(db.snapshot.synsets))
        texts = sorted({*of.glosses(every), *of.extended(every)})
        encoder = TextVectors(db.store, db.settings.encoder).encoder
    write(texts, encoder.text_vectors(texts, lambda done: None))


def write(texts: Sequence[str], vectors: Floats) -> None:
    arrays = fit(vectors[np.random.default_rng(0).permutation(len(vectors))[:SAMPLE]])
    quantiser, order = Quantiser.of(arrays), np.argsort(hashes := hashed(texts))
    codes = np.vstack([quantiser.codes(some) for some in sliced(vectors, CHUNK)])
    cosines = np.vecdot(quantiser.vectors(codes).astype(np.float32), vectors)
    click.echo(
        f"{len(texts):,} texts; the mean cosine with the whole vector is {cosines.mean():.3f}"
    )
    np.savez(FOLDER / "texts.npz", hashes=hashes[order], codes=codes[order], **arrays)


def fit(vectors: Floats, count: int = GROUPS) -> dict[str, np.ndarray]:
    """Principal axes are dealt to the groups back and forth, so that all vary about as much."""
    mean = vectors.mean(axis=0, dtype=float)
    axes = np.linalg.svd(vectors - mean, full_matrices=False).Vh
    rounds = np.arange(WIDTH).reshape(-1, count)
    rounds[1::2] = rounds[1::2, ::-1]
    axes = axes[rounds.T.ravel()]
    groups = np.split(((vectors - mean) @ axes.T).astype(np.float32), count, axis=1)
    kmeans = KMeans(256, init="random", n_init=1, max_iter=25, random_state=0)
    centroids = np.array([kmeans.fit(points).cluster_centers_ for points in groups])
    arrays = {"mean": mean, "axes": axes, "centroids": centroids}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


if __name__ == "__main__":
    main()

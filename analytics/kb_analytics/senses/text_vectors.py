"""Texts as the published encoder reads them. Those of WordNet 3.0's synsets ship.

They are product-quantised (Jégou, Douze and Schmid 2011), and found by a hash of the text. So they
serve any WordNet, and only a text that is new or reworded is encoded. Their card is
models/texts.md.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from more_itertools import sliced

from kb_analytics.caching import cached_property
from kb_analytics.embeddings.vectors import unit
from kb_analytics.models import shipped_arrays
from kb_analytics.senses.encoder import SentenceEncoder, shared_encoder
from kb_analytics.senses.network import WIDTH, open_network
from kb_analytics.snapshot import Store
from kb_analytics.snapshot.columns import hashed, search
from kb_analytics.sparse import Floats

MANY = 500  # texts; fewer are encoded before a bar could be read, and are not worth keeping
CHUNK = 4_096  # vectors


@dataclass(frozen=True)
class Encoded:
    hashes: np.ndarray  # of the texts, sorted
    rows: np.ndarray


@dataclass(frozen=True)
class Quantiser:
    """A vector is turned onto principal axes, and each group of those is rounded to a centroid."""

    mean: Floats
    axes: Floats
    centroids: Floats  # groups × 256 × axes in a group

    @classmethod
    def of(cls, arrays: Mapping[str, np.ndarray]) -> "Quantiser":
        # In double precision, so that a result does not show the rows beside it.
        return cls(*(arrays[name].astype(float) for name in ("mean", "axes", "centroids")))

    def codes(self, vectors: Floats) -> np.ndarray:
        groups, _, width = self.centroids.shape
        points = ((vectors - self.mean) @ self.axes.T).reshape(-1, groups, width)
        codes = np.empty((len(points), groups), np.uint8)
        for group, centroids in enumerate(self.centroids):
            nearness = points[:, group] @ centroids.T - (centroids**2).sum(axis=1) / 2
            codes[:, group] = nearness.argmax(axis=1)
        return codes

    def vectors(self, codes: np.ndarray) -> Floats:
        """Unit vectors, in half precision."""
        groups, size, width = self.centroids.shape
        flat, starts = self.centroids.reshape(-1, width), size * np.arange(groups)
        vectors = np.empty((len(codes), WIDTH), np.float16)
        for some, out in zip(sliced(codes, CHUNK), sliced(vectors, CHUNK), strict=True):
            points = flat.take(starts + some, axis=0).reshape(-1, WIDTH)
            out[:] = unit(points @ self.axes + self.mean)
        return vectors


class TextVectors:
    """`folder` holds the encoder, which is loaded only if something must be encoded."""

    def __init__(self, store: Store, folder: Path) -> None:
        self._store, self._folder = store, folder

    @cached_property
    def encoder(self) -> SentenceEncoder:
        return shared_encoder(open_network(self._store, self._folder, {}))

    @cached_property
    def quantiser(self) -> Quantiser:
        return Quantiser.of(shipped_arrays(self._store, "texts"))

    def synset_codes(self, texts: Sequence[str], *, keep: bool = False) -> np.ndarray:
        """For the `quantiser`. With `keep`, those that do not ship replace the ones kept before."""
        arrays = shipped_arrays(self._store, "texts")
        rows = search(arrays["hashes"], hashed(texts))
        codes, lacking = arrays["codes"][rows], np.flatnonzero(rows < 0)
        if len(lacking):
            others = [texts[at] for at in lacking.tolist()]
            codes[lacking] = self._rows(
                "synsets", others, self.quantiser.codes, 1 if keep else None
            )
        return codes

    def of_synset_texts(self, texts: Sequence[str]) -> Floats:
        return self.quantiser.vectors(self.synset_codes(texts))

    def of_names(self, names: Sequence[str], purpose: str) -> Floats:
        """Of words by themselves. The last large request for each `purpose` is kept."""
        if not names:
            return np.zeros((0, WIDTH), np.float16)
        return self._rows(f"names.{purpose}", names, lambda vectors: vectors, MANY)

    def _rows(
        self,
        name: str,
        texts: Sequence[str],
        pack: Callable[[Floats], np.ndarray],
        least: int | None,
    ) -> np.ndarray:
        """Each text's packed vector. If `least` or more are new, these texts are the ones kept."""
        hashes, first, places = np.unique(hashed(texts), return_index=True, return_inverse=True)
        kept = self._store.find(f"TextVectors.{name}", (), Encoded)
        found = search(kept.hashes, hashes) if kept else np.full(len(hashes), -1)
        if not len(new := np.flatnonzero(found < 0)):
            return kept.rows[found[places]]
        encoded = pack(self.encode([texts[at] for at in first[new].tolist()]))
        rows = kept.rows[found] if kept else encoded
        rows[new] = encoded
        if least and len(new) >= least:
            self._store.put(f"TextVectors.{name}", (), Encoded, Encoded(hashes, rows))
        return rows[places]

    def encode(self, texts: Sequence[str]) -> Floats:
        """Whole vectors, which are not kept."""

        def report(done: int) -> None:
            if len(texts) >= MANY:
                self._store.progress("Encoding", done, len(texts))

        return self.encoder.text_vectors(texts, report)

"""What is kept of a trained bi-encoder, in as few bytes as it bears."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

import numpy as np
from more_itertools import map_reduce, sliced

from kb_analytics.embeddings.vectors import unit
from kb_analytics.models import Arrays
from kb_analytics.senses.space import STEPS
from kb_analytics.senses.text_vectors import CHUNK, Quantiser
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats
from train import texts
from train.fitting import FIELDS

T = TypeVar("T")

SMALL = 20_000  # numbers; an array with fewer keeps half precision
SAMPLE = 10_000  # prototypes that the centroids are fitted on
ONLY_FOR_TRAINING = ("prior", "offsets")


def network(weights: Arrays) -> Arrays:
    """In a byte for each number, which `kb_analytics.models.widened` undoes."""
    packed = {"fields": np.array(FIELDS)}
    for name in weights.keys() - ONLY_FOR_TRAINING:
        if (w := weights[name].astype(np.float32)).size < SMALL and "encoder" not in name:
            packed[name] = w.astype(np.float16)
        else:
            step = np.abs(w).max(axis=int(name.endswith(".up")), keepdims=True).clip(1e-9) / STEPS
            packed |= {name: (w / step).round().astype(np.int8), f"{name}:step": step}
    return dict(sorted(packed.items()))


def prototypes(uses: Iterable[tuple[str, int, Floats]], snapshot: Snapshot, groups: int) -> Arrays:
    """The direction of each sense's uses, product-quantised into so many bytes."""
    by_sense = _by_key(map_reduce(uses, lambda use: use[:2], lambda use: use[2]), snapshot)
    directions = unit(np.array([np.sum(some, axis=0) for some in by_sense.values()], np.float32))
    arrays = texts.fit(np.random.default_rng(0).permutation(directions)[:SAMPLE], groups)
    return arrays | {
        "codes": np.vstack(list(map(Quantiser.of(arrays).codes, sliced(directions, CHUNK)))),
        "uses": np.array([min(len(some), 255) for some in by_sense.values()], np.uint8),
        "keys": _joined(by_sense),
    }


def modern_counts(counts: Mapping[tuple[str, int], int], snapshot: Snapshot) -> Arrays:
    by_key = _by_key(counts, snapshot)
    return {"counted": _joined(by_key), "counts": np.array([*by_key.values()], np.uint8)}


def _by_key(values: Mapping[tuple[str, int], T], snapshot: Snapshot) -> dict[str, T]:
    """Sense keys outlast a WordNet's version."""
    return {
        str(sense.key): values[word, synset]
        for word, synset in sorted(values)
        for sense in snapshot.senses_of(word)
        if sense.synset == synset
    }


def _joined(keys: Iterable[str]) -> np.ndarray:
    return np.frombuffer(" ".join(keys).encode(), np.uint8)

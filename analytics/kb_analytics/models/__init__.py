"""The weights that ship. NAME.md is each one's card, and train/NAME.py makes it again.

Jobs take them through a store. It maps them as they ship, and a bundle keeps its own copy.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from kb_analytics.snapshot import Store

FOLDER = Path(__file__).parent

Arrays = dict[str, np.ndarray]


def shipped(store: Store, name: str) -> dict[str, Any]:
    def read() -> dict[str, Any]:
        return json.loads((FOLDER / f"{name}.json").read_bytes())

    return store.table(f"weights.{name}", (), dict[str, Any], read)


def shipped_arrays(store: Store, name: str) -> Arrays:
    def read() -> Arrays:
        with np.load(FOLDER / f"{name}.npz") as arrays:
            return dict(arrays)

    return widened(store.table(f"weights.{name}", (), Arrays, read))


def widened(weights: Arrays) -> Arrays:
    """In single precision. They ship in half, or as bytes with a step for each column."""
    wide = {n: w.astype(np.float32) if w.dtype == np.float16 else w for n, w in weights.items()}
    for name in [name for name in wide if f"{name}:step" in wide]:
        wide[name] = wide[name] * wide.pop(f"{name}:step")
    return wide

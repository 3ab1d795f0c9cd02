"""Writing a set of vectors as a folder that can be memory-mapped, however large it is.

keys.json lists the keys, vectors.npy and the optional contexts.npy have a unit row for each, and
info.json says whether keys are tagged (`bug.n`) or plain (`bug`, `Paris`, `ice cream`).
"""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np

from kb_loaders.errors import ReadError
from kb_loaders.tags import parse_tag
from kb_loaders.vectors import Batch

PRECISION = "<f2"  # half, which moves a cosine by less than 0.001. Sets in single are read too

_TAGGED = re.compile(r"(.+)[_|/.#]([A-Za-z$]{1,5})")
_SYNSET = re.compile(r"\d{8}|%[1-5]:\d\d:|\.[nvasr]\.\d\d$")


def write_vector_set(
    folder: Path,
    batches: Iterable[Batch],
    *,
    checksum: str,
    find_synset: Callable[[str], str | None],
    tagged: bool | None = None,
) -> tuple[int, Counter[str]]:
    """Return the number of vectors kept, and of those skipped by reason.

    `find_synset` gives the id for a key that names a synset. Unless told, the keys are `tagged`
    if nearly all of the first batch are.
    """
    remaining = iter(batches)
    if (first := next(remaining, None)) is None:
        raise ReadError("The file holds no vectors. Is it the right one?")
    if tagged is None:
        tagged = sum(_tagged_key(key) is not None for key in first.keys) > 0.9 * len(first.keys)
    keys = _Keys(tagged, find_synset)
    names = ["vectors.npy"] if first.contexts is None else ["vectors.npy", "contexts.npy"]
    size = first.vectors.shape[1]

    with ExitStack() as stack:
        files = [stack.enter_context((folder / name).open("wb")) for name in names]
        for file in files:
            _write_header(file, 0, size)
        for batch in chain([first], remaining):
            vectors = _unit(batch.vectors)
            kept = list(keys.admit(batch.keys, np.count_nonzero(vectors, axis=1) > 0))
            files[0].write(vectors[kept].tobytes())
            if batch.contexts is not None:
                files[1].write(_unit(batch.contexts[kept]).tobytes())
        for file in files:
            _write_header(file, len(keys.kept), size)

    (folder / "keys.json").write_text(json.dumps(list(keys.kept)), encoding="utf-8")
    info = {"tagged": tagged, "checksum": checksum}
    (folder / "info.json").write_text(json.dumps(info), encoding="utf-8")
    return len(keys.kept), keys.skipped


def stored_checksum(folder: Path) -> str | None:
    """The checksum of the set's source. None if a file of the set is missing or cut short."""
    try:
        keys = json.loads((folder / "keys.json").read_bytes())
        arrays = {folder / "vectors.npy", *folder.glob("contexts.npy")}
        if all(len(np.load(array, mmap_mode="r")) == len(keys) for array in arrays):
            return json.loads((folder / "info.json").read_bytes()).get("checksum")
    except (OSError, ValueError, EOFError):
        return None
    return None


class _Keys:
    def __init__(self, tagged: bool, find_synset: Callable[[str], str | None]) -> None:
        self.tagged = tagged
        self.find_synset = find_synset
        self.kept: dict[str, None] = {}
        self.skipped: Counter[str] = Counter()

    def admit(self, keys: list[str], usable: np.ndarray) -> Iterator[int]:
        """Keep the new, sound keys, and yield their places."""
        for place, written in enumerate(keys):
            key = self._spell(written)
            if "\ufffd" in written:
                self.skipped["undecodable key"] += 1
            elif key is None:
                self.skipped["BabelNet synset with no WordNet synset"] += 1
            elif not usable[place]:
                self.skipped["zero or infinite vector"] += 1
            elif key in self.kept:
                self.skipped["repeated key"] += 1
            else:
                self.kept[key] = None
                yield place

    def _spell(self, key: str) -> str | None:
        if key.startswith("bn:"):  # NASARI writes bn:00013722n__Wikipedia_title
            return self.find_synset(key.partition("__")[0])
        if _SYNSET.search(key) and (synset := self.find_synset(key)):
            return synset
        key = (self.tagged and _tagged_key(key)) or key
        return unicodedata.normalize("NFC", key.replace("_", " ").strip() or key)


def _tagged_key(key: str) -> str | None:
    """`bug.n` from that, `bug_NOUN`, `bug|NN` and the like."""
    if (match := _TAGGED.fullmatch(key)) and (tag := parse_tag(match[2])):
        return f"{match[1]}.{tag.pos or 'x'}"
    return None


def _unit(vectors: np.ndarray) -> np.ndarray:
    """Rows of length one, and zero where that cannot be."""
    with np.errstate(all="ignore"):
        unit = vectors / np.linalg.norm(vectors.astype(float), axis=1, keepdims=True)
    unit[~np.isfinite(unit).all(axis=1)] = 0
    return unit.astype(PRECISION)


def _write_header(file: IO[bytes], rows: int, size: int) -> None:
    """NumPy pads the header so that the number of rows can be filled in afterwards."""
    file.seek(0)
    header = {"descr": PRECISION, "fortran_order": False, "shape": (rows, size)}
    np.lib.format.write_array_header_1_0(file, header)

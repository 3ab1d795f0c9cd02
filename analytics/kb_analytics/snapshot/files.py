"""A table as one file, whose arrays are mapped and not read.

A table is an array, a sparse matrix, what JSON holds, or a dataclass or dictionary of tables. Its
file has a checksum, the length of an outline, the outline as JSON, and then the arrays. The reader
says which type it expects, so a file names no code and can run none.
"""

import json
import mmap
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array
from xxhash import xxh3_64

from kb_loaders.scratch import atomic_write

WORD = 8  # bytes, of the checksum and of the outline's length
ALIGNMENT = 64


class Damaged(Exception):
    """A file is not as it was written."""


def write_table(path: Path, table: Any) -> None:
    """Whole or not at all."""
    checksum = xxh3_64()
    with atomic_write(path) as draft, draft.open("wb") as file:
        file.seek(WORD)
        for part in _parts(table):
            checksum.update(part)
            file.write(part)
        file.seek(0)
        file.write(checksum.digest())


def open_table(path: Path, kind: Any) -> Any:
    with path.open("rb") as file:
        expected, checksum = file.read(WORD), xxh3_64()
        # Read in passing, so that pages which a job never uses are never part of its memory.
        for block in iter(partial(file.read, 1 << 18), b""):
            checksum.update(block)
        if checksum.digest() != expected:
            raise Damaged(path)
        # Pages are shared until they are written to. SciPy takes no read-only arrays.
        mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    end = 2 * WORD + int.from_bytes(mapped[WORD : 2 * WORD])
    outline = json.loads(mapped[2 * WORD : end])
    return _restored(outline, kind, memoryview(mapped)[end + _padding(end) :])


def digest(table: Any) -> str:
    """The same for tables of the same content."""
    checksum = xxh3_64()
    for part in _parts(table):
        checksum.update(part)
    return checksum.hexdigest()


def _parts(table: Any) -> Iterator[Any]:
    arrays: list[np.ndarray] = []
    outline = json.dumps(_outline(table, arrays)).encode()
    yield len(outline).to_bytes(WORD) + outline + bytes(_padding(2 * WORD + len(outline)))
    for array in arrays:
        yield array.reshape(-1).view(np.uint8).data
        yield bytes(_padding(array.nbytes))


def _outline(table: Any, arrays: list[np.ndarray]) -> dict[str, Any]:
    """Describe a table, and add its arrays to the list."""
    if isinstance(table, np.ndarray):
        start = sum(array.nbytes + _padding(array.nbytes) for array in arrays)
        arrays.append(np.ascontiguousarray(table))
        return {"array": [table.dtype.str, table.shape, start]}
    if isinstance(table, csr_array):
        columns = table.indices.astype(np.int32), table.indptr.astype(np.int32)
        parts = [_outline(part, arrays) for part in (table.data, *columns)]
        return {"matrix": parts, "shape": list(map(int, table.shape))}
    if is_dataclass(table):
        table = {field.name: getattr(table, field.name) for field in fields(table) if field.init}
    elif not isinstance(table, dict) or _is_plain(table):
        return {"value": table}
    return {"parts": {name: _outline(part, arrays) for name, part in table.items()}}


def _is_plain(table: dict[str, Any]) -> bool:
    return all(isinstance(part, list | str | float | int) for part in table.values())


def _restored(outline: dict[str, Any], kind: Any, buffer: memoryview) -> Any:
    match outline:
        case {"array": [dtype, shape, start]}:
            return np.frombuffer(buffer, dtype, np.prod(shape, dtype=int), start).reshape(shape)
        case {"matrix": parts, "shape": shape}:
            return csr_array(tuple(_restored(part, None, buffer) for part in parts), tuple(shape))
        case {"parts": parts} if get_origin(kind) is dict:
            return {name: _restored(parts[name], get_args(kind)[1], buffer) for name in parts}
        case {"parts": parts}:
            kinds = get_type_hints(kind)
            return kind(**{name: _restored(parts[name], kinds[name], buffer) for name in parts})
    return outline["value"]


def _padding(size: int) -> int:
    return -size % ALIGNMENT

"""Vector files as a stream of batches: word2vec text and binary, GloVe, fastText and gensim."""

import re
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np
from more_itertools import chunked

from kb_loaders.errors import ReadError
from kb_loaders.text import MAX_LINE, open_bytes, open_stream, too_long

BATCH = 10_000
MAX_DIMENSIONS = 20_000

_BOM = b"\xef\xbb\xbf"
_PICKLE = b"\x80"
_FASTTEXT_MODEL = b"\xba\x16\x4f\x2f"
_HEADER = re.compile(rb"\s*(\d{1,12})\s+(\d{1,12})\s*")
_NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|nan|-?inf", re.IGNORECASE)
_ENDS_IN_A_VALUE = re.compile(rb"\s-?\d\.\d+(e[-+]?\d+)?$")

Entry = tuple[bytes, np.ndarray]


class Batch(NamedTuple):
    keys: list[str]  # with U+FFFD where a key could not be decoded
    vectors: np.ndarray
    contexts: np.ndarray | None = None


def read_vectors(path: Path, *, trust: bool = False) -> Iterator[Batch]:
    """Only gensim's own files are held in memory whole, and they need `trust`."""
    with open_bytes(path) as file:
        start = file.read(4)
    if start == _FASTTEXT_MODEL:
        raise ReadError(f"{path} is a whole fastText model. Give the .vec file that goes with it.")
    if not start.startswith(_PICKLE):
        return _batches(_entries(path))
    require_gensim(f"{path} is not in word2vec's or GloVe's format, and reading it")
    if not trust:
        raise ReadError(
            f"{path} is a gensim file, which is a pickle and can run any code as it loads. "
            "If you trust its maker, add --trust."
        )
    return _gensim_batches(path)


def require_gensim(work: str) -> None:
    if not find_spec("gensim"):
        raise ReadError(
            f"{work} needs gensim, which has no ready-made build for Python 3.14 or later. Run "
            "`pip install gensim`, which takes a C compiler, or use kb on Python 3.11 to 3.13."
        )


def _batches(entries: Iterator[Entry]) -> Iterator[Batch]:
    for batch in chunked(entries, BATCH):
        keys, vectors = zip(*batch, strict=True)
        yield Batch([key.decode(errors="replace") for key in keys], np.stack(vectors))


def _entries(path: Path) -> Iterator[Entry]:
    with open_stream(path) as file:
        first = file.readline(MAX_LINE + 1).removeprefix(_BOM)
        rest = iter(partial(file.readline, MAX_LINE + 1), b"")
        if not (header := _HEADER.fullmatch(first)):
            yield from _text_entries(path, enumerate(chain([first], rest), 1), None)
            return
        promised, size = int(header[1]), int(header[2])
        if not 0 < size <= MAX_DIMENSIONS:
            problem = f"vectors must have 1 to {MAX_DIMENSIONS:,} dimensions, not {size:,}."
            raise ReadError.at(path, 1, problem)
        values = file.peek().partition(b" ")[2][: 2 * size]
        is_text = values.isascii() and not re.search(rb"[\0-\x08\x0e-\x1f]", values)
        entries = (
            _text_entries(path, enumerate(rest, 2), size)
            if is_text
            else _binary_entries(file, size)
        )
        found = 0
        for entry in entries:
            found += 1
            yield entry
        if found < promised:
            raise ReadError(
                f"{path} has {found:,} vectors, and its first line promises {promised:,}. "
                "Download it again, or if you shortened it, delete that line."
            )


def _text_entries(
    path: Path, lines: Iterator[tuple[int, bytes]], size: int | None
) -> Iterator[Entry]:
    for number, line in lines:
        if len(line) > MAX_LINE:
            raise too_long(path, number)
        if not line.strip():
            continue
        size = size or _count_values(line)
        key, *values = line.rsplit(None, size)  # from the right, as a key may hold spaces
        try:
            if not size or len(values) < size or _ENDS_IN_A_VALUE.search(key):
                raise ValueError(line)
            with np.errstate(over="ignore"):
                vector = np.array(list(map(float, values)), np.float32)
        except ValueError as error:
            raise ReadError.at(
                path,
                number,
                f"expected a word and {size or 'its'} numbers, separated by spaces. Give a whole "
                "word2vec, GloVe or fastText .vec file, in UTF-8.",
            ) from error
        yield key, vector


def _count_values(line: bytes) -> int:
    backwards = line.split()[:0:-1]
    return next((i for i, v in enumerate(backwards) if not _NUMBER.fullmatch(v)), len(backwards))


def _binary_entries(file: IO[bytes], size: int) -> Iterator[Entry]:
    """Each is a key, a space and `size` little-endian floats."""
    buffer = b""
    while len(buffer) < MAX_LINE and (block := file.read(1 << 20)):
        buffer, at = buffer + block, 0
        while 0 <= (space := buffer.find(b" ", at)) < len(buffer) - 4 * size:
            yield buffer[at:space].strip(), np.frombuffer(buffer, "<f4", size, space + 1)
            at = space + 1 + 4 * size
        buffer = buffer[at:]


def _gensim_batches(path: Path) -> Iterator[Batch]:
    from gensim.utils import SaveLoad

    try:
        model = SaveLoad.load(str(path), mmap=None if path.suffix == ".gz" else "r")
        words = getattr(model, "wv", model)
        keys, vectors = [str(key) for key in words.index_to_key], words.vectors
    except Exception as error:  # unpickling can raise anything
        raise ReadError(
            f"{path} is not a model or KeyedVectors saved by gensim 4 ({error}). Keep its .npy "
            "files beside it, or save it with save_word2vec_format."
        ) from error
    return in_batches(keys, vectors, getattr(model, "syn1neg", None))


def in_batches(
    keys: list[str], vectors: np.ndarray, contexts: np.ndarray | None
) -> Iterator[Batch]:
    for start in range(0, len(keys), BATCH):
        rows = slice(start, start + BATCH)
        yield Batch(keys[rows], vectors[rows], None if contexts is None else contexts[rows])

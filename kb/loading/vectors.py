"""Named sets of vectors, which are files in the home beside a `SourceNode` in the graph."""

import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import numpy as np

from kb.errors import InputError
from kb.loading.source import SourceNode
from kb.loading.wordnet import SynsetFinder
from kb.results.reports import Loaded
from kb_cypher import Progress
from kb_loaders.tables import read_table
from kb_loaders.vector_sets import stored_checksum, write_vector_set
from kb_loaders.vectors import Batch, read_vectors

MAPPING = {"key": ("babelnet", "babelnet id"), "synset": ("wordnet", "wordnet id", "offset")}


def store(
    source: SourceNode,
    folder: Path,
    batches: Iterable[Batch],
    digest: str,
    progress: Progress,
    *,
    about: Mapping[str, str],
    tagged: bool | None = None,
    mapping: Path | None = None,
) -> Loaded:
    """The earlier set of this name stays in place until the new one is whole."""
    rows = read_table(mapping, MAPPING, required=list(MAPPING)) if mapping else ()
    mapped = {row.cells["key"]: row.cells["synset"] for row in rows}
    find = SynsetFinder(source.graph)

    def reported() -> Iterator[Batch]:
        done = 0
        progress("Writing vectors", done, None)
        for batch in batches:
            yield batch
            progress("Writing vectors", done := done + len(batch.keys), None)

    new, old = _spares(folder)
    _delete(new, old)
    try:
        new.mkdir(parents=True)
        count, skipped = write_vector_set(
            new,
            reported(),
            checksum=digest,
            find_synset=lambda key: find(mapped.get(key, key)),
            tagged=tagged,
        )
        if not count:
            raise InputError(
                f"No vector can be used: {', '.join(skipped)}. "
                "Keys that are BabelNet's need --synsets, a table from each to its WordNet synset."
            )
        with source.loading(digest, **about):
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
    finally:
        settle(folder, source.checksum)
    return source.loaded({"vectors": count}, skipped)


def settle(folder: Path, checksum: str) -> None:
    """Put the earlier set back, unless the new one is in place and is the source's `checksum`."""
    new, old = _spares(folder)
    if old.exists() and stored_checksum(folder) != checksum:
        _delete(folder)
        old.rename(folder)
    _delete(new, old)


def with_contexts(words: Path, contexts: Path, trust: bool) -> Iterator[Batch]:
    """Word and context vectors from two files that list the same keys in the same order."""
    others = read_vectors(contexts, trust=trust)
    for batch in read_vectors(words, trust=trust):
        other = next(others, Batch([], np.empty(0)))
        if other.keys != batch.keys or other.vectors.shape != batch.vectors.shape:
            raise InputError(
                f"{contexts} must have the keys of {words}, in the same order and dimensions."
            )
        yield Batch(batch.keys, batch.vectors, other.vectors)


def _spares(folder: Path) -> list[Path]:
    return [folder.with_name(f".{folder.name}.{age}") for age in ("new", "old")]


def _delete(*folders: Path) -> None:
    for folder in folders:
        shutil.rmtree(folder, ignore_errors=True)

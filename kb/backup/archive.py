"""The backup file: a zip archive of data only.

manifest.json    the format version, the counts, and the SHA-256 of every other member
graph.jsonl      one node a line, with its outgoing edges
vectors/NAME/    each vector set's JSON and .npy files
lists/NAME/      the file of each thesaurus, and of each source of translations
"""

import hashlib
import json
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import numpy as np

from kb.backup.records import Node, decode, encode
from kb.errors import InputError, StateError
from kb_cypher import Progress
from kb_cypher.schema import FORMAT_VERSION
from kb_loaders.scratch import atomic_write
from kb_loaders.text import checksum

MANIFEST = "manifest.json"
GRAPH = "graph.jsonl"
SOURCE_FILE = re.compile(
    r"vectors/\w[\w.+-]{0,99}/((keys|info)\.json|(vectors|contexts)\.npy)"
    r"|lists/\w[\w.+-]{0,99}/[0-9a-f]{64}\.tsv\.gz"
)

LONGEST_LINE = 64 * 2**20
LARGEST_UNPACKED = 2**40
LARGEST_EXPANSION = 100  # The graph packs about eight to one, and vectors hardly at all.


def write(draft: IO[bytes], nodes: Iterable[Node], files: Mapping[str, Path]) -> tuple[int, int]:
    """Write a backup, and count its nodes and edges."""
    counter, digest = GraphCounter(), hashlib.sha256()
    with zipfile.ZipFile(
        draft, "w", zipfile.ZIP_DEFLATED, compresslevel=3, strict_timestamps=False
    ) as archive:
        with archive.open(GRAPH, "w", force_zip64=True) as member:
            for node in nodes:
                counter.add(node)
                line = encode(node)
                if len(line) > LONGEST_LINE:
                    raise StateError(f"A {node.labels} node is too large for a backup.")
                digest.update(line)
                member.write(line)
        if not counter.is_consistent:
            raise StateError("The graph changed while it was read. Run the backup again.")
        checksums = {GRAPH: digest.hexdigest()}
        for name, file in files.items():
            archive.write(file, name, zipfile.ZIP_STORED)
            checksums[name] = checksum([file])
        counts = {"nodes": counter.nodes, "edges": counter.edges}
        manifest = {"format": FORMAT_VERSION, **counts, "sha256": checksums}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
    return counter.nodes, counter.edges


class GraphCounter:
    """Counts nodes and edges, and notices a node given twice or an edge that leads nowhere."""

    def __init__(self) -> None:
        self.nodes = self.edges = 0
        self._seen: set[int] = set()
        self._ends: set[int] = set()

    def add(self, node: Node) -> None:
        self.nodes += 1
        self.edges += len(node.edges)
        self._seen.add(node.number)
        self._ends.update(end for _, end, _ in node.edges)

    @property
    def is_consistent(self) -> bool:
        return len(self._seen) == self.nodes and self._ends <= self._seen


class Backup:
    """An open backup file. `open_checked` is the way to get one."""

    def __init__(self, archive: zipfile.ZipFile, manifest: dict[str, Any]) -> None:
        self._archive = archive
        self.node_count: int = manifest["nodes"]
        self.edge_count: int = manifest["edges"]
        self._checksums: dict[str, str] = dict(manifest["sha256"])

    @property
    def files(self) -> dict[str, str]:
        """The checksum of each file of a source, by its path within a home."""
        return {name: value for name, value in self._checksums.items() if name != GRAPH}

    def nodes(self) -> Iterator[Node]:
        with self._archive.open(GRAPH) as member:
            # A line over the limit comes cut short, and so is not JSON.
            yield from map(decode, iter(lambda: member.readline(LONGEST_LINE), b""))

    def extract_files(self, home: Path) -> None:
        for name in self.files:
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            with (
                self._archive.open(name) as member,
                atomic_write(home / name) as draft,
                draft.open("wb") as file,
            ):
                shutil.copyfileobj(member, file)

    def check(self, progress: Progress) -> None:
        for name in (GRAPH, *self.files):
            if name != GRAPH and not SOURCE_FILE.fullmatch(name):
                raise ValueError(f"{name!r} does not belong in a backup")
            with self._archive.open(name) as member:
                digest = hashlib.file_digest(member, "sha256")  # type: ignore[call-overload]
                if digest.hexdigest() != self._checksums[name]:
                    raise ValueError(f"{name} has changed")
                if name.endswith(".npy"):
                    _check_array(name, member)
        counter = GraphCounter()
        for node in self.nodes():
            counter.add(node)
            if counter.nodes % 10_000 == 0:
                progress("Checking the backup", counter.nodes, self.node_count)
        if not counter.is_consistent or (counter.nodes, counter.edges) != (
            self.node_count,
            self.edge_count,
        ):
            raise ValueError("nodes or edges are missing")


@contextmanager
def open_checked(path: Path, progress: Progress) -> Iterator[Backup]:
    """Read the whole file once, so that a bad one is refused before anything changes."""
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            _check_size(path, archive)
            backup = Backup(archive, _read_manifest(path, archive))
            backup.check(progress)
        except (
            *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),  # from the zip
            *(ValueError, TypeError, KeyError),  # from what is in it
        ) as error:
            raise InputError(
                f"{path} is not a sound kb backup: {error}. Nothing was changed. "
                "Copy it again, or make another with `kb backup`."
            ) from error
        yield backup


def _read_manifest(path: Path, archive: zipfile.ZipFile) -> dict[str, Any]:
    if MANIFEST not in archive.namelist():
        raise ValueError(f"it has no {MANIFEST}")
    with archive.open(MANIFEST) as member:
        manifest = json.loads(member.read(LONGEST_LINE))
    if manifest["format"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {manifest['format']}, and this release of kb reads up to "
            f"{FORMAT_VERSION}. Upgrade kb to restore it."
        )
    return manifest


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > min(LARGEST_UNPACKED, LARGEST_EXPANSION * path.stat().st_size):
        raise ValueError(
            f"it would unpack to {unpacked:,} bytes, and the limit is "
            f"{LARGEST_EXPANSION} times its size or 1 TiB"
        )


def _check_array(name: str, member: IO[bytes]) -> None:
    member.seek(0)
    np.lib.format.read_magic(member)
    shape, _, dtype = np.lib.format.read_array_header_1_0(member)
    if len(shape) != 2 or dtype.kind != "f":  # An array of objects would be a pickle.
        raise ValueError(f"{name} is not a matrix of numbers")

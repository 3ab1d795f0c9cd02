"""A bundle: a folder with the tables and vectors that look-ups and text jobs need.

Users store bundles, so this is a format. It holds the weights too, and its tables go by name alone,
whatever the release that opens them.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from xxhash import xxh3_128

from kb.errors import InputError, StateError
from kb_analytics.snapshot import Store
from kb_analytics.snapshot.files import write_table
from kb_analytics.snapshot.store import SUFFIX
from kb_cypher.state import GraphState
from kb_loaders.scratch import scratch_folder

FORMAT_VERSION = 1
MANIFEST = "bundle.json"
OWN_FILE = re.compile(rf"{MANIFEST}|tables/[^/]+{SUFFIX}|vectors/default/\w+\.(json|npy)")
REMEDY = "Copy it again, or make it again with `kb export bundle`."


class BundleStore(Store):
    """It writes nothing. A table that the bundle lacks is worked out in memory."""

    def __init__(self, bundle: "Bundle") -> None:
        super().__init__(bundle.folder / "tables")
        self._bundle = bundle

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._bundle,)

    def _open(self, name: str, key: object, kind: Any) -> Any:
        table = super()._open(name, key, kind)
        self._bundle.require_unchanged()  # or tables of two bundles would be mixed
        return table

    def _path(self, folder: Path, name: str, key: object) -> Path:
        return folder / f"{name}{SUFFIX}"

    def _write(self, name: str, key: object, table: Any) -> bool:
        return False


@dataclass(frozen=True)
class Bundle:
    folder: Path
    state: GraphState  # of the graph that it was made from
    files: dict[str, str]  # the checksum of each

    @classmethod
    def open(cls, folder: Path) -> Self:
        """Check every file first."""
        bundle = cls._described(folder)
        for name, expected in bundle.files.items():
            if not (folder / name).is_file() or _checksum(folder / name) != expected:
                raise InputError(
                    f"The bundle's file {folder / name} is missing or damaged. {REMEDY}"
                )
        return bundle

    @classmethod
    def write(
        cls, folder: Path, state: GraphState, tables: Mapping[str, Any], vectors: Path
    ) -> Self:
        """Whole or not at all, in place of any bundle that is there."""
        place = folder.resolve()  # a link to it stays a link
        with scratch_folder(place.parent) as scratch:
            draft = scratch / "new"
            shutil.copytree(vectors, draft / "vectors" / vectors.name)
            (draft / "tables").mkdir()
            for name, table in tables.items():
                write_table(draft / "tables" / f"{name}{SUFFIX}", table)
            bundle = cls(folder, state, {name: _checksum(draft / name) for name in _files(draft)})
            manifest = {"format": FORMAT_VERSION, "fingerprint": bundle.fingerprint}
            manifest |= {"files": bundle.files, "state": asdict(state)}
            (draft / MANIFEST).write_text(json.dumps(manifest, indent=1, default=str), "utf-8")
            if place.exists():
                place.rename(scratch / "old")
            draft.rename(place)
        return bundle

    @classmethod
    def require_replaceable(cls, folder: Path) -> None:
        """Refuse a place that holds anything but a bundle."""
        if not folder.parent.is_dir():
            raise InputError(f"Cannot write {folder}: create the folder {folder.parent} first.")
        # By their names, since a bundle that is damaged may not list its files.
        found = _files(folder)
        is_bundle = MANIFEST in found and len(found) > 1 and all(map(OWN_FILE.fullmatch, found))
        if folder.is_file() or (found and not is_bundle):
            raise InputError(f"{folder} holds other files than a bundle's. Name a new folder.")

    def require_unchanged(self) -> None:
        if self._described(self.folder).fingerprint != self.fingerprint:
            raise StateError(
                f"The bundle {self.folder} was replaced while it was in use. Open it again, or "
                "restart `kb serve`."
            )

    @classmethod
    def _described(cls, folder: Path) -> Self:
        if not (folder / MANIFEST).is_file():
            raise InputError(
                f"{folder} is no bundle, as it has no {MANIFEST}. Give the folder that "
                "`kb export bundle` wrote."
            )
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["format"] > FORMAT_VERSION:
                raise InputError(
                    f"The bundle {folder} has format version {manifest['format']}, and this "
                    f"release of kb reads up to {FORMAT_VERSION}. Upgrade kb."
                )
            bundle = cls(folder, GraphState(**manifest["state"]), dict(manifest["files"]))
            if bundle.fingerprint != manifest["fingerprint"]:
                raise ValueError(manifest["fingerprint"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{folder / MANIFEST} is damaged. {REMEDY}") from error
        return bundle

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(json.dumps(self.files, sort_keys=True).encode()).hexdigest()[:16]

    @property
    def size(self) -> int:
        return sum((self.folder / name).stat().st_size for name in self.files)

    def store(self) -> Store:
        return BundleStore(self)


def _files(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxh3_128).hexdigest()  # type: ignore[arg-type]

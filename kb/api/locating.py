"""Finding the files of a source that is to be loaded, and its node."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from kb.errors import InputError
from kb.loading.source import SourceNode
from kb.references import checked_name
from kb.session import Session
from kb.settings import Location, absolute
from kb_loaders import archives, downloads


@contextmanager
def locked_source(
    session: Session, name: str | None, path: Path, kind: str
) -> Iterator[SourceNode]:
    name = checked_name(name or _name_after(path))
    with session.writing("load"):
        yield SourceNode(session.graph, name, kind)


def locate(
    session: Session, path: Location | None, packages: Sequence[str]
) -> tuple[Path, str | None]:
    """A file or folder, and which of NLTK's `packages` it is. The first is the default."""
    if path is not None and absolute(path).exists():
        return absolute(path), None
    package = packages[0] if path is None else str(path)
    if package not in packages:
        raise InputError(f"Cannot find {path}. Give a path, or the name {' or '.join(packages)}.")
    return downloads.nltk_package(package, session.settings.cache, session.progress), package


@contextmanager
def only_file(path: Path) -> Iterator[Path]:
    """A file, or the one file in a folder or archive."""
    with archives.unpacked(path) as found:
        files = [found] if not found.is_dir() else [p for p in found.rglob("[!.]*") if p.is_file()]
        if len(files) != 1:
            raise InputError(f"{path} holds {len(files)} files. Unpack it and give one of them.")
        yield files[0]


def _name_after(path: Path) -> str:
    stem = re.sub(
        r"(\.(gz|zip|tar|tsv|csv|txt|xlsx|jsonl|json|xml|vec|bin|kv|model))+$",
        "",
        path.name.lower(),
    )
    return re.sub(r"[^\w.+-]+", "-", stem).strip(".+-")[:100]

"""Data by name: packages of NLTK's collection, PPDB's packs, and files with a known checksum."""

import logging
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pooch
import requests
from filelock import FileLock

from kb_loaders.errors import ReadError
from kb_loaders.network import (
    Progress,
    Unavailable,
    WrongChecksum,
    raising_unavailable,
    with_retries,
)
from kb_loaders.scratch import atomic_write
from kb_loaders.text import is_web_page

PACKAGES = {
    "wordnet": "corpora/wordnet",
    "wordnet31": "corpora/wordnet31",
    "wordnet2021": "corpora/wordnet2021",
    "semcor": "corpora/semcor",
    "omw-1.4": "corpora/omw-1.4",
    "mwa_ppdb": "misc/mwa_ppdb",
    "word2vec_sample": "models/word2vec_sample",
}
DEFAULT_PACKAGES = ("wordnet", "mwa_ppdb", "word2vec_sample", "semcor", "omw-1.4")

TIMEOUT = (4, 60)  # seconds: to connect, and between blocks
INDEX_TIMEOUT = 10

PACKS_URL = "http://nlpgrid.seas.upenn.edu/PPDB/eng/"
_PACK = re.compile(r"(?:ppdb-2\.0-)?((?:s|m|x{0,3}l)-(?:lexical|phrasal|all)|tldr)(?:\.gz)?")

log = logging.getLogger("kb")


def fetch(url: str, sha256: str | None, path: Path, progress: Progress, advice: str = "") -> Path:
    """Download `url` to `path`, whole or not at all, unless it is there with the sum, if any.

    The error for a failed download ends with `advice`.
    """
    if not path.is_file() or (sha256 and sha256 != pooch.file_hash(path)):
        try:
            with raising_unavailable():
                _download(url, path, progress, ("sha256", sha256) if sha256 else None)
        except Unavailable as error:
            raise ReadError(f"Cannot download {url}: {error}. {advice}".rstrip()) from error
    return path


@contextmanager
def fetch_unverified(url: str, path: Path, progress: Progress, advice: str) -> Iterator[Path]:
    """`fetch` for a file whose makers publish no checksum, and which may so prove unreadable.

    It then stays in the cache, as its host may be gone, and the error says where it is.
    """
    fetch(url, None, path, progress, advice)
    try:
        yield path
    except ReadError as error:
        raise ReadError(
            f"{error} The download is kept. To fetch it again, move {path} away."
        ) from error


def nltk_package(name: str, cache: Path, progress: Progress) -> Path:
    """The package's folder or zip file: a copy that we or NLTK have, or else a new download."""
    folder = cache / "nltk_data"
    if found := _find(name, [folder]) or _find(name, _nltk_folders()):
        return found
    folder.mkdir(parents=True, exist_ok=True)
    progress(f"Downloading {name}", 0, None)  # perhaps in another thread or process, as we wait
    with FileLock(cache / "nltk_data.lock"):
        try:
            if not _find(name, [folder]):
                _from_nltk(name, folder, progress)
        except Unavailable as error:
            _from_conda(name, folder, progress, str(error))
    if found := _find(name, [folder]):
        return found
    raise ReadError(f"The download did not hold {name}. Put it in {folder / PACKAGES[name]}.")


def pack_name(text: str) -> str | None:
    """`ppdb-2.0-s-lexical` from that or `s-lexical`; None if no pack has such a name."""
    match = _PACK.fullmatch(text.lower())
    return f"ppdb-2.0-{match[1]}" if match else None


def ppdb_pack(name: str, cache: Path, progress: Progress) -> AbstractContextManager[Path]:
    """A PPDB 2.0 pack in the cache, downloaded if need be."""
    advice = (
        "Its host is often down, and may be gone: try later, or look for the pack at "
        "paraphrase.org, or under this address in the Internet Archive (web.archive.org). A local "
        "file works as well: `kb load ppdb FILE`."
    )
    return fetch_unverified(
        f"{PACKS_URL}{name}.gz", cache / "ppdb" / f"{name}.gz", progress, advice
    )


def _download(url: str, path: Path, progress: Progress, digest: tuple[str, str] | None) -> None:
    """`digest` is an algorithm and the sum that it must give."""
    bar = _Bar(f"Downloading {path.stem}", progress)
    download = pooch.HTTPDownloader(progressbar=bar, chunk_size=1 << 16, timeout=TIMEOUT)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not pooch.retrieve: only their owner can read its files, and a kill leaves its draft for good.
    with atomic_write(path) as draft:
        download(url, draft, None)
        if digest and pooch.file_hash(draft, digest[0]) != digest[1].lower():
            raise WrongChecksum
        with draft.open("rb") as file:
            if is_web_page(file.read(512)):
                raise Unavailable("a web page came in its place")


def _find(name: str, folders: Sequence[Path]) -> Path | None:
    # The zip file first: NLTK finishes it before it begins to unpack.
    paths = (folder / f"{PACKAGES[name]}{suffix}" for folder in folders for suffix in (".zip", ""))
    return next(filter(_is_readable, paths), None)


def _is_readable(path: Path) -> bool:
    """Whether all of it can be read. NLTK installs files for their owner alone, maybe root."""
    if not os.access(path, os.R_OK):
        return False
    return not path.is_dir() or all(map(_is_readable, path.iterdir()))


def _nltk_folders() -> list[Path]:
    import nltk.data

    return [Path(folder) for folder in nltk.data.path]


def _from_nltk(name: str, folder: Path, progress: Progress) -> None:
    """Download by NLTK's index. Its own downloader refuses proxies and group-writable folders."""
    from nltk.downloader import Downloader

    with raising_unavailable():
        index = requests.get(Downloader.DEFAULT_URL, timeout=INDEX_TIMEOUT)
        index.raise_for_status()
    try:
        packages = ElementTree.fromstring(index.content).iter("package")
    except ElementTree.ParseError as error:
        raise Unavailable("another page came in place of its index") from error
    entry = next((package.attrib for package in packages if package.get("id") == name), {})
    sums = [("sha256", entry.get("sha256_checksum", "")), ("md5", entry.get("checksum", ""))]
    digest = next((digest for digest in sums if digest[1]), None)
    if not digest or "url" not in entry:
        raise Unavailable("its index has no address and checksum for it")
    path = folder / f"{PACKAGES[name]}.zip"
    with_retries(lambda: _download(entry["url"], path, progress, digest))


def _from_conda(name: str, folder: Path, progress: Progress, why: str) -> None:
    from kb_loaders import conda

    failure = f"Cannot get {name} from NLTK's server: {why}."
    log.info("%s Trying conda-forge's package of NLTK's data (500 MB, once).", failure)
    # The one package holds everything, so take now what `kb load` will ask for next.
    wanted = [
        PACKAGES[other]
        for other in dict.fromkeys([name, *DEFAULT_PACKAGES])
        if not _find(other, [folder, *_nltk_folders()])
    ]
    try:
        conda.fetch("nltk_data", "lib/nltk_data", wanted, folder, progress)
    except Unavailable as error:
        raise ReadError(
            f"{failure} Nor from conda-forge: {error}. HTTPS_PROXY names a proxy. Or, on a machine "
            f"that reaches either, run `python -m nltk.downloader -d DIR {name}`, or `conda create "
            "-p ENV -c conda-forge --no-deps nltk_data`. Copy DIR or ENV/lib/nltk_data here, and "
            "set NLTK_DATA to it."
        ) from error


class _Bar:
    """The part of tqdm's interface that pooch reports to."""

    def __init__(self, task: str, progress: Progress) -> None:
        self.task, self.progress = task, progress
        self.done, self.total = 0, 0

    def update(self, size: int) -> None:
        self.done += size
        self.progress(self.task, self.done, self.total or None)

    def reset(self) -> None:
        self.done = 0

    def close(self) -> None:
        """Nothing is held open."""

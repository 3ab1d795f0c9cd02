"""What the rows share. A row is a module with `measure(bench) -> Iterable[Comparison]`."""

import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import kb
from kb_cypher import silent
from kb_loaders.downloads import nltk_package

CHECKOUT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Bench:
    db: kb.KnowledgeBase  # the default data, with its server running
    scratch: Path  # kept between runs, for generated packs and other homes


@dataclass(frozen=True)
class Comparison:
    """Our cost beside a rival's, both from this run. The target is a bound on ours / rival."""

    work: str
    rival: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall time of `repeats` runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@contextmanager
def throwaway(home: Path) -> Iterator[kb.KnowledgeBase]:
    """An empty knowledge base with its server running, which is deleted afterwards."""
    shutil.rmtree(home, ignore_errors=True)
    with kb.open(home) as db:
        try:
            db.server.start()
            yield db
        finally:
            db.server.end()
            shutil.rmtree(home)


def check_out(commit: str, folder: Path) -> Path:
    """A fresh clone of kb at a commit."""
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, folder], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=folder, check=True)
    return folder


def nltk_data(bench: Bench) -> Path:
    """A private copy of NLTK's WordNet, as it refuses files that a group may write to."""
    folder = bench.scratch / "nltk_data"
    package = nltk_package("wordnet", bench.db.settings.cache, silent)
    if not (copy := folder / "corpora" / package.name).exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        (shutil.copytree if package.is_dir() else shutil.copyfile)(package, copy)
        for path in (folder, *folder.rglob("*")):
            path.chmod(0o700)
    return folder

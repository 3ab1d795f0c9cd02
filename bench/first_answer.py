"""`python3 start.py` in a fresh clone, to its first proposals, beside an earlier commit's.

It times what is committed, so it needs a clone of kb with its history, and the network.
"""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import kb
from bench.harness import Bench, Comparison, check_out, seconds

BASELINE = "e4ba7d7"
DISTRIBUTIONS = {"HEAD": "wordnet_kb", BASELINE: "kb"}  # as pip names their folders


def measure(bench: Bench) -> Iterator[Comparison]:
    folder = bench.scratch / "first"
    shutil.rmtree(folder, ignore_errors=True)
    # Each commit keeps its downloads for its second run.
    for case in ("with nothing downloaded", "with the downloads in place"):
        ours, our_pip = _first_answer("HEAD", folder / "ours")
        theirs, their_pip = _first_answer(BASELINE, folder / "baseline")
        note = f"pip takes {our_pip:.0f} s and {their_pip:.0f} s"
        yield Comparison(
            f"The first answer, {case}", f"Commit {BASELINE}", ours, theirs, 1, note=note
        )
    shutil.rmtree(folder)


def _first_answer(commit: str, folder: Path) -> tuple[float, float]:
    """The seconds for all of it, and for the install."""
    clone, home = folder / "clone", folder / "home"
    check_out(commit, clone)
    ignored = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "NLTK_DATA")
    environment = {name: value for name, value in os.environ.items() if name not in ignored}
    environment["KB_HOME"] = str(home)
    for cache in ("KB_CACHE", "HF_HUB_CACHE", "PIP_CACHE_DIR"):
        environment[cache] = str(folder / cache.lower())

    def start() -> None:
        command = [sys.executable, "start.py"]
        subprocess.run(command, cwd=clone, env=environment, stdout=sys.stderr, check=True)

    begun = time.time()
    try:
        total = seconds(start)
        # The last file that pip writes.
        (installed,) = clone.glob(f".venv/**/{DISTRIBUTIONS[commit]}-*.dist-info/RECORD")
        return total, installed.stat().st_mtime - begun
    finally:
        kb.open(home).server.end()
        for made in (clone, home):
            shutil.rmtree(made, ignore_errors=True)

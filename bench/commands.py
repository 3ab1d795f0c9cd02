"""What a `kb` command costs, as a process of its own."""

import os
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import psutil

from kb.server import process

SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Cost:
    seconds: float
    python: float  # GB: the most that the command and its workers hold together
    with_server: float  # GB: the same, with Neo4j
    store: float  # GB on disk afterwards


def cost(home: Path, *arguments: object, environment: Mapping[str, str] | None = None) -> Cost:
    """Run a command in a home, whose server need not run, with any further variables."""
    command = [sys.executable, "-c", "from kb.cli import main; main()", *map(str, arguments)]
    variables = {**os.environ, "KB_HOME": str(home), **(environment or {})}
    folder, ended = home.absolute() / "server", Event()
    servers = {psutil.Process(pid)} if (pid := process.find(folder)) else set()
    start = time.perf_counter()
    with (
        subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as child,
        ThreadPoolExecutor(1) as sampler,
    ):
        peaks = sampler.submit(_peaks, psutil.Process(child.pid), servers, folder, ended)
        try:
            child.wait()
            seconds = time.perf_counter() - start
        finally:
            ended.set()
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    python, with_server = peaks.result()
    store = sum(path.stat().st_size for path in home.glob("server/data/databases/neo4j/**/*"))
    found = Cost(seconds, python / 1e9, with_server / 1e9, store / 1e9)
    print(f"kb {arguments[0]}: {found}", file=sys.stderr)  # a row may take over an hour
    return found


def _peaks(
    command: psutil.Process, servers: set[psutil.Process], folder: Path, ended: Event
) -> tuple[int, int]:
    """The most bytes held without the server and with it. The command may start that itself."""
    python = with_server = 0
    while not ended.wait(SAMPLE_SECONDS):
        with suppress(psutil.NoSuchProcess):
            family = {command, *command.children(recursive=True)}
            servers = servers | {one for one in family if process.serves(one.pid, folder)}
            held = _resident(family - servers)
            python, with_server = max(python, held), max(with_server, held + _resident(servers))
    return python, with_server


def _resident(processes: Iterable[psutil.Process]) -> int:
    """Pages that several of them map count once for each."""
    total = 0
    for one in processes:
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total

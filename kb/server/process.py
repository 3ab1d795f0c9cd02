"""Finding and ending the Java process that serves a folder.

A process id alone proves nothing: the system reuses ids, and a copied home names the original's
server. So a process counts as ours only if its command line names our folder.
"""

import contextlib
import time
from pathlib import Path

import psutil

POLL_SECONDS = 0.1
STOP_SECONDS = 30


def serves(pid: int, folder: Path) -> bool:
    try:
        return f"--home-dir={folder}" in psutil.Process(pid).cmdline()
    except psutil.Error:
        return False


def find(folder: Path) -> int | None:
    """Search all processes: whoever launched the server may have died before noting its id."""
    return next((pid for pid in psutil.pids() if serves(pid, folder)), None)


def alive(pid: int) -> bool:
    """A zombie, which nobody may ever reap, is not, once its other threads let go of its ports."""
    try:
        found = psutil.Process(pid)
        return found.status() != psutil.STATUS_ZOMBIE or found.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def end(pid: int) -> None:
    """Ask the server to stop, and kill one that hangs. Its log keeps every commit either way."""
    with contextlib.suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        server.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while alive(pid):
            if time.monotonic() > deadline:
                server.kill()
            time.sleep(POLL_SECONDS)

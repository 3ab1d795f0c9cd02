"""Finding and ending the Java process that serves a folder.

A process id alone proves nothing: the system reuses ids, and a copied home names the original's
server. So a process counts as ours only if it is a Neo4j that works in our folder. Its working
directory follows a home that is moved, while its command line keeps the old path.
"""

import contextlib
import time
from pathlib import Path

import psutil

POLL_SECONDS = 0.1
STOP_SECONDS = 30


def serves(pid: int, folder: Path) -> bool:
    """Whether this is the folder's server, and the folder is where the server believes it is."""
    return _folders(pid) == (folder, folder)


def find(folder: Path) -> int | None:
    """The server's process id, sought among all: its launcher may have died before noting it."""
    return next((pid for pid in psutil.pids() if _folders(pid)[1] == folder), None)


def alive(pid: int) -> bool:
    """Whether a process runs. A zombie counts while it has threads, which may hold its ports."""
    try:
        found = psutil.Process(pid)
        return found.status() != psutil.STATUS_ZOMBIE or found.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def end(pid: int) -> None:
    """Ask the server to stop, and kill one that hangs. Its log keeps every commit either way."""
    launched_in, works_in = _folders(pid)
    with contextlib.suppress(psutil.NoSuchProcess):
        server = psutil.Process(pid)
        if launched_in == works_in:
            server.terminate()
        else:
            server.kill()  # A clean stop would write to the old path, perhaps another home by now.
        deadline = time.monotonic() + STOP_SECONDS
        while alive(pid):
            if time.monotonic() > deadline:
                server.kill()
            time.sleep(POLL_SECONDS)


def _folders(pid: int) -> tuple[Path, Path] | tuple[None, None]:
    """Where a Neo4j was launched, and where that folder is now. Any other process has neither."""
    # On macOS, psutil lets the system's errors through for a process that is protected or ending.
    with contextlib.suppress(psutil.Error, OSError, SystemError):
        found = psutil.Process(pid)
        match found.cmdline():
            case [*_, main, home, _, "--console-mode"] if main.startswith("org.neo4j.server."):
                return Path(home.removeprefix("--home-dir=")), Path(found.cwd())
    return None, None

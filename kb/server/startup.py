"""From an empty or stopped folder to a server that answers."""

import shutil
import time
from pathlib import Path

from kb.browser.pages import styled_jar
from kb.errors import ServerError
from kb.server import config, java, process
from kb.server.folder import Folder, Launch
from kb.server.jars import Distribution
from kb.server.ports import ANY, free_ports
from kb_cypher import Progress

TASK = "Starting Neo4j"
START_SECONDS = 900  # Recovery after a crash in a large load is slow.
LEAST_FREE_MB = 10  # On a full disk Neo4j hangs, and cannot log why.
READY = " Started."
STOPPING = " shutdown initiated"
PORT_TAKEN = "Address already in use"


def start(folder: Folder, cache: Path, progress: Progress) -> Launch:
    """Bring the server up, or finish a start that was cut short. The caller holds the lock."""
    if _disk_is_full(folder):
        raise ServerError(f"The disk that holds {folder.path} is full. Free some space first.")
    earlier = folder.read_launch()
    if (pid := process.find(folder.path)) is not None:
        if earlier is None or not process.serves(pid, folder.path):
            process.end(pid)  # Its ports are lost with the note, or its home was moved.
        elif _wait_until_ready(pid, folder, progress):
            return Launch(earlier.ports, pid)

    distribution = Distribution(cache)
    distribution.install(progress)
    browser = styled_jar(distribution.browser)
    if not folder.password.exists():
        folder.generate_password()
    config.write_initial_password(folder.path, folder.read_password())

    # The last ports keep bookmarks working. Another program may take one while Java starts.
    for preferred in (earlier.ports if earlier else ANY, ANY):
        ports = free_ports(preferred)
        config.write_settings(folder.path, config.settings(distribution, ports))
        folder.write_launch(Launch(ports))
        pid = java.launch_server(distribution, browser, folder.path, folder.log)
        if _wait_until_ready(pid, folder, progress):
            return Launch(ports, pid)
        if PORT_TAKEN not in _output(folder):
            break
    raise ServerError(
        f"Neo4j did not start: {_cause(_output(folder))}\n"
        f"Check the free disk space and memory (KB_HEAP sets the heap). The log is {folder.log}"
    )


def _wait_until_ready(pid: int, folder: Folder, progress: Progress) -> bool:
    deadline = time.monotonic() + START_SECONDS
    progress(TASK, 0, None)
    while process.alive(pid):
        # Ready once is not enough: a stop that was cut short leaves a server on its way out.
        if READY in (output := _output(folder)) and STOPPING not in output:
            progress(TASK, 1, 1)
            return True
        if time.monotonic() > deadline or _disk_is_full(folder):
            process.end(pid)
        time.sleep(process.POLL_SECONDS)
    return False


def _disk_is_full(folder: Folder) -> bool:
    return shutil.disk_usage(folder.path).free < LEAST_FREE_MB * 2**20


def _output(folder: Folder) -> str:
    return folder.log.read_text(encoding="utf-8", errors="replace")


def _cause(output: str) -> str:
    """The root of Java's chain of exceptions, or else its last words."""
    lines = [line for line in output.splitlines() if line and not line[0].isspace()]
    causes = [line.removeprefix("Caused by: ") for line in lines if line.startswith("Caused by: ")]
    return (causes or lines or ["it ended without a message."])[-1]

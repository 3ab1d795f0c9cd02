"""Starting and stopping the server of one home.

Every command calls `start`, so a running server is recognised from two small files, and what
only a real start needs is imported only then.
"""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from kb.errors import ServerError
from kb.server import process
from kb.server.folder import Folder, Launch
from kb.server.ports import HOST
from kb_cypher import Address, Progress, silent


class Server:
    """Neo4j Community and Browser on loopback, with their data in `home` and jars in `cache`."""

    def __init__(
        self, home: Path, cache: Path, before_stop: Callable[[], None] = lambda: None
    ) -> None:
        self.folder = Folder(home)
        self._cache, self._before_stop = cache, before_stop

    @property
    def launch(self) -> Launch | None:
        """The server's ports and process, while it is ready."""
        launch = self.folder.read_launch()
        if launch and launch.pid and process.serves(launch.pid, self.folder.path):
            return launch
        return None

    @property
    def running(self) -> bool:
        return self.launch is not None or process.find(self.folder.path) is not None

    @property
    def browser_url(self) -> str | None:
        """Where Neo4j Browser is, while the server is ready."""
        launch = self.launch
        # Browser loads a guide from "localhost", but not from 127.0.0.1.
        return f"http://localhost:{launch.ports.http}/browser/start.html" if launch else None

    def start(self, progress: Progress = silent) -> Address:
        """Install and start the server unless it is running, and say how to reach it."""
        launch = self.launch
        if launch is None:
            from kb.server import startup

            with self._locked():
                launch = self.launch or startup.start(self.folder, self._cache, progress)
                self.folder.write_launch(launch)
        uri = f"bolt://{HOST}:{launch.ports.bolt}"
        return Address(uri, "neo4j", self.folder.read_password(), "neo4j")

    def stop(self) -> bool:
        """Stop the server and wait until it has ended. False if it was not running."""
        if self.launch:
            self._before_stop()
        return self.end()

    def end(self) -> bool:
        """`stop` without the call of `before_stop`, for a server that may no longer answer."""
        if not self.folder.path.exists():
            return False
        with self._locked():
            pid = process.find(self.folder.path)
            if pid is None:
                return False
            # A command that arrives meanwhile then waits for the lock. A full disk is no
            # reason to keep the server running.
            if launch := self.folder.read_launch():
                with contextlib.suppress(OSError):
                    self.folder.write_launch(Launch(launch.ports))
            process.end(pid)
            return True

    def admin(self, *arguments: str) -> str:
        """Run `neo4j-admin` on this home and return its output. Most tools need it stopped."""
        from kb.server import config, java
        from kb.server.jars import Distribution
        from kb.server.ports import free_ports

        distribution = Distribution(self._cache)
        distribution.install(silent)
        with self._locked():
            config.write_settings(self.folder.path, config.settings(distribution, free_ports()))
            result = java.run_admin(distribution, self.folder.path, *arguments)
        if result.returncode:
            raise ServerError(f"neo4j-admin failed:\n{result.stdout}")
        return result.stdout

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        """One start or stop at a time. The system frees the lock of a process that dies."""
        from filelock import FileLock

        try:
            self.folder.create()
            with FileLock(self.folder.lock):
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot run Neo4j in {self.folder.path}: {error}. "
                "KB_HOME and KB_CACHE must name folders that you can write to, with free space."
            ) from error

"""Whether Neo4j answers, found out in a thread that no other call can keep busy."""

import asyncio
import threading
from concurrent.futures import Future

import kb
from kb.web.answers import reconnecting

PATIENCE = 10  # seconds


class Health:
    """One probe runs at a time. Those who ask meanwhile share its answer."""

    def __init__(self, db: kb.KnowledgeBase) -> None:
        self._db = db
        self._probe: asyncio.Future[bool] | None = None
        self._is_starting = False

    async def is_well(self) -> bool:
        """Whether Neo4j answers in time. A private server that has stopped is started first."""
        if self._probe is None or self._probe.done():
            is_private = not (self._db.settings.uri or self._db.settings.bundle)
            self._is_starting = is_private and self._db.server.launch is None
            answer: Future[bool] = Future()
            # A daemon, so that a Neo4j that hangs does not keep the process from ending.
            threading.Thread(target=self._run, args=(answer,), daemon=True).start()
            self._probe = asyncio.wrap_future(answer)
        probe = self._probe
        await asyncio.wait([probe], timeout=None if self._is_starting else PATIENCE)
        return probe.done() and probe.result()

    def _run(self, answer: Future[bool]) -> None:
        try:
            answer.set_result(self._answers())
        except Exception as fault:
            answer.set_exception(fault)

    def _answers(self) -> bool:
        try:
            if not self._db.bundle:
                reconnecting(lambda: self._db.query("RETURN 1", timeout=PATIENCE))
        except kb.Error:
            return False
        return True

"""A new home's downloads, which run while its server starts and its WordNet loads."""

import threading

from kb.loading.concurrency import in_background
from kb.session import Session
from kb_cypher import silent
from kb_loaders import downloads, encoder, thesaurus

POLL_SECONDS = 0.1


def prefetch(session: Session) -> None:
    """Begin to fetch the default data, and return once WordNet and the server are both there.

    The loader of any other source waits for its download, and tries again if that failed.
    """
    cache = session.settings.cache
    first, *others = downloads.DEFAULT_PACKAGES
    arrived = threading.Event()
    reports: list[tuple[str, int, int | None]] = []

    def note(task: str, done: int, total: int | None) -> None:
        reports[:] = [(task, done, total)]

    def fetch_first() -> None:
        try:
            downloads.nltk_package(first, cache, note)
        finally:
            arrived.set()
        in_background(lambda: [downloads.nltk_package(name, cache, silent) for name in others])
        in_background(lambda: encoder.download(silent))
        in_background(lambda: thesaurus.fetch_moby(cache, silent))

    outcome = in_background(fetch_first)
    session.require_whole()  # starts the server
    while not arrived.wait(POLL_SECONDS):
        for report in reports[:]:  # in the caller's thread, as all progress is
            session.progress(*report)
    outcome()

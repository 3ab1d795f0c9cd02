"""The loaded thesauri and translations, as the jobs use them."""

from typing import TYPE_CHECKING, Any

from kb.errors import StateError
from kb.session import Session
from kb_analytics.thesaurus import Thesaurus
from kb_cypher import Row
from kb_loaders.word_lists import WordLists, read_lists

if TYPE_CHECKING:
    from kb_analytics.attachments.witnesses.translations import Translations


def thesaurus(session: Session) -> Thesaurus | None:
    return _joined(session, "thesaurus", Thesaurus)


def translations(session: Session) -> "Translations | None":
    from kb_analytics.attachments.witnesses.translations import Translations

    return _joined(session, "translations", Translations)


def _joined(session: Session, kind: str, table: Any) -> Any:
    """All sources of a kind as one table, or None if there are none."""
    if not (sources := session.sources(kind)):
        return None

    def read(source: Row) -> WordLists:
        if not (path := session.settings.word_lists(source["name"], source["checksum"])).exists():
            raise StateError(
                f"The source {source['name']!r} was loaded from another home, and this one lacks "
                f"its file. Load it here too, with `kb load {kind}`, or remove it."
            )
        session.progress(f"Reading {source['name']}", 0, None)
        return read_lists(path)

    snapshot = session.snapshot
    key = snapshot.digest, [source["checksum"] for source in sources]
    return session.store.table(
        table.__name__, key, table, lambda: table.of(snapshot, map(read, sources))
    )

"""Neo4j Browser."""

from functools import cache

from kb.api.matching import find_words, synset_name
from kb.browser.editable import editable
from kb.browser.hosting import host
from kb.browser.pages import link, styled_jar
from kb.references import is_synset
from kb.results.reports import BrowserLink
from kb.server.jars import Distribution
from kb.session import Session


def browse(session: Session, word: str | None = None) -> BrowserLink:
    """Return a link to Neo4j Browser with our style and guide.

    For a server of your own, this process serves Browser's pages for as long as it lives.

    Args:
        word: A word or a synset, whose picture then waits in the editor.

    Raises:
        NotFound: There is no such word or synset.
    """
    address = session.graph.address
    query = None if word is None else _picture_query(session, word)
    if session.settings.uri is None:
        url = link(f"{session.server.browser_url}", address, query)
        return BrowserLink(url, address.username, address.password)
    return BrowserLink(link(_host_browser(session), address, query), address.username, None)


def _picture_query(session: Session, text: str) -> str:
    if is_synset(text):
        return editable("draw-synset", synset=synset_name(session, text))
    return editable("draw-word", word=find_words(session, text))


def _host_browser(session: Session) -> str:
    distribution = Distribution(session.settings.cache)
    distribution.install_browser(session.progress)
    return _host_once(styled_jar(distribution.browser))


_host_once = cache(host)  # it serves for as long as the process lives

"""For notebooks that use py2neo. It is at its end of life, so nothing else imports it."""

from typing import TYPE_CHECKING

from kb.errors import StateError
from kb.session import Session

if TYPE_CHECKING:
    from py2neo import Graph


def py2neo(session: Session) -> "Graph":
    """Return a py2neo `Graph`, connected to this knowledge base. It may write as well as read.

    Raises:
        StateError: The `py2neo` extra is not installed.
    """
    try:
        from py2neo import Graph
    except ImportError:
        raise StateError("py2neo is not installed. Install kb with its py2neo extra.") from None
    address = session.graph.address
    # py2neo's routing does not know Neo4j 5, so it talks to the one server that is named.
    scheme, _, server = address.uri.partition("://")
    return Graph(
        f"{scheme.replace('neo4j', 'bolt')}://{server}",
        auth=(address.username, address.password),
        name=address.database,
    )

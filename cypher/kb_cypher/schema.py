"""Whether a database can hold a knowledge base, and what makes it one."""

import re

from kb_cypher.errors import WrongDatabase
from kb_cypher.graph import Graph
from kb_cypher.library import text

FORMAT_VERSION = 1
OLDEST_SERVER = (5, 26)


def check(graph: Graph) -> bool:
    """Whether the database holds a knowledge base yet. Refuses one that we must not touch."""
    versions = [row["schema"] for row in graph.rows("schema/version")]
    if not versions:
        _check_server(graph)
        _check_vacant(graph)
        return False
    if versions[0] > FORMAT_VERSION:
        raise WrongDatabase(
            f"This knowledge base has format version {versions[0]}, and this release of kb "
            f"reads up to {FORMAT_VERSION}. Upgrade kb."
        )
    return True


def create(graph: Graph) -> None:
    """Make the indexes and names that are missing, and mark the database as ours."""
    create_indexes(graph, "schema/indexes")
    graph.write("schema/names")
    graph.write("schema/mark", schema=FORMAT_VERSION)


def create_indexes(graph: Graph, name: str) -> None:
    from neo4j.exceptions import Neo4jError

    present = set(graph.one("schema/index-names")["names"])
    statements = re.findall(r"^(CREATE [A-Z ]+ (\w+) IF NOT EXISTS[^;]+);", text(name), re.M)
    missing = [(statement, index) for statement, index in statements if index not in present]
    with graph.session() as session:
        for statement, index in missing:
            try:
                session.execute_write(lambda tx, query: tx.run(query).consume(), statement)
            except Neo4jError as error:
                if "Equivalent" not in (error.code or ""):  # another command made it just now
                    raise WrongDatabase(
                        f"Cannot create {index}: {error.message} "
                        "Remove what is in its way, or use an empty database."
                    ) from error
    if missing:
        graph.write("schema/await-indexes")


def _check_server(graph: Graph) -> None:
    version = graph.one("schema/server-version")["version"]
    numbers = tuple(int(number) for number in re.findall(r"\d+", version)[:2])
    if numbers < OLDEST_SERVER:
        raise WrongDatabase(
            f"Neo4j at {graph.address.uri} is version {version}, and kb needs 5.26 or later. "
            "Upgrade it, or unset NEO4J_URI to let kb run its own."
        )


def _check_vacant(graph: Graph) -> None:
    labels = graph.one("schema/foreign-labels")["labels"]
    if labels:
        raise WrongDatabase(
            f"Database {graph.address.database} at {graph.address.uri} already has "
            f"{' and '.join(labels)} nodes that kb did not make, so kb leaves it alone. "
            "Name another in NEO4J_DATABASE, or unset NEO4J_URI to let kb run its own server."
        )

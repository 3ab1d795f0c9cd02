"""A knowledge base with something of everything in it, and a way to compare two."""

from collections import Counter

NODES = "MATCH (n) RETURN elementId(n), labels(n), properties(n)"
EDGES = "MATCH (a)-[e]->(b) RETURN elementId(a), type(e), elementId(b), properties(e)"


def work_on(db):
    """Do what users do, so that every kind of node and edge exists."""
    db.predict(classifier="bayes", min_weight=0, workers=1)
    db.cluster(["bug"], workers=1)
    db.review("malfunction", "bug.n.02", "accept", by="Zoë", note='=1+1, "surely"')


def snapshot(db, ignore=()):
    """Every node, edge and file of a source, without the ids that Neo4j gave them."""

    ignore = {*ignore, "results"}  # it counts this database's commits, and no backup holds it

    def described(properties):
        return repr(sorted(item for item in properties.items() if item[0] not in ignore))

    with db.graph.session() as session:
        nodes = {
            id: (*sorted(labels), described(properties))
            for id, labels, properties in session.run(NODES)
        }
        edges = [
            (nodes[start], kind, nodes[end], described(properties))
            for start, kind, end, properties in session.run(EDGES)
        ]
    files = [
        (file.parent.name, file.name, file.read_bytes())
        for folder in (db.settings.vectors, db.settings.lists)
        for file in folder.glob("*/*")
    ]
    return Counter([*nodes.values(), *edges, *files])

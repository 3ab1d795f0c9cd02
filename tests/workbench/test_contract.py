"""The docs announce the schema and the named queries, so a change that they lack fails here."""

import inspect
import re
from pathlib import Path

import kb
from kb.loading.new_senses import PlacedSense, save_senses
from kb_cypher.named import named_queries
from kb_cypher.schema import FORMAT_VERSION
from kb_loaders.wndb import POINTERS

DOCS = Path(__file__).parents[2] / "docs"
SHAPES = """
MATCH (node) RETURN DISTINCT labels(node)[0] AS name, keys(node) AS properties
UNION
MATCH ()-[edge]->() RETURN DISTINCT type(edge) AS name, keys(edge) AS properties
"""


def table(page, heading):
    """The rows under a heading, each cell as the list of the names in it."""
    section = (DOCS / page).read_text(encoding="utf-8").split(f"## {heading}\n")[1].split("\n#")[0]
    rows = [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("| `")]
    return [[re.findall(r"`(.+?)`", cell) for cell in row] for row in rows]


def test_the_graph_is_as_the_docs_say(db):
    db.predict(["bug"], classifier="bayes")
    db.cluster(["bug"], method="cocluster")
    db.review("pathogen", "microbe.n.01", "accept", note="with a note")
    db.block("bug", "glitch", note="with a note")
    save_senses(db, [PlacedSense("zorp.n", "a slip", [(0, "kind", 0.5)])])

    announced = {
        name: (set(always), set(optional))
        for names, always, optional, _ in table("schema.md", "Nodes") + table("schema.md", "Edges")
        for name in names
    }
    shapes = db.query(SHAPES)
    assert {shape["name"] for shape in shapes} | set(POINTERS.values()) == set(announced)
    for shape in shapes:
        always, optional = announced[shape["name"]]
        assert always <= set(shape["properties"]) <= always | optional, shape
    assert f"This is format version {FORMAT_VERSION}." in (DOCS / "schema.md").read_text("utf-8")


def test_the_indexes_are_as_the_docs_say(db):
    indexes = db.query("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name")
    announced = {name for names, _ in table("schema.md", "Indexes") for name in names}
    assert {index["name"] for index in indexes} == announced


def test_the_named_queries_are_as_the_docs_say(db):
    with db.graph.session() as session:
        found = {
            name: [list(query.defaults), session.run(query.text, query.defaults).keys()]
            for name, query in named_queries().items()
        }
    assert found == {name: rest for (name,), _, *rest in table("queries.md", "Named queries")}


def test_the_docs_query_for_the_latest_verdict_is_right(reviewed):
    (query,) = re.findall(r"```cypher(.+?)```", (DOCS / "queries.md").read_text("utf-8"), re.S)
    assert reviewed.query(query) == [{"word": "defect", "synset": "bug.n.02", "verdict": "reject"}]


def test_the_docs_name_every_method():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    methods = [name for name, _ in inspect.getmembers(kb.KnowledgeBase, inspect.isfunction)]
    public = [name for name in methods if name in vars(kb.KnowledgeBase)]
    assert [name for name in public if not re.search(rf"[`.]{name}\b", page)] == []

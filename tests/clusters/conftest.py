import pytest


@pytest.fixture
def groups(db):
    """Cluster one word, and give its clusters as sets of words."""

    def run(word, **options):
        db.cluster(word, **options)
        found = db.clusters(word, inventory=options.get("inventory", "default"))
        return [set(cluster.words) for cluster in found]

    return run


@pytest.fixture
def edges(db):
    """Everything that an inventory holds."""

    def read(inventory="default"):
        query = """
            MATCH (c:Cluster {inventory: $inventory})-[e]-(n)
            RETURN c.id AS id, c.name AS name, type(e) AS type, n.id AS node, e.weight AS weight
            ORDER BY id, type, node"""
        return db.query(query, inventory=inventory)

    return read


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.write_text(text, encoding="utf-8", newline="")
        return path

    return write


@pytest.fixture
def answers(write):
    """Substitution data for bug.n in Melamud's form: twelve sentences over three senses."""
    senses = ["insect 2;beetle 1;fly 1;", "glitch 3;error 1;flaw 1;", "germ 2;virus 2;sniffle 1;"]
    ids = range(301, 313)
    write("lst.gold", "".join(f"bug.n {n} :: {senses[n % 3]}\n" for n in ids))
    return write("lst.preprocessed", "".join(f"bug.n\t{n}\t1\ta bug\n" for n in ids))

"""Reads beside a command that changes the graph."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partialmethod

import pytest

import kb
from kb_analytics.clusters.inventory import replace_clusters
from kb_cypher import Graph

NEW_WORDS = ["qu" + "".join(letters) for letters in itertools.product("abcdefghij", repeat=3)]

# It finds the notes, and counts for some seconds before it sends them, if there are any.
SLOW_READ = """
MATCH (note:Note) WITH collect(note) AS notes
RETURN reduce(odd = 0, n IN range(0, 100000000 * size(notes)) | odd + n % 2) AS odd, notes
"""
UNDER_WAY = """
SHOW TRANSACTIONS YIELD currentQuery, currentQueryStatus, currentQueryPageHits
WHERE currentQuery = $text AND currentQueryStatus = 'running' AND currentQueryPageHits > 0
RETURN currentQuery
"""
RENEW_PROPOSALS = """
MATCH (word)-[old:ATTACHED_TO]->(synset)
CREATE (word)-[new:ATTACHED_TO]->(synset) SET new = properties(old)
DELETE old
"""


@pytest.fixture
def pairs(tmp_path):
    path = tmp_path / "pairs.tsv"
    path.write_text("".join(f"{word}\tbug\tn\n" for word in NEW_WORDS))
    return path


@pytest.fixture
def before_query(monkeypatch):
    """Have another command run to its end just before a query is first sent."""

    def arrange(query, command):
        waiting = [command]

        def interrupted(graph, read, name, /, **parameters):
            if name == query and waiting:
                waiting.pop()()
            return read(graph, name, **parameters)

        for read in (Graph.rows, Graph.stream):
            monkeypatch.setattr(Graph, read.__name__, partialmethod(interrupted, read))

    return arrange


def outdated_read(db):
    db.query("CREATE (:Note)", write=True)
    with ThreadPoolExecutor(1) as pool, db.graph.session() as session:
        read = pool.submit(db.query, SLOW_READ)
        while not (read.done() or db.query(UNDER_WAY, text=SLOW_READ)):
            time.sleep(0.05)
        session.run("MATCH (note:Note) DELETE note").consume()
        return read.result()


def test_an_outdated_read_is_run_again(db):
    assert outdated_read(db) == [{"odd": 0, "notes": []}]


def test_a_read_that_stays_outdated_blames_the_other_command(db, monkeypatch):
    monkeypatch.setattr("kb_cypher.graph.PAUSES", [])
    with pytest.raises(kb.ServerError, match="Another command"):
        outdated_read(db)


def test_reads_beside_loads_and_removals(db, home, pairs):
    def churn():
        with kb.open(home) as other:
            for _ in range(4):
                other.load_ppdb(pairs)
                other.remove_source("pairs")

    expected = [db.synonyms("bug")] + [[]] * len(NEW_WORDS)
    with ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        while not churning.done():
            assert db.synonyms(["bug", *NEW_WORDS]) == expected
            assert db.words("bug.n")[0].senses
            with suppress(kb.NotFound):
                assert db.words(NEW_WORDS[0])
        churning.result()


@pytest.mark.parametrize("label", ["Source", "Run"])
def test_a_record_that_is_being_deleted_is_read_whole_or_not_at_all(db, label):
    key, fields = label.lower(), {f"field{n}": "text" * 10 for n in range(10)}
    create = f"UNWIND range(1, 300) AS n CREATE (x:{label} {{name: 'n' + n}}) SET x += $fields"

    def churn():
        with db.graph.session() as session:
            for _ in range(40):
                session.run(create, fields=fields).consume()
                session.run(f"MATCH (x:{label}) WHERE x.field0 IS NOT NULL DELETE x").consume()

    def shapes():
        return {frozenset(row[key]) for row in db.graph.rows(f"core/{key}s")}

    whole = shapes() | {frozenset(["name", *fields])}
    with ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        while not churning.done():
            assert shapes() <= whole
        churning.result()


def test_proposals_and_clusters_that_are_being_replaced_have_no_holes(db):
    db.predict(classifier="bayes")
    db.cluster(workers=1)
    targets = [row["id"] for row in db.query("MATCH (w:Word) RETURN w.id AS id")]
    clusters = [*itertools.chain(*db.overlay.inventory("default", targets).values())]

    def churn():
        for _ in range(40):
            db.query(RENEW_PROPOSALS, write=True)
            with db.graph.transaction() as transaction:
                replace_clusters(transaction, "default", targets, clusters)

    assert clusters and db.proposals()
    with ThreadPoolExecutor(1) as pool:
        churning = pool.submit(churn)
        while not churning.done():
            assert all(p.word and p.weight and p.via is not None for p in db.proposals())
            with suppress(kb.StateError):  # there is a moment with none
                assert all(p.weight for p in db.review_queue())
            assert all(p.weight for sense in db.words("bug")[0].senses for p in sense.proposals)
            for found in itertools.chain(*db.overlay.inventory("default", targets).values()):
                assert found.name and None not in found.words.values()
        churning.result()


@pytest.mark.parametrize("query", ["words", "paraphrases", "senses"])
def test_a_source_that_is_removed_while_the_graph_is_read_leaves_no_trace(
    db, pairs, before_query, query
):
    db.load_ppdb(pairs)
    before_query(f"snapshot/{query}", lambda: kb.open().remove_source("pairs"))
    assert db.synonyms([NEW_WORDS[0], "glitch"]) == [[], ["bug", "error"]]
    with pytest.raises(kb.NotFound):
        db.words(NEW_WORDS[0])


READS = {
    "reviews": lambda db, _: db.reviews(),
    "export_reviews": lambda db, folder: db.export_reviews(folder / "reviews.csv"),
    "review_queue": lambda db, _: db.review_queue(),
    "proposals": lambda db, _: db.proposals(),
    "clusters": lambda db, _: db.clusters("bug"),
    "synonyms": lambda db, _: db.synonyms("bug"),
    "named query": lambda db, _: db.query("verdicts"),
    "query_text": lambda db, _: db.query_text("senses", word="bug"),
}


def test_nothing_is_read_from_half_a_restore(db, tmp_path):
    db.graph.write("backup/begin")
    for name, read in READS.items():
        with pytest.raises(kb.StateError, match="A restore is running"):
            read(db, tmp_path)
            pytest.fail(f"{name} answered")

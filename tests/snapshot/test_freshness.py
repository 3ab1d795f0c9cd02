"""A call sees every commit, whoever made it, and reads the graph only when it must."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import kb
from kb_analytics.snapshot import store
from kb_cypher import Graph

SENTENCE = "The programmer fixed a *bug* in the software"


def over_bolt(db, query):
    with db.graph.session() as session:
        session.run(query).consume()


@pytest.fixture
def asked(monkeypatch):
    """The names of the queries that are run."""
    names, run = [], Graph._run
    monkeypatch.setattr(Graph, "_run", lambda *args: names.append(args[1]) or run(*args))
    return names


@pytest.fixture(params=["private", "by address"])
def handle(request, db, tmp_path):
    if request.param == "private":
        yield db
        return
    address = db.graph.address
    with kb.open(db.settings.home, uri=address.uri, password=address.password) as remote:
        yield remote


def test_an_edit_over_bolt_reaches_the_next_call(handle):
    assert "glitch" in [one.lemma for one in handle.substitute(SENTENCE).substitutes]
    over_bolt(handle, "MATCH (s:Synset {name: 'bug.n.02'}) SET s.definition = 'a slip in code'")
    assert handle.synset("bug.n.02").definition == "a slip in code"
    assert handle.disambiguate(SENTENCE).words[0].definition == "a slip in code"

    assert "flaw" in [one.lemma for one in handle.substitute(SENTENCE, top=99).substitutes]
    over_bolt(
        handle,
        "MATCH (a:Synset {name: 'bug.n.02'}), (b:Synset {name: 'flaw.n.01'}) "
        "CREATE (a)-[:ANTONYM]->(b)",
    )
    assert "flaw" not in [one.lemma for one in handle.substitute(SENTENCE, top=99).substitutes]


def test_an_edit_between_two_verdicts_is_not_taken_for_one(handle):
    handle.review("malfunction", "bug.n.02", "accept")
    assert handle.synset("bug.n.02").accepted == ["malfunction"]
    over_bolt(handle, "MATCH (s:Synset {name: 'bug.n.02'}) SET s.examples = ['by hand']")
    over_bolt(handle, "MATCH ()-[r:REVIEWED]->() SET r.verdict = 'reject'")
    handle.review("defect", "bug.n.02", "accept")
    found = handle.synset("bug.n.02")
    assert (found.examples, found.accepted) == (["by hand"], ["defect"])


def test_a_call_on_an_unchanged_graph_runs_no_query(handle, asked):
    handle.substitute(SENTENCE), handle.words("bug"), handle.explain("flaw", "bug.n.02")
    asked.clear()
    handle.substitute(SENTENCE), handle.words("bug"), handle.explain("flaw", "bug.n.02")
    assert asked == []


def test_results_renew_only_the_small_part(handle, asked):
    handle.words("bug")
    asked.clear()
    handle.review("malfunction", "bug.n.02", "accept")
    handle.block("bug", "wiretap")
    handle.predict("bug", workers=1)
    handle.cluster("bug", workers=1)
    noun, _ = handle.words("bug")
    assert noun.clusters and noun.senses[1].proposals and noun.senses[1].accepted
    assert "snapshot/verdicts" in asked and "snapshot/synsets" not in asked


def test_damaged_tables_are_made_again(db):
    before = db.substitute(SENTENCE), db.words("bug")
    db.close()
    for file in db.settings.derived.iterdir():
        if not file.name.startswith(("Network", "weights")):  # these are slow to make
            file.write_bytes(file.read_bytes()[::-1])
    assert (db.substitute(SENTENCE), db.words("bug")) == before


@pytest.mark.parametrize("changed", ["pull.py", "senses.cypher", "morphology.py", "senses.npz"])
def test_tables_depend_on_code_queries_english_and_weights(monkeypatch, changed):
    read = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + b" " * (path.name == changed))
    edited = store.code_digest.__wrapped__()
    monkeypatch.undo()
    assert edited != store.code_digest.__wrapped__()


def test_a_pickled_handle_changes_with_the_knowledge_base(handle):
    before = pickle.dumps(handle)
    assert pickle.dumps(handle) == before
    handle.review("malfunction", "bug.n.02", "accept")
    assert pickle.dumps(handle) != before
    assert "malfunction" in pickle.loads(before).synonyms("glitch")


@pytest.mark.slow
def test_text_jobs_start_no_server_and_import_no_driver(db):
    db.explain("flaw", "bug.n.02")  # builds its tables, as `kb load` does
    db.review("malfunction", "bug.n.02", "accept")
    db.server.stop()
    script = f"""
import sys, kb
db = kb.open()
origins = {{s.lemma: s.origin for s in db.substitute({SENTENCE!r}).substitutes}}
assert "review" in origins["malfunction"]
assert db.augment("a good idea") and db.words("bug") and db.similarity("bug", "fly").score
assert db.explain("flaw", "bug.n.02").weight and not db.server.running
assert not {{"neo4j", "sklearn"}} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)

"""A handle that was used before `os.fork` serves the parent and every child."""

import multiprocessing
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from kb_cypher import lock

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no fork")

PATIENCE = 120  # seconds, after which a child counts as hung

CALLS = {
    "look-ups": lambda db: [db.words(word) for word in ("bug", "rule", "mice", "bright")],
    "synonyms": lambda db: [db.synonyms(word) for word in ("bug", "rule", "mice", "bright")],
    "substitute": lambda db: db.substitute("The programmer fixed a *bug* in the software."),
    "disambiguate": lambda db: db.disambiguate("The spy hid a bug. The judge ruled. He ran."),
    "explain": lambda db: db.explain("pathogen", "microbe.n.01"),
}

# The child leaves the block and ends as a program does, with its finalisers run.
FORK_WHILE_WRITING = """
import os, sys, kb
from kb_cypher import lock

db = kb.open()
with lock.writing(db.graph, "load"):
    if not os.fork():
        sys.exit(db.graph.before_write is not None)
    print(os.wait()[1], lock.holder(db.graph))
"""


@pytest.fixture
def fork():
    """Begin some work in a forked child, and give a function that waits for its result."""
    context, children = multiprocessing.get_context("fork"), []

    def begin(work):
        results = context.Queue()
        children.append(context.Process(target=lambda: results.put(work())))
        children[-1].start()
        return lambda: results.get(timeout=PATIENCE)

    yield begin
    for child in children:
        child.kill()
        child.join()


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_parent_and_children_get_their_own_answers(db, fork, call):
    def answers():
        return [call(db) for _ in range(3)]

    expected = answers()
    children = [fork(answers) for _ in range(3)]
    assert answers() == expected
    assert [result() for result in children] == [expected] * 3
    assert answers() == expected


def test_a_childs_exit_leaves_the_parent_its_connections(db):
    said = subprocess.check_output([sys.executable, "-c", FORK_WHILE_WRITING], timeout=PATIENCE)
    assert said.split() == [b"0", b"load"]


def test_a_child_waits_for_the_lock_that_its_parent_holds(db, fork, until_blocked):
    with db.writing("load"):
        written = fork(lambda: db.query("CREATE (:Note) RETURN 1 AS notes", write=True))
        until_blocked()
        assert db.query("MATCH (note:Note) RETURN note") == []
    assert written() == [{"notes": 1}]


def test_a_child_does_not_wait_for_its_parents_other_threads(db, fork):
    holding, forked = threading.Event(), threading.Event()

    def hold_every_lock():
        with db.writing("load"), db._connecting:
            holding.set()
            forked.wait(PATIENCE)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold_every_lock)
        assert holding.wait(PATIENCE)
        written = fork(lambda: db.query("RETURN 1 AS one", write=True))
        forked.set()
    assert written() == [{"one": 1}]
    assert lock.holder(db.graph) is None

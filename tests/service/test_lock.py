"""The writer's lock, among the threads of one handle and when its connection drops."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import kb
from kb_cypher import Writer, lock
from kb_cypher.errors import LockLost

TERMINATE = """
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.kb IS NOT NULL
TERMINATE TRANSACTIONS id YIELD message RETURN message
"""
WORDS = ["one.x", "two.x", "three.x"]


def drop_lock(db):
    with db.graph.session() as session:
        assert session.run(TERMINATE).single()


def in_a_transaction(graph):
    with graph.transaction() as transaction:
        transaction.write("load/new-words", rows=WORDS)


WRITES = {
    "write": lambda graph: graph.write("load/new-words", rows=WORDS),
    "rows": lambda graph: graph.rows("load/new-words", rows=WORDS),
    "senders": lambda graph: Writer(graph, batch=1).nodes("load/new-words", WORDS, task="Words"),
    "transaction": in_a_transaction,
    "ask": lambda graph: graph.ask("CREATE (:Word {id: 'one.x'})", {}, timeout=60, write=True),
}


def test_each_thread_takes_the_lock_for_itself(db):
    def write(command):
        with db.writing(command), db.writing("nested"):
            return [lock.holder(db.graph) for _ in range(10)]

    commands = ["load", "predict", "cluster", "remove"]
    with ThreadPoolExecutor(len(commands)) as pool:
        with db.writing("restore"):
            holders = pool.map(write, commands)
            assert [lock.holder(db.graph) for _ in range(10)] == ["restore"] * 10
        assert list(holders) == [[command] * 10 for command in commands]


def test_threads_that_begin_together_share_one_connection(db, home):
    together = threading.Barrier(8)

    def first_use(_):
        together.wait()
        return fresh.server, fresh.graph

    with kb.open(home) as fresh, ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(first_use, range(8)))) == 1


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_nothing_is_written_once_the_lock_is_lost(db, write):
    with pytest.raises(LockLost), db.writing("load"):  # raised by the block's end
        drop_lock(db)
        with pytest.raises(LockLost):
            write(db.graph)
        assert db.synonyms("glitch")
    assert db.query("MATCH (word:Word) WHERE word.id IN $ids RETURN word", ids=WORDS) == []


def test_a_load_that_loses_the_lock_says_so_and_can_run_again(db, home, tmp_path):
    pairs = tmp_path / "pairs.tsv"
    pairs.write_text("bug\tgremlin\tn\n")

    def progress(task, done, total):
        if lock.holder(db.graph) and not dropped:
            dropped.append(drop_lock(db))

    dropped = []
    with kb.open(home, progress=progress) as loading:
        with pytest.raises(kb.ServerError, match="lock was lost"):
            loading.load_ppdb(pairs)
        loading.load_ppdb(pairs)
    assert db.words("gremlin")

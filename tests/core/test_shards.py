"""Local workers and a real Dask cluster write the edges that one process writes."""

import os
import subprocess
import sys
import time
from functools import partial

import loky
import pytest

import kb
from kb_analytics import shards
from kb_analytics.attachments import prediction

EDGES = """
MATCH (w)-[a:ATTACHED_TO {model: $model}]->(s)
RETURN w.id, s.id, a.weight, a.via ORDER BY w.id, s.id
"""


@pytest.fixture
def agrees(db, monkeypatch):
    """Whether the default model's edges are those of a run in one process."""
    monkeypatch.setattr(prediction, "SHARD", 30)
    assert db.predict(model="alone", workers=1, min_weight=0).proposals > 100
    return lambda: db.query(EDGES, {"model": "default"}) == db.query(EDGES, {"model": "alone"})


@pytest.fixture
def cluster(tmp_path):
    """The address of a scheduler, and two worker processes that share no home with us."""
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as local:
        command = [sys.executable, "-m", "dask", "worker", local.scheduler_address, "--no-nanny"]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-dashboard"]
        workers = [subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) for _ in "12"]
        try:
            while len(local.scheduler.workers) < 2:
                assert all(worker.poll() is None for worker in workers)
                time.sleep(0.1)
            yield local.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_local_workers(db, agrees):
    db.predict(workers=2, min_weight=0)
    assert agrees()


@pytest.mark.slow
def test_a_dask_cluster_that_loses_a_worker(db, agrees, cluster):
    address, workers = cluster

    def kill_one(task, done, total):
        if (task, done) == ("Predicting", 1):
            workers[0].kill()

    with kb.open(progress=kill_one) as remote:
        remote.predict(scheduler=address, min_weight=0)
    assert workers[0].wait(5) != 0
    assert agrees()

    db.cluster(inventory="alone", workers=1)
    db.cluster(scheduler=address)
    words = ["bug", "rule", "run", "bright", "charge"]
    alone, spread = (db.clusters(words, inventory=name) for name in ("alone", "default"))
    assert [(c.word, c.words) for c in spread] == [(c.word, c.words) for c in alone] != []


@pytest.mark.parametrize("cores", [1, 2])
def test_a_job_runs_alongside_a_block_or_after_it(tmp_path, monkeypatch, cores):
    monkeypatch.setattr(loky, "cpu_count", lambda: cores)
    monkeypatch.setattr(shards, "WORKER_MEMORY", 0)
    note = tmp_path / "process"
    with shards.alongside(lambda: note.write_text(str(os.getpid()))):
        assert cores > 1 or not note.exists()
    assert (int(note.read_text()) == os.getpid()) == (cores == 1)
    with pytest.raises(FileExistsError), shards.alongside(partial(os.mkdir, tmp_path)):
        pass


def test_a_job_whose_process_dies_alongside_is_run_here(tmp_path, monkeypatch):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(shards, "WORKER_MEMORY", 0)
    here, note = os.getpid(), tmp_path / "done"
    with shards.alongside(lambda: note.touch() if os.getpid() == here else os._exit(1)):
        pass
    assert note.exists()


def test_a_malformed_scheduler_address(db):
    pytest.importorskip("distributed")
    with pytest.raises(kb.Error, match="No Dask scheduler"):
        db.predict(scheduler="tcp://127.0.0.1:port")

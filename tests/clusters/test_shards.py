import random
import string

import psutil
import pytest

from kb_analytics.clusters import building


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(building, "SHARD_SIZE", 60)


def test_clusters_do_not_depend_on_the_other_targets(db, edges):
    db.cluster(workers=1)
    whole = edges()
    db.cluster(["rule", "bug"])
    assert edges() == whole


def test_an_interrupted_run_goes_on_from_its_shards(db, edges, monkeypatch):
    db.cluster(workers=1)
    undisturbed = edges()
    db.remove_inventory("default")
    pulled, pull = [], building.pull

    def pull_three(graph, snapshot, targets, min_score, junk):
        pulled.append(targets[0])
        if len(pulled) == 4:
            raise KeyboardInterrupt
        return pull(graph, snapshot, targets, min_score, junk=junk)

    monkeypatch.setattr(building, "pull", pull_three)
    with pytest.raises(KeyboardInterrupt):
        db.cluster(workers=1)
    db.cluster(workers=1)
    assert edges() == undisturbed
    assert len(pulled) == len(set(pulled)) + 1  # only the shard that was cut short ran twice


@pytest.mark.slow
def test_cores_and_dask_give_the_same_edges_though_a_worker_is_killed(db, edges):
    distributed = pytest.importorskip("distributed")
    db.cluster(workers=1)
    local = edges()
    db.remove_inventory("default")
    db.cluster(workers=2)
    assert edges() == local
    db.remove_inventory("default")

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1"}
    with distributed.LocalCluster(dashboard_address=None, **options) as dask:
        doomed = [psutil.Process(dask.workers[0].pid)]

        def kill_one(task, done, total):
            if done and doomed:
                doomed.pop().kill()

        db.progress = kill_one
        db.cluster(scheduler=dask.scheduler_address)
    assert not doomed
    assert edges() == local


def test_a_word_with_5000_paraphrases(db, groups, write):
    letters = random.Random(0)
    made = {"".join(letters.choices(string.ascii_lowercase, k=9)) + "o" for _ in range(5000)}
    kin = [f"{word} {'insect' if n % 2 else 'germ'}" for n, word in enumerate(sorted(made))]
    # With links of their own, Neo4j plans the masks as it does for a large pack.
    pairs = [("bug", word) for word in kin]
    pairs += [pair for step in (2, 4, 6) for pair in zip(kin, kin[step:], strict=False)]
    db.load_ppdb(write("hub.tsv", "".join(f"{one}\t{other}\tn\n" for one, other in pairs)))
    found = groups("bug.n")
    for head, phrases in (("germ", kin[::2]), ("insect", kin[1::2])):
        assert set(phrases) <= next(group for group in found if head in group)
    # From a small word, the mask finds the hub's links without listing them.
    rows = {row["paraphrase"]: row for row in db.query("mask-paraphrases", targets=["critter.n"])}
    assert rows["bug.n"]["linked"] == ["insect.n"]

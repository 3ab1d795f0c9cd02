"""However a command ends, running it again gives the undisturbed graph, with every review."""

import os
import sys
from dataclasses import dataclass

import pytest

import kb
from tests.backup.graphs import snapshot
from tests.conftest import wipe

if os.name == "nt":
    pytest.skip("these faults are POSIX signals", allow_module_level=True)

from tests.faults import victim

TIMES = ("started", "at")
PAIRS = "word\tparaphrase\tpos\nbug\tgremlin\tn\nbug\tsnag\tn\n"
TERMS = "term,definition\nzorp,a tool for cutting\nsuperbug,a microbe that no drug kills\n"


@dataclass
class Trial:
    """A command, the state that it starts from, and what it does when left alone."""

    arguments: list
    reset: object
    writes: int
    graph: object
    reviews: object


@pytest.fixture
def trial(db, files, cli, tmp_path, monkeypatch, request):
    pairs, sheet, backup = (tmp_path / name for name in ("pairs.tsv", "sheet.csv", "backup.zip"))
    pairs.write_text(PAIRS)
    db.load_ppdb(pairs)
    db.review("gremlin", "bug.n.01", "accept", by="Ada")
    db.backup(backup)
    pairs.write_text(PAIRS.replace("gremlin", "hiccup"))
    sheet.write_text("word,synset,verdict\nsnag,bug.n.01,reject\nsnag,bug.n.02,accept\n")
    terms = tmp_path / "terms.csv"
    if request.param == "glossary":  # one entry goes, one stays and one comes
        terms.write_text(TERMS)
        db.load_glossary(terms)
        db.backup(backup)
        terms.write_text(TERMS.replace("zorp", "blarg"))
    arguments = {
        "glossary": ["load", "glossary", terms],
        "wordnet": ["load", "wordnet", files.wordnet],
        "reload": ["load", "ppdb", pairs],
        "vectors": ["load", "vectors", files.vectors, "--name", "more"],
        "predict": ["predict", "--classifier", "bayes", "--workers", 1],
        "cluster": ["cluster", "--workers", 1],
        "review": ["review", "import", sheet, "--by", "Ada"],
        "restore": ["restore", backup],
    }[request.param]

    def reset():
        with kb.open() as fresh:
            wipe(fresh)
            if request.param not in ("wordnet", "restore"):
                fresh.restore(backup)

    reset()
    reviews, writes = set(db.reviews()), []
    with monkeypatch.context() as patch:
        victim.on_each_write(writes.append, patch.setattr)
        assert cli(*arguments).exit_code == 0
    return Trial(arguments, reset, len(writes), snapshot(db, TIMES), reviews)


def disturb(trial, fault, after, cli, stderr):
    trial.reset()
    assert victim.run(trial.arguments, stderr, fault, after) != 0
    assert "Traceback" not in stderr.read_text()
    with kb.open() as db:
        assert cli("status").exit_code == 0
        if trial.arguments[0] != "restore":  # which begins with none, and lets none be read
            assert trial.reviews <= set(db.reviews())
        assert cli(*trial.arguments).exit_code == 0
        assert snapshot(db, TIMES) == trial.graph


COMMANDS = ["wordnet", "reload", "glossary", "vectors", "predict", "cluster", "review", "restore"]


@pytest.mark.parametrize("trial", COMMANDS, indirect=True)
def test_kb_is_killed_or_interrupted(trial, cli, tmp_path):
    disturb(trial, victim.kill_kb, trial.writes - 1, cli, tmp_path / "stderr")
    disturb(trial, victim.ctrl_c, (trial.writes + 1) // 2, cli, tmp_path / "stderr")


@pytest.mark.slow
@pytest.mark.parametrize("trial", ["reload"], indirect=True)
def test_neo4j_is_killed(trial, cli, tmp_path):
    disturb(trial, victim.kill_neo4j, (trial.writes + 1) // 2, cli, tmp_path / "stderr")
    assert "Run the command again" in (tmp_path / "stderr").read_text()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
@pytest.mark.parametrize("trial", ["reload"], indirect=True)
def test_neo4js_disk_is_full(trial, cli, tmp_path):
    disturb(trial, victim.fill_neo4js_disk, 1, cli, tmp_path / "stderr")
    assert "disk space" in (tmp_path / "stderr").read_text()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process")
def test_an_open_handle_restarts_a_server_that_halted(db):
    victim.fill_neo4js_disk()
    for _ in range(2):  # the write that halts it, and the one that learns so
        with pytest.raises(kb.ServerError, match="disk space"):
            db.review("pathogen", "microbe.n.01", "accept")
    db.review("pathogen", "microbe.n.01", "accept")
    assert len(db.reviews()) == 1


@pytest.mark.parametrize("trial", ["wordnet"], indirect=True)
def test_two_commands_at_once(trial, db, tmp_path):
    trial.reset()
    children = [victim.start(trial.arguments, tmp_path / name) for name in "ab"]
    for child in children:
        child.join()
    assert [child.exitcode for child in children] == [0, 0]
    assert snapshot(db, TIMES) == trial.graph


@pytest.mark.parametrize("trial", ["restore"], indirect=True)
def test_half_a_restore_is_named_and_not_used(trial, cli, files, tmp_path):
    trial.reset()
    victim.run(trial.arguments, tmp_path / "stderr", victim.kill_kb, trial.writes - 1)
    assert "kb restore" in cli("status").output
    for command in (
        ["show", "bug"],
        ["review", "accept", "snag", "bug.n.01"],
        ["load", "wordnet", files.wordnet],
        ["predict", "bug"],
        ["backup", tmp_path / "half.zip"],
    ):
        result = cli(*command)
        assert (result.exit_code, "kb restore" in result.stderr) == (1, True), command


def test_a_full_disk_leaves_the_earlier_backup(db, tmp_path):
    backup, stderr = tmp_path / "backup.zip", tmp_path / "stderr"
    db.backup(backup)
    earlier = backup.read_bytes()
    assert victim.run(["backup", backup], stderr, victim.fill_disk, after=1) == 1
    assert "disk space" in stderr.read_text()
    assert backup.read_bytes() == earlier
    assert set(tmp_path.iterdir()) == {backup, stderr}

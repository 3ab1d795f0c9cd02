"""A knowledge base goes into a file and comes back whole."""

import shutil
from pathlib import Path

import pytest

import kb
from tests.backup.graphs import snapshot, work_on
from tests.conftest import wipe

# Made once by `kb backup`, from the test lexicon after `work_on`. Never make it again:
# every later release must open this very file.
FORMAT_1 = Path(__file__).with_name("format-1.zip")

USERS_OWN = """
MATCH (bug:Word {id: 'bug.n'})
SET bug:`Odd ``label`, bug += {
  seen: datetime('2024-10-27T02:30:00.123456789+01:00[Europe/Berlin]'),
  times: [datetime('2024-01-01T00:00:00-05:00')], local: localdatetime('2024-01-01T12:00'),
  day: date('2024-02-29'), hour: time('12:00+02:00'), took: duration('P1M2DT3.5S'),
  place: point({latitude: 1.5, longitude: 2.5}), corner: point({x: 1, y: 2, z: 3}),
  whole: 2.0, huge: 9007199254740993, none: [], text: 'a\\n"$neo4j" 語', far: 1.0 / 0.0
}
CREATE (bug)-[:`MY ``EDGE` {on: date('2024-01-01')}]->(:Note {text: 'mine'}), ()
"""


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my backup.zip"


@pytest.fixture
def own_server(db, tmp_path):
    """The tests' server as a user's own, from a new home."""
    address = db.graph.address
    with kb.open(tmp_path / "new home", uri=address.uri, password=address.password) as own:
        yield own


def test_everything_comes_back(db, file, cli):
    work_on(db)
    before = snapshot(db)
    assert cli("backup", file).exit_code == 0
    wipe(db)
    result = cli("restore", file)
    assert (result.exit_code, "Restored" in result.stderr) == (0, True)
    assert snapshot(db) == before


def test_what_users_add_by_cypher_comes_back_too(db, file):
    db.query(USERS_OWN, write=True)
    before = snapshot(db)
    written = db.backup(file)
    wipe(db)
    assert db.restore(file) == written
    assert snapshot(db) == before


def test_format_1_opens_and_works(empty_db):
    report = empty_db.restore(FORMAT_1)
    assert report.vectors == ["default"]
    assert [row["word"] for row in empty_db.query("verdicts")] == ["malfunction"]
    assert empty_db.query("clusters", word="bug")
    assert empty_db.query("proposals", word="bug", min_weight=0)
    assert empty_db.predict(["bug"], classifier="bayes", min_weight=0, workers=1)


def test_restore_overwrites_only_when_told_to(db, file, cli):
    db.backup(file)
    backed_up = snapshot(db)
    db.review("glitch", "bug.n.01", "reject")
    reviewed = snapshot(db)

    refused = cli("restore", file)
    assert (refused.exit_code, "--overwrite" in refused.stderr) == (1, True)
    assert snapshot(db) == reviewed

    assert cli("restore", file, "--overwrite").exit_code == 0
    assert snapshot(db) == backed_up


def test_other_vectors_in_the_home_are_not_overwritten(db, own_server, file):
    db.backup(file)
    shutil.copytree(db.settings.home / "vectors", own_server.settings.home / "vectors")
    keys = own_server.settings.home / "vectors" / "default" / "keys.json"
    keys.write_text("[]")
    wipe(db)
    with pytest.raises(kb.StateError, match="other vectors"):
        own_server.restore(file)
    assert keys.read_text() == "[]"


def test_on_the_users_own_server_their_nodes_are_neither_copied_nor_touched(db, own_server, file):
    ours = db.backup(file)
    db.query("CREATE (:Customer {name: 'Ada'})-[:BOUGHT]->(:Thing)", write=True)
    before = snapshot(db)
    assert own_server.restore(file, overwrite=True) == ours
    assert snapshot(own_server) == before
    assert own_server.backup(file) == ours


def test_on_the_users_own_server_only_our_labels_are_restored(db, own_server, file, caplog):
    db.query("MATCH (w:Word {id: 'bug.n'}) CREATE (w)-[:HAS]->(:Note)", write=True)
    written = db.backup(file)
    wipe(db)
    restored = own_server.restore(file)
    assert (restored.nodes, restored.edges) == (written.nodes - 1, written.edges - 1)
    assert "Left out 1 " in caplog.text


def test_an_empty_knowledge_base_does_not_replace_a_backup(empty_db, file):
    file.write_text("precious")
    with pytest.raises(kb.StateError, match="kb load"):
        empty_db.backup(file)
    assert file.read_text() == "precious"

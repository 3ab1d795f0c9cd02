"""An open handle outlives its server, and a server follows its home."""

import os
import shutil
import socket

import psutil
import pytest

import kb
from kb.server import process
from kb.server.ports import HOST

pytestmark = pytest.mark.slow


@pytest.fixture
def own(tmp_path, monkeypatch):
    """A handle on a new home that holds one note. Its server compiles less, to start sooner."""
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
    with kb.open(tmp_path / "home") as db:
        db.query("CREATE (:Note)", write=True)
        yield db
    for home in tmp_path.iterdir():
        kb.open(home).server.stop()


def notes(db):
    return len(db.query("MATCH (note:Note) RETURN note"))


def kill(db):
    pid = db.server.folder.read_launch().pid
    psutil.Process(pid).kill()
    process.end(pid)


def test_a_handle_starts_its_server_again(own):
    graph, port = own.graph, own.server.folder.read_launch().ports.bolt

    own.server.stop()
    assert not own.status().running
    with socket.create_server((HOST, port)):  # so that it comes back on another
        assert notes(own) == 1
    assert own.graph is graph

    with pytest.raises(kb.ServerError), kb.errors.translated(), own.writing("load"):
        kill(own)
        own.query("CREATE (:Note)", write=True)
    assert not own.server.running

    kb.open(own.settings.home).server.start()  # on the same port, where pooled sockets are dead
    assert own.graph.rows("core/sources") == []
    assert notes(own) == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows does not move a folder that is in use")
def test_a_running_home_is_moved(own, tmp_path):
    home, stranded = own.settings.home, own.server.folder.read_launch().pid

    copy = kb.open(shutil.copytree(home, tmp_path / "copy")).server
    assert (copy.running, copy.stop(), notes(own)) == (False, False, 1)

    with kb.open(home.rename(tmp_path / "moved")) as moved:
        assert not own.server.running
        assert notes(moved) == 1
        assert not process.alive(stranded)
        moved.query("CREATE (:Note)", write=True)
        stranded = moved.server.folder.read_launch().pid
    with pytest.raises(kb.ServerError, match="moved or deleted"):
        notes(own)

    with kb.open(moved.settings.home.rename(tmp_path / "again")) as again:
        assert again.server.stop()
        assert not process.alive(stranded)
        assert notes(again) == 2
    assert {folder.name for folder in tmp_path.iterdir()} == {"copy", "again"}

"""Faults around the server's start and stop."""

import os
import shutil
import socket
import subprocess
import sys

import psutil
import pytest

import kb
from kb.server import process
from kb.server.folder import Launch
from kb.server.ports import HOST, free_ports

COUNT = "MATCH (n:Note) RETURN count(n) AS notes"


def notes(home):
    with kb.open(home) as db:
        return db.graph.ask(COUNT, {}, timeout=60)[1][0]["notes"]


def start_command(home):
    command = [sys.executable, "-c", "import kb; print(kb.open().server.start().uri)"]
    environment = os.environ | {"KB_HOME": str(home), "LC_ALL": "C"}
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def server(tmp_path, monkeypatch):
    """A new home's server, which compiles less so that it starts sooner."""
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
    server = kb.open(tmp_path / "Zoë's café 語").server
    yield server
    server.stop()


def test_a_stale_process_id_names_no_server_and_is_not_killed(server):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        server.folder.create()
        server.folder.write_launch(Launch(free_ports(), bystander.pid))
        assert (server.running, server.browser_url, server.stop()) == (False, None, False)
        bystander.communicate(b"\n")
    assert bystander.returncode == 0


@pytest.mark.parametrize("note", [b"", b"\0\0\0\xff", b"[]", b'{"pid": 1}'])
def test_a_damaged_launch_note_is_ignored(server, note):
    server.folder.create()
    (server.folder.path / "launch.json").write_bytes(note)
    assert not server.running


def test_a_copy_of_a_running_home_does_not_claim_its_server(server, home):
    original = kb.open(home).server
    original.start()
    server.folder.create()
    shutil.copy(original.folder.path / "launch.json", server.folder.path)
    assert (server.running, server.stop(), original.running) == (False, False, True)


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(kb.ServerError, match="KB_HOME"):
        kb.open(tmp_path / "home").server.start()


def test_a_full_disk_is_named_before_java_can_hang_on_it(server, monkeypatch):
    monkeypatch.setattr("kb.server.startup.LEAST_FREE_MB", 2**50)
    with pytest.raises(kb.ServerError, match="is full"):
        server.start()


@pytest.mark.parametrize(("heap", "cause"), [("lots", "KB_HEAP is 'lots'"), ("1m", "KB_HEAP")])
def test_a_bad_heap_size_is_named(server, monkeypatch, heap, cause):
    monkeypatch.setenv("KB_HEAP", heap)
    with pytest.raises(kb.Error, match=cause):
        server.start()
    assert not server.running


@pytest.mark.slow
def test_a_hard_life(server, tmp_path):
    """One story, since each start takes seconds. The home's name has spaces and accents."""
    home, folder = server.folder.path.parent, server.folder

    # Three commands at the first start. The one that launched Java is killed while it waits.
    with start_command(home) as first:
        while not (pid := process.find(folder.path)):
            with pytest.raises(subprocess.TimeoutExpired):
                first.wait(0.2)
        first.kill()
    others = [start_command(home), start_command(home)]
    addresses = {other.communicate()[0].strip() for other in others}
    assert addresses == {f"bolt://{HOST}:{folder.read_launch().ports.bolt}"}
    assert [p for p in psutil.pids() if process.serves(p, folder.path)] == [pid]

    # Neo4j is killed, and another program takes its port.
    with kb.open(home) as db:
        db.graph.ask("CREATE (:Note)", {}, timeout=60, write=True)
    ports = folder.read_launch().ports
    psutil.Process(pid).kill()
    process.end(pid)
    assert not server.running
    with socket.create_server((HOST, ports.bolt)):
        assert notes(home) == 1
    assert folder.read_launch().ports.bolt != ports.bolt

    # The stopped home moves to another folder.
    assert server.stop()
    moved = shutil.move(home, tmp_path / "moved")
    try:
        assert notes(moved) == 1
    finally:
        kb.open(moved).server.stop()

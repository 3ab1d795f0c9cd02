"""A bad backup is refused before anything changes."""

import hashlib
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest

import kb
from tests.backup.graphs import snapshot

SOUND = Path(__file__).with_name("format-1.zip")
GRAPH = "graph.jsonl"


def member(name):
    with zipfile.ZipFile(SOUND) as archive:
        return archive.read(name)


def altered(members, *, signed=True, **manifest_changes):
    """The sound backup with these members changed. `signed` brings its checksums up to date."""
    manifest = json.loads(member("manifest.json")) | manifest_changes
    members = {name: member(name) for name in manifest["sha256"]} | members
    if signed:
        manifest["sha256"] = {
            name: hashlib.sha256(data).hexdigest() for name, data in members.items()
        }
    return zipped(members | {"manifest.json": json.dumps(manifest)})


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def pickled_array():
    buffer = io.BytesIO()
    np.save(buffer, np.array([[{}]], dtype=object))
    return buffer.getvalue()


def flipped(data):
    return data[:500] + bytes([data[500] ^ 1]) + data[501:]


CASES = {
    "empty": (lambda: b"", "not a zip"),
    "web page": (lambda: b"<html>404</html>", "not a zip"),
    "cut short": (lambda: SOUND.read_bytes()[:-200], "not a zip"),
    "flipped bit": (lambda: flipped(SOUND.read_bytes()), "not a sound kb backup"),
    "other zip": (lambda: zipped({"a.txt": "a"}), "no manifest.json"),
    "other manifest": (lambda: zipped({"manifest.json": "[]"}), "not a sound kb backup"),
    "newer": (lambda: zipped({"manifest.json": '{"format": 2}'}), "version 2.*Upgrade kb"),
    "edited": (lambda: altered({GRAPH: member(GRAPH) + b" "}, signed=False), "has changed"),
    "node missing": (lambda: altered({GRAPH: member(GRAPH).partition(b"\n")[2]}), "missing"),
    "no node": (lambda: altered({GRAPH: b'{"a": 1}\n'}), "not a node"),
    "deep": (lambda: altered({GRAPH: b"[" * 50_000}), "not a sound kb backup"),
    "way out": (lambda: altered({"vectors/../../keys.json": b"[]"}), "does not belong"),
    "cache": (lambda: altered({"derived/lexicon/0.pickle": b""}), "does not belong"),
    "pickle": (lambda: altered({"vectors/default/vectors.npy": pickled_array()}), "not a matrix"),
    "bomb": (lambda: altered({GRAPH: b" " * 30_000_000}), "the limit is 100 times"),
}


@pytest.mark.parametrize(("content", "cause"), CASES.values(), ids=CASES)
def test_it_is_refused_with_its_cause_before_a_server_starts(tmp_path, content, cause):
    file = tmp_path / "backup.zip"
    file.write_bytes(content())
    with pytest.raises(kb.InputError, match=f"backup.zip.*{cause}"):
        kb.open(tmp_path / "home").restore(file)
    assert not (tmp_path / "home").exists()


def test_overwriting_with_a_bad_file_loses_nothing(db, cli, tmp_path):
    (tmp_path / "bad.zip").write_bytes(flipped(SOUND.read_bytes()))
    before = snapshot(db)
    assert cli("restore", "--overwrite", tmp_path / "bad.zip").exit_code == 1
    assert snapshot(db) == before


def test_a_missing_file_is_named(cli, tmp_path):
    result = cli("restore", tmp_path / "absent.zip")
    assert (result.exit_code, "absent.zip: No such file" in result.stderr) == (1, True)

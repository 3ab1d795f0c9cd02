"""A new home's downloads, from a web server of the tests' own."""

import hashlib
import threading
from dataclasses import replace

import nltk.data
import nltk.downloader
import pytest

from kb.loading.prefetch import prefetch
from kb_loaders import conda, downloads, encoder, thesaurus
from kb_loaders.errors import ReadError


@pytest.fixture
def session(db, host, tmp_path, monkeypatch):
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{host.url}index.xml")
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(conda, "CHANNEL", host.url)
    db.settings = replace(db.settings, cache=tmp_path / "cache")
    return db


def test_every_download_begins_and_none_comes_twice(session, host, monkeypatch):
    digest = hashlib.sha256(b"data").hexdigest()
    entries = []
    for name in downloads.DEFAULT_PACKAGES:
        (host.folder / name).write_bytes(b"data")
        entries.append(f'<package id="{name}" url="{host.url}{name}" sha256_checksum="{digest}"/>')
    (host.folder / "index.xml").write_text(f"<nltk_data>{''.join(entries)}</nltk_data>")
    begun = threading.Barrier(3, timeout=60)
    monkeypatch.setattr(encoder, "download", lambda *_: begun.wait())
    monkeypatch.setattr(thesaurus, "fetch_moby", lambda *_: begun.wait())

    prefetch(session)
    assert (session.settings.cache / "nltk_data" / "corpora" / "wordnet.zip").exists()
    begun.wait()
    for name in downloads.DEFAULT_PACKAGES:
        path = downloads.nltk_package(name, session.settings.cache, session.progress)
        assert (path.read_bytes(), host.asked.count(f"/{name}")) == (b"data", 1)


def test_a_failure_reaches_the_caller(session):
    with pytest.raises(ReadError, match=r"Cannot get wordnet.*404"):
        prefetch(session)

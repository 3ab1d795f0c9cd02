"""Downloads, from a web server of the tests' own."""

import functools
import hashlib
import http.server
import io
import json
import tarfile
import threading

import nltk.data
import nltk.downloader
import pytest

from cypher import silent
from loaders import conda, downloads
from loaders.errors import InputError


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Stands in for conda-forge and PPDB's host. To NLTK, which shuns loopback, it is down."""
    folder = tmp_path / "site"
    folder.mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{url}index.xml")
        monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
        monkeypatch.setattr(conda, "CHANNEL", url)
        monkeypatch.setattr(downloads, "PACKS_URL", url)
        yield folder
        server.shutdown()


def publish(site, sha256=None):
    package = site / "linux-64" / "nltk_data-1-0.tar.bz2"
    package.parent.mkdir()
    with tarfile.open(package, "w:bz2") as archive:
        for name in ("wordnet", "wordnet31", "semcor"):
            archive.addfile(tarfile.TarInfo(f"lib/nltk_data/corpora/{name}/README"), io.BytesIO())
    record = {"name": "nltk_data", "version": "1", "build": "0", "build_number": 0, "depends": []}
    record["sha256"] = sha256 or hashlib.sha256(package.read_bytes()).hexdigest()
    (package.parent / "repodata.json").write_text(json.dumps({"packages": {package.name: record}}))


def test_the_copy_that_nltk_has_is_used(site, tmp_path):
    copy = tmp_path / "nltk_data" / "corpora" / "wordnet.zip"
    copy.parent.mkdir(parents=True)
    copy.touch()
    assert downloads.nltk_package("wordnet", tmp_path / "cache", silent) == copy


def test_conda_stands_in_for_nltk_and_only_what_is_needed_stays(site, tmp_path):
    publish(site)
    folder = downloads.nltk_package("wordnet", tmp_path / "cache", silent)
    kept = [path for path in folder.parents[1].rglob("*") if path.is_file()]
    assert sorted(kept) == [folder.parent / "semcor" / "README", folder / "README"]


def test_a_damaged_package_is_refused_with_both_remedies(site, tmp_path):
    publish(site, sha256="0" * 64)
    with pytest.raises(InputError, match=r"wrong checksum.*nltk\.downloader.*conda create"):
        downloads.nltk_package("wordnet", tmp_path / "cache", silent)
    assert not list((tmp_path / "cache" / "nltk_data").iterdir())


def test_a_pack_by_name_is_downloaded_once(site, tmp_path):
    name = downloads.pack_name("S-lexical")
    with pytest.raises(InputError, match="try later"):
        downloads.ppdb_pack(name, tmp_path, silent)
    (site / "ppdb-2.0-s-lexical.gz").write_bytes(b"pack")
    path = downloads.ppdb_pack(name, tmp_path, silent)
    (site / "ppdb-2.0-s-lexical.gz").unlink()
    assert downloads.ppdb_pack(name, tmp_path, silent) == path
    assert path.read_bytes() == b"pack"

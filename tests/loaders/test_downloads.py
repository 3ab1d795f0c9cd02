"""Downloads, from a web server of the tests' own."""

import gzip
import hashlib
import io
import json
import os
import tarfile

import nltk.data
import nltk.downloader
import pytest

from kb_cypher import silent
from kb_loaders import conda, downloads
from kb_loaders.errors import ReadError
from kb_loaders.ppdb import read_pairs

PACK = gzip.compress(b"[NN] ||| rule ||| law ||| p(e|f)=1 ||| 0-0\n")
ZIP = b"the bytes of a zip file"


@pytest.fixture
def site(host, tmp_path, monkeypatch):
    """The folder of a host that stands in for NLTK's, conda-forge and PPDB's."""
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{host.url}index.xml")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk_data")])
    monkeypatch.setattr(conda, "CHANNEL", host.url)
    monkeypatch.setattr(downloads, "PACKS_URL", host.url)
    return host.folder


def list_wordnet(site, url, **sums):
    """Publish WordNet in an index like NLTK's, by default with the right SHA-256 sum."""
    sums = sums or {"sha256_checksum": hashlib.sha256(ZIP).hexdigest()}
    given = " ".join(f'{name}="{value}"' for name, value in sums.items())
    (site / "wn.zip").write_bytes(ZIP)
    (site / "index.xml").write_text(
        f'<nltk_data><packages><package id="brown" url="{url}brown.zip" checksum="0"/>'
        f'<package id="wordnet" url="{url}wn.zip" {given}/></packages></nltk_data>'
    )


def wordnet(tmp_path):
    return downloads.nltk_package("wordnet", tmp_path / "cache", silent)


def publish(site, content=None, sha256=None):
    package = site / "linux-64" / "nltk_data-1-0.tar.bz2"
    package.parent.mkdir()
    with tarfile.open(package, "w:bz2") as archive:
        for name in ("wordnet", "wordnet31", "semcor"):
            archive.addfile(tarfile.TarInfo(f"lib/nltk_data/corpora/{name}/README"), io.BytesIO())
    if content:
        package.write_bytes(content)
    record = {"name": "nltk_data", "version": "1", "build": "0", "build_number": 0, "depends": []}
    record["sha256"] = sha256 or hashlib.sha256(package.read_bytes()).hexdigest()
    (package.parent / "repodata.json").write_text(json.dumps({"packages": {package.name: record}}))


def test_the_copy_that_nltk_has_is_used(site, tmp_path):
    copy = tmp_path / "nltk_data" / "corpora" / "wordnet.zip"
    copy.parent.mkdir(parents=True)
    copy.touch()
    assert wordnet(tmp_path) == copy


@pytest.mark.parametrize("unreadable", ["wordnet.zip", "wordnet/data.noun"])
def test_a_copy_that_only_root_can_read_is_passed_over(
    site, host, tmp_path, monkeypatch, unreadable
):
    copy = tmp_path / "nltk_data" / "corpora" / unreadable
    copy.parent.mkdir(parents=True)
    copy.touch()
    access = os.access  # no mode keeps out root, who may be running the tests
    monkeypatch.setattr(os, "access", lambda path, mode: path != copy and access(path, mode))
    list_wordnet(site, host.url)
    assert wordnet(tmp_path).read_bytes() == ZIP


@pytest.mark.parametrize("sums", [{}, {"checksum": hashlib.md5(ZIP).hexdigest()}])
def test_a_package_comes_by_nltks_index_whatever_the_umask(site, host, tmp_path, sums):
    list_wordnet(site, host.url, **sums)
    usual = os.umask(0o002)
    try:
        path = wordnet(tmp_path)
    finally:
        os.umask(usual)
    assert path.read_bytes() == ZIP
    assert path.stat().st_mode & 0o044 == 0o044
    assert list(path.parent.iterdir()) == [path] == [wordnet(tmp_path)]
    assert host.asked == ["/index.xml", "/wn.zip"]


def test_a_package_comes_through_a_proxy(site, host, tmp_path, monkeypatch):
    behind = "http://nltk.invalid/"
    list_wordnet(site, behind)
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{behind}index.xml")
    monkeypatch.setenv("http_proxy", host.url)
    assert wordnet(tmp_path).read_bytes() == ZIP
    assert host.asked == [f"{behind}index.xml", f"{behind}wn.zip"]


def test_a_package_is_asked_for_again(site, host, tmp_path):
    list_wordnet(site, host.url)
    host.answers += [None, 503, 429]
    assert wordnet(tmp_path).read_bytes() == ZIP


@pytest.mark.parametrize(
    ("sums", "index", "cause"),
    [
        ({"sha256_checksum": "0" * 64}, None, "wrong checksum"),
        ({"size": "23"}, None, "no address and checksum"),
        ({}, "<html><p>Sign in", "another page"),
    ],
)
def test_why_nltks_server_is_given_up_is_said(site, host, tmp_path, caplog, sums, index, cause):
    list_wordnet(site, host.url, **sums)
    if index:
        (site / "index.xml").write_text(index)
    publish(site)
    with caplog.at_level("INFO", "kb"):
        folder = wordnet(tmp_path)
    assert cause in caplog.text
    assert sorted(path.name for path in folder.parent.iterdir()) == ["semcor", "wordnet"]


def test_a_file_is_fetched_by_its_sum_and_again_when_damaged(site, host, tmp_path):
    (site / "words").write_bytes(ZIP)
    url, path, digest = f"{host.url}words", tmp_path / "a" / "words", hashlib.sha256(ZIP)
    with pytest.raises(ReadError, match="wrong checksum"):
        downloads.fetch(url, "0" * 64, path, silent)
    assert not list(path.parent.iterdir())
    path.write_bytes(b"damaged")
    for _ in range(2):
        assert downloads.fetch(url, digest.hexdigest(), path, silent).read_bytes() == ZIP
    assert len(host.asked) == 2


def test_conda_stands_in_for_nltk_and_only_what_is_needed_stays(site, tmp_path):
    publish(site)
    folder = wordnet(tmp_path)
    kept = [path for path in folder.parents[1].rglob("*") if path.is_file()]
    assert sorted(kept) == [folder.parent / "semcor" / "README", folder / "README"]


def test_a_damaged_package_is_refused_with_both_remedies(site, tmp_path):
    publish(site, sha256="0" * 64)
    with pytest.raises(ReadError, match=r"404.*wrong checksum.*nltk\.downloader.*conda create"):
        wordnet(tmp_path)
    assert not list((tmp_path / "cache" / "nltk_data").iterdir())


def pack_texts(cache):
    with downloads.ppdb_pack(downloads.pack_name("S-lexical"), cache, silent) as path:
        return read_pairs(path).texts


def test_a_pack_by_name_is_downloaded_once(site, tmp_path):
    with pytest.raises(ReadError, match=r"404.*try later.*paraphrase\.org.*local file"):
        pack_texts(tmp_path)
    (site / "ppdb-2.0-s-lexical.gz").write_bytes(PACK)
    assert pack_texts(tmp_path) == ["rule", "law"]
    (site / "ppdb-2.0-s-lexical.gz").unlink()
    assert pack_texts(tmp_path) == ["rule", "law"]


def test_a_pack_that_cannot_be_read_is_kept_as_its_host_may_be_gone(site, tmp_path):
    (site / "ppdb-2.0-s-lexical.gz").write_bytes(PACK[:-12])
    with pytest.raises(ReadError, match=r"cut short.*is kept.*move .*s-lexical\.gz away"):
        pack_texts(tmp_path)
    assert (tmp_path / "ppdb" / "ppdb-2.0-s-lexical.gz").read_bytes() == PACK[:-12]


def test_a_web_page_is_never_kept_as_a_pack(site, tmp_path):
    (site / "ppdb-2.0-s-lexical.gz").write_bytes(b"<html>Down for repairs</html>")
    with pytest.raises(ReadError, match="a web page came in its place"):
        pack_texts(tmp_path)
    (site / "ppdb-2.0-s-lexical.gz").write_bytes(PACK)
    assert pack_texts(tmp_path) == ["rule", "law"]

"""`kb load thesaurus` and `kb load translations`. Downloads come from a local server."""

import hashlib
import shutil
from contextlib import nullcontext
from dataclasses import replace

import nltk.data
import nltk.downloader
import pytest

import kb
from kb.api.preparing import alongside, prepare_text_jobs
from kb.api.word_lists import thesaurus as thesaurus_of
from kb.results.reports import Loaded
from kb_loaders import conda, downloads, thesaurus
from kb_loaders.errors import ReadError
from kb_loaders.word_lists import read_lists
from tests.backup.graphs import snapshot
from tests.conftest import wipe
from tests.lexicon.wordnet import NOTICE, read_synsets, write_wndb

THESAURUS = "bug,glitch,snag\nrule,law\nlone\n"


def lists(db, name):
    (file,) = (db.settings.lists / name).iterdir()
    return read_lists(file)


def id_of(db, name):
    return db.query("MATCH (s:Synset {name: $name}) RETURN s.id AS id", name=name)[0]["id"]


def witnesses(db):
    kinds = ("thesaurus", "translations")
    return {s.name: (s.kind, s.licence, s.status) for s in db.status().sources if s.kind in kinds}


def warnings(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "WARNING"]


@pytest.fixture
def mine(db, tmp_path):
    """A user's own two sources, loaded."""
    (tmp_path / "roget.txt").write_text(THESAURUS)
    (tmp_path / "french.csv").write_text("synset,language,word\nbug.n.02,fra,bogue\n")
    db.load_thesaurus(tmp_path / "roget.txt")
    db.load_translations(tmp_path / "french.csv")


@pytest.fixture
def site(db, files, host, tmp_path, monkeypatch):
    """The hosts of both defaults. The test lexicon stands in the cache for the other data."""
    cache = tmp_path / "cache"
    db.settings = replace(db.settings, cache=cache)
    packages = {name: cache / "nltk_data" / path for name, path in downloads.PACKAGES.items()}
    shutil.copytree(files.wordnet, packages["wordnet"])
    for name in ("load_ppdb", "load_vectors", "load_semcor", "load_encoder", "load_glossary"):
        monkeypatch.setattr(f"kb.api.loading.{name}", lambda _: Loaded("other", "", "unchanged"))
    monkeypatch.setattr("kb.api.preparing.prepare_text_jobs", thesaurus_of)  # the rest is slow
    monkeypatch.setattr("kb.api.preparing.alongside", nullcontext)
    monkeypatch.setattr(nltk.downloader.Downloader, "DEFAULT_URL", f"{host.url}index.xml")
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setattr(conda, "CHANNEL", host.url)
    monkeypatch.setattr(thesaurus, "MOBY_URL", f"{host.url}words.txt")
    monkeypatch.setattr(thesaurus, "MOBY_SHA256", hashlib.sha256(THESAURUS.encode()).hexdigest())

    (host.folder / "words.txt").write_text(THESAURUS)
    publish_omw(host, id_of(db, "bug.n.02"))
    return host.folder


def publish_omw(host, synset):
    (folder := host.folder / "omw-1.4" / "fra").mkdir(parents=True, exist_ok=True)
    (folder / "wn-data-fra.tab").write_text(f"{synset}\tfra:lemma\tbogue\n")
    shutil.make_archive(host.folder / "omw", "zip", host.folder, "omw-1.4")
    digest = hashlib.sha256((host.folder / "omw.zip").read_bytes()).hexdigest()
    entry = f'<package id="omw-1.4" url="{host.url}omw.zip" sha256_checksum="{digest}"/>'
    (host.folder / "index.xml").write_text(f"<nltk_data>{entry}</nltk_data>")


def test_a_thesaurus_is_loaded_replaced_and_removed(db, cli, tmp_path):
    before = snapshot(db)
    (path := tmp_path / "roget.txt").write_text(THESAURUS)
    assert cli("load", "thesaurus", path).stdout == (
        "roget: loaded 2 headwords, 3 words\n  skipped 1: a line with fewer than two words\n"
    )
    assert lists(db, "roget") == {"bug": ["glitch", "snag"], "rule": ["law"]}
    assert witnesses(db) == {"roget": ("thesaurus", "unknown", "complete")}
    assert db.load_thesaurus(path).outcome == "unchanged"

    path.write_text("bug,germ\n")
    archive = shutil.make_archive(tmp_path / "new", "zip", tmp_path, path.name)
    assert db.load_thesaurus(archive, name="roget").outcome == "replaced"
    assert lists(db, "roget") == {"bug": ["germ"]}

    assert cli("remove", "source", "roget").exit_code == 0
    assert snapshot(db) == before


def test_translations_name_a_synset_in_any_way(db, cli, tmp_path):
    glitch = id_of(db, "bug.n.02")
    query = "MATCH ()-[e:IN_SYNSET]->(:Synset {id: $id}) RETURN e.key AS key"
    key = db.query(query, id=glitch)[0]["key"]
    rows = ["bug.n.02,fra,bogue", f"{glitch},deu,Fehler", f"{key},spa,fallo", "ufo.n.01,fra,ovni"]
    (path := tmp_path / "mine.csv").write_text("\n".join(rows))
    assert cli("load", "translations", path).stdout == (
        "mine: loaded 1 synsets, 3 words\n  skipped 1: the loaded WordNet has no such synset\n"
    )
    assert lists(db, "mine") == {glitch: ["deu:fehler", "fra:bogue", "spa:fallo"]}
    db.remove_source("mine")
    assert not (db.settings.lists / "mine").exists()


@pytest.mark.parametrize(
    ("kind", "name", "text", "message"),
    [
        ("thesaurus", "roget", "bug\n", "lists no words"),
        ("thesaurus", "french", THESAURUS, "already the name of a source"),
        ("translations", "french", "ufo.n.01,fra,ovni\n", "translates no synset"),
    ],
)
def test_a_refused_file_changes_nothing(db, mine, cli, tmp_path, kind, name, text, message):
    before = snapshot(db)
    (path := tmp_path / "bad.csv").write_text(text)
    result = cli("load", kind, path, "--name", name)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert snapshot(db) == before


def test_a_load_that_is_cut_short_leaves_the_earlier_version(db, mine, cli, tmp_path, monkeypatch):
    def die(*_):
        raise KeyboardInterrupt

    earlier = lists(db, "roget")
    (tmp_path / "roget.txt").write_text("bug,germ\n")
    with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
        killed.setattr("kb.loading.word_lists.write_lists", die)
        db.load_thesaurus(tmp_path / "roget.txt")
    assert "roget was cut short. Its earlier version is still in use" in cli("status").output
    assert lists(db, "roget") == earlier
    assert db.load_thesaurus(tmp_path / "roget.txt").outcome == "replaced"


@pytest.mark.parametrize("size", [0, 20, -1])
@pytest.mark.parametrize(
    ("kind", "name"), [("thesaurus", "roget.txt"), ("translations", "french.csv")]
)
def test_a_damaged_file_is_mended_by_loading_again(db, mine, tmp_path, kind, name, size):
    source = name.partition(".")[0]
    before, (stored,) = lists(db, source), (db.settings.lists / source).iterdir()
    stored.write_bytes(stored.read_bytes()[:size])
    with pytest.raises(ReadError, match=f"is damaged.*{source}.*kb load {kind}"):
        lists(db, source)
    assert getattr(db, f"load_{kind}")(tmp_path / name).outcome == "replaced"
    assert lists(db, source) == before


@pytest.mark.parametrize("name", ["vectors.npy", "keys.json", "info.json"])
def test_so_is_a_damaged_set_of_vectors(db, files, name):
    before = (stored := db.settings.vectors / "default" / name).read_bytes()
    stored.write_bytes(before[:-9])
    assert db.load_vectors(files.vectors, name="default").outcome == "replaced"
    assert stored.read_bytes() == before


def test_a_backup_carries_both_and_a_restore_drops_later_ones(db, mine, tmp_path):
    before = snapshot(db)
    db.backup(tmp_path / "backup.zip")
    db.load_thesaurus(tmp_path / "roget.txt", name="later")
    db.remove_source("french")
    db.restore(tmp_path / "backup.zip", overwrite=True)
    assert snapshot(db) == before
    assert lists(db, "french") == {id_of(db, "bug.n.02"): ["fra:bogue"]}
    assert db.load_thesaurus(tmp_path / "roget.txt").outcome == "unchanged"


def test_the_ids_of_omw_are_carried_to_another_wordnet(db, site, tmp_path, monkeypatch):
    theirs = id_of(db, "bug.n.02")
    # A longer notice moves every synset, and the version is 3.0 all the same, as in Debian's.
    monkeypatch.setattr("tests.lexicon.wordnet.NOTICE", NOTICE.replace("0.1", "3.0 patched"))
    write_wndb(read_synsets(), tmp_path / "patched")
    wipe(db)
    db.load_wordnet(tmp_path / "patched")
    db.load_translations()
    assert id_of(db, "bug.n.02") != theirs
    assert lists(db, "omw-1.4") == {id_of(db, "bug.n.02"): ["fra:bogue"]}


def test_a_bare_load_fetches_both_and_mends_a_home_that_lacks_them(db, site, caplog, monkeypatch):
    with monkeypatch.context() as whole:
        whole.setattr("kb.api.preparing.prepare_text_jobs", prepare_text_jobs)
        whole.setattr("kb.api.preparing.alongside", alongside)
        db.load()
    assert witnesses(db) == {
        "moby": ("thesaurus", "public domain", "complete"),
        "omw-1.4": ("translations", "each language's own", "complete"),
    }
    before = snapshot(db)
    assert {one.outcome for one in db.load()} == {"unchanged"}
    shutil.rmtree(db.settings.lists)
    db.load()
    assert snapshot(db) == before
    assert warnings(caplog) == []


def test_a_bare_load_keeps_the_users_own(db, mine, site, host, caplog):
    db.load()
    assert (set(witnesses(db)), host.asked) == ({"roget", "french"}, [])
    shutil.rmtree(db.settings.lists / "roget")
    db.load()
    assert warnings(caplog) == [
        "This home lacks the file of roget, or it is damaged. "
        "Run `kb load thesaurus PATH --name roget`."
    ]


@pytest.mark.parametrize(
    ("file", "content", "kind", "cause", "other"),
    [
        ("words.txt", None, "thesaurus", "404", "omw-1.4"),
        ("words.txt", "<html>Sign in</html>", "thesaurus", "wrong checksum", "omw-1.4"),
        ("index.xml", None, "translations", "404", "moby"),
        ("omw.zip", "<html>Sign in</html>", "translations", "wrong checksum", "moby"),
    ],
)
def test_a_bare_load_goes_on_without_either(db, site, caplog, file, content, kind, cause, other):
    sound = (site / file).rename(site / "sound")
    if content:
        (site / file).write_text(content)
    db.load()
    (said,) = warnings(caplog)
    assert said.startswith(f"Going on without the {kind}. ")
    assert cause in said and "\n" not in said
    assert set(witnesses(db)) == {other}
    with pytest.raises(kb.InputError, match=cause):  # asked for by name, it is an error
        getattr(db, f"load_{kind}")()

    sound.replace(site / file)
    db.load()
    assert set(witnesses(db)) == {"moby", "omw-1.4"}


def test_a_bare_load_goes_on_where_no_translation_fits_the_wordnet(db, site, host, caplog):
    publish_omw(host, "99999999-n")
    db.load()
    (said,) = warnings(caplog)
    assert "translates no synset" in said
    assert set(witnesses(db)) == {"moby"}

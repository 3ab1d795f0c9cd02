"""Open English WordNet and its kin: fetching, borrowed counts, ids of other versions, and EWE."""

import csv
import functools
import gzip
import http.server
import threading

import pytest
import yaml

import kb
from kb_cypher import silent
from kb_loaders import downloads, oewn
from kb_loaders.errors import ReadError

# The keys are those of the test lexicon, which stands in for WordNet 3.0.
OEWN = """<LexicalResource><Lexicon id="oewn" version="2024">
<LexicalEntry id="oewn-BUG-n"><Lemma writtenForm="BUG" partOfSpeech="n"/>
  <Sense id="oewn-bug__1.14.00.." synset="oewn-00000009-n"/></LexicalEntry>
<LexicalEntry id="oewn-bug-n"><Lemma writtenForm="bug" partOfSpeech="n"/>
  <Sense id="oewn-bug__1.26.00.." synset="oewn-00000001-n"/></LexicalEntry>
<LexicalEntry id="oewn-Unix-n"><Lemma writtenForm="Unix" partOfSpeech="n"/>
  <Sense id="oewn-unix__1.10.00.." synset="oewn-00000002-n"/></LexicalEntry>
<LexicalEntry id="oewn-smart-a"><Lemma writtenForm="smart" partOfSpeech="a"/>
  <Sense id="oewn-smart__5.00.00.intelligent.00" synset="oewn-00000003-s"/></LexicalEntry>
<Synset id="oewn-00000001-n" ili="i11" partOfSpeech="n"><Definition>a fault</Definition></Synset>
<Synset id="oewn-00000002-n" ili="in" partOfSpeech="n"><Definition>a system</Definition></Synset>
<Synset id="oewn-00000003-s" ili="i13" partOfSpeech="s"><Definition>clever</Definition></Synset>
<Synset id="oewn-00000009-n" ili="i19" partOfSpeech="n"><Definition>a club</Definition></Synset>
</Lexicon></LexicalResource>"""


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Stands in for the edition's host."""
    (folder := tmp_path / "site").mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setattr(oewn, "SITE", f"http://127.0.0.1:{server.server_port}/")
        yield folder
        server.shutdown()


@pytest.fixture
def princeton(files, monkeypatch):
    monkeypatch.setattr(downloads, "nltk_package", lambda *_: files.wordnet)


@pytest.fixture
def edition(tmp_path):
    (tmp_path / "oewn.xml").write_text(OEWN)
    return tmp_path / "oewn.xml"


@pytest.fixture
def oewn_db(empty_db, princeton, edition):
    empty_db.load_wordnet(edition)
    return empty_db


@pytest.mark.parametrize(
    ("text", "edition"),
    [("OEWN", oewn.EDITIONS[0]), ("oewn:2024", "2024"), ("oewn-2025-plus", "2025+"), ("o", None)],
)
def test_the_names_of_editions(text, edition):
    assert oewn.edition(text) == edition


def test_an_edition_is_fetched_once_and_a_bad_copy_is_kept(site, tmp_path):
    (published := site / "english-wordnet-2025-plus.xml.gz").write_bytes(b"as published")
    for _ in range(2):
        with oewn.fetched("2025+", tmp_path, silent) as path:
            assert path.read_bytes() == b"as published"
        published.unlink(missing_ok=True)
    with pytest.raises(ReadError, match="is kept"), oewn.fetched("2025+", tmp_path, silent):
        raise ReadError("It is cut short.")
    path.unlink()
    with pytest.raises(ReadError, match="give its path"), oewn.fetched("2025+", tmp_path, silent):
        pytest.fail("there is no copy")


def test_an_edition_by_name_takes_counts_and_sentences_by_key(
    empty_db, princeton, site, files, tmp_path, monkeypatch
):
    (site / "english-wordnet-2024.xml.gz").write_bytes(gzip.compress(OEWN.encode()))
    fetched = oewn.fetched  # into another cache than the user's
    monkeypatch.setattr(oewn, "fetched", lambda name, _, bar: fetched(name, tmp_path, bar))
    empty_db.load_wordnet("oewn:2024")
    senses = empty_db.words("bug")[0].senses
    assert [(s.definition, s.count) for s in senses] == [("a fault", 2), ("a club", 0)]
    empty_db.load_semcor(files.semcor)
    assert empty_db.query("sentences", synset="bug.n.01")


def test_counts_that_cannot_be_had_are_added_later(empty_db, princeton, edition, monkeypatch):
    def offline(*_):
        raise ReadError("There is no network.")

    with monkeypatch.context() as patch:
        patch.setattr(downloads, "nltk_package", offline)
        empty_db.load_wordnet(edition)
    assert empty_db.status().sources[0].outdated
    assert empty_db.load_wordnet(edition).outcome == "completed"
    assert empty_db.words("bug")[0].senses[0].count == 2


def test_a_synset_is_found_by_ili_and_not_by_another_versions_id(oewn_db):
    for text in ("i13", "ili:i13", "oewn-00000003-s", "00000003-a"):
        assert oewn_db.synset(text).definition == "clever"
    for text in ("omw-en-00000003-s", "omw.00000003-a", "pwn-3.0:00000003-s"):
        with pytest.raises(kb.NotFound, match=r"id of WordNet 3\.0.+ILI"):
            oewn_db.show(text)


def test_the_script_for_ewe(oewn_db, cli, tmp_path):
    oewn_db.review("CDS", "bug.n.01", "accept", by="ana", note="as in\x07 banks", new=True)
    oewn_db.review("unix", "bug.n.01", "accept")
    oewn_db.review("no", "smart.s.01", "accept", new=True)
    oewn_db.review('a: "b" #c', "smart.s.01", "accept", new=True)
    oewn_db.review("bug", "unix.n.01", "reject")
    oewn_db.query(
        """MATCH (synset:Synset {name: 'smart.s.01'})
        CREATE (:Word {id: 'buggy.a', name: 'buggy', pos: 'a', in_wordnet: false})
          -[:ATTACHED_TO {model: 'default', weight: 0.9, via: ['smart.a']}]->(synset)""",
        write=True,
    )
    path = tmp_path / "add.yaml"
    assert "Wrote 4 entries" in cli("export", "ewe", path).stderr
    assert yaml.safe_load(path.read_text()) == [
        {"add_entry": {"synset": "00000003-s", "lemma": 'a: "b" #c', "pos": "a"}},
        {"add_entry": {"synset": "00000001-n", "lemma": "CDS", "pos": "n"}},
        {"add_entry": {"synset": "00000003-s", "lemma": "no", "pos": "a"}},
        {"add_entry": {"synset": "00000001-n", "lemma": "Unix", "pos": "n"}},
    ]
    assert "# bug: a fault\n# Accepted by ana on 2" in path.read_text()
    assert "# Note: as in  banks\n- add_entry:" in path.read_text()

    script = oewn_db.export_ewe(path, min_weight=0.5).path.read_text()
    assert "# Not reviewed\n# Proposed with weight 0.90, a paraphrase of smart\n" in script

    with oewn_db.export_tsv(tmp_path / "out.tsv").path.open() as file:
        row = next(csv.DictReader(file, delimiter="\t"))
    assert (row["synset"], row["source_id"]) == ("00000003-a", "oewn-00000003-s")


def test_ewe_gets_new_synsets(oewn_db, tmp_path):
    texts = {"definition": 'no: "a" #1', "examples": ["It hid."], "synonyms": ["unix"]}
    oewn_db.review("Heisenbug", "bug.n.01", "accept", **texts)
    oewn_db.review("nerdy", "smart.s.01", "accept", definition="clever and odd")
    script = yaml.safe_load(oewn_db.export_ewe(tmp_path / "add.yaml").path.read_text())
    noun = {"definition": 'no: "a" #1', "lexfile": "noun.Tops", "pos": "n"}
    adjective = {"definition": "clever and odd", "lexfile": "adj.all", "pos": "s"}
    assert script == [
        {"add_synset": noun | {"lemmas": ["Heisenbug", "Unix"]}},
        {"add_relation": {"source": "last", "relation": "hypernym", "target": "00000001-n"}},
        {"add_example": {"synset": "last", "example": "It hid."}},
        {"add_synset": adjective | {"lemmas": []}},
        {"add_relation": {"source": "last", "relation": "similar", "target": "00000003-s"}},
        {"add_entry": {"synset": "last", "lemma": "nerdy", "pos": "a"}},
    ]


def test_ewe_gets_homographs_keys_and_no_synset_of_namenet(empty_db, princeton, tmp_path, caplog):
    def entry(lemma, key, synset):
        return f"""<LexicalEntry id="oewn-{lemma}-{key}">
          <Lemma writtenForm="{lemma}" partOfSpeech="n"/>
          <Sense id="oewn-{lemma}-{synset}" synset="oewn-{synset:08}-n"/></LexicalEntry>"""

    def synset(id, field, kind=None):
        above = f'<SynsetRelation relType="{kind}" target="oewn-08008892-n"/>' if kind else ""
        return f"""<Synset id="oewn-{id:08}-n" ili="in" partOfSpeech="n" lexfile="noun.{field}">
          <Definition>a thing</Definition>{above}</Synset>"""

    parts = [
        *(entry("bow", "n-1", 21), synset(21, "artifact")),
        *(entry("bow", "n-2", 22), synset(22, "act")),
        *(entry("curtsy", "n", 23), synset(23, "act")),
        *(entry("taxon", "n", 8008892), synset(8008892, "group")),
        *(entry("genus", "n", 24), synset(24, "group", "hypernym")),
        *(entry("Canis", "n", 25), synset(25, "animal", "hypernym")),
        *(entry("Paris", "n", 26), synset(26, "location", "instance_hypernym")),
    ]
    (tmp_path / "plus.xml").write_text(OEWN.replace("</Lexicon>", "".join(parts) + "</Lexicon>"))
    empty_db.load_wordnet(tmp_path / "plus.xml")
    empty_db.review("bow", "curtsy.n.01", "accept")
    for name in ("genus.n.01", "canis.n.01", "paris.n.01"):
        empty_db.review("bug", name, "accept")

    written = empty_db.export_ewe(tmp_path / "add.yaml")
    assert yaml.safe_load(written.path.read_text()) == [
        {"add_entry": {"synset": "00000023-n", "lemma": "bow", "pos": "n-2"}},
        {"add_entry": {"synset": "00000024-n", "lemma": "bug", "pos": "n"}},
    ]
    assert (written.count, written.path.read_text().count("# - add_entry:")) == (2, 2)
    assert "proper names (2)" in caplog.text


def test_an_empty_script_is_still_a_list(oewn_db, tmp_path):
    assert yaml.safe_load(oewn_db.export_ewe(tmp_path / "add.yaml").path.read_text()) == []


def test_ewe_on_another_wordnet_says_how_to_move(db, cli, tmp_path):
    assert "kb review import verdicts.tsv" in cli("export", "ewe", tmp_path / "add.yaml").stderr
    assert list(tmp_path.iterdir()) == []

"""A bundle gives the knowledge base's answers with no Java, home or network."""

import json
import multiprocessing
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

import kb
from kb.web.app import application
from kb.web.guard import Access

TEXTS = ["The police charged him with theft.", "A bright child fixed the bug quickly."]
QUESTIONS = [
    lambda db: db.disambiguate(TEXTS),
    lambda db: db.substitute("The programmer fixed a *bug*", top=50),
    lambda db: db.substitute("a *bright* child", ranker="addcos", inventory="default"),
    lambda db: db.variants(TEXTS, n=3, min_score=0.1),
    lambda db: db.synonyms(["bug", "teeth"], min_weight=0.1),
    lambda db: [db.similarity("bug", "fly", measure=name) for name in ("wup", "lin", "sense")],
    lambda db: (db.show("bug"), db.show("superbug"), db.show("bug%1:26:00::"), db.completions("b")),
    lambda db: db.clusters("bug"),
    lambda db: db.blocks(),
]


@pytest.fixture(scope="module")
def made():
    return {}


@pytest.fixture
def bundle(request, made, tmp_path_factory, tmp_path, monkeypatch):
    """A bundle's folder, with the knowledge base's answers in `made`, and a home that is empty."""
    if not made:
        db = request.getfixturevalue("db")
        (thesaurus := tmp_path / "thesaurus.txt").write_text("bug,glitch,flaw\nflaw,bug,fault\n")
        db.load_thesaurus(thesaurus)
        db.predict("bug", workers=1)
        db.cluster("bug", workers=1)
        db.review("superbug", "microbe.n.01", "accept", new=True)
        db.review("flaw", "bug.n.02", "reject")
        db.block("bug", "wiretap")
        written = db.export_bundle(tmp_path_factory.mktemp("bundle"))
        made.update(written=written, answers=[ask(db) for ask in QUESTIONS])
    monkeypatch.setenv("KB_HOME", str(tmp_path / "no home"))
    yield made["written"].path
    assert not (tmp_path / "no home").exists()


def test_it_gives_the_same_answers_from_its_own_tables(bundle, made):
    before = {file: file.stat().st_mtime_ns for file in bundle.rglob("*")}
    with kb.open(bundle=bundle) as db:
        assert [ask(db) for ask in QUESTIONS] == made["answers"]
        assert db.store.opened.keys() <= {file.stem for file in bundle.glob("tables/*")}
    assert {file: file.stat().st_mtime_ns for file in bundle.rglob("*")} == before


def layout(outline):
    """A table's outline, less its sizes and values."""
    match outline:
        case {"array": [dtype, shape, _]}:
            return f"{dtype} × {len(shape)}"
        case {"parts": parts}:
            return {name: layout(part) for name, part in parts.items()}
        case {"value": value}:
            return type(value).__name__
    return "matrix"


def test_the_tables_are_those_of_format_1(bundle):
    """Users store bundles. A change here needs a new format version, and a way to open this one."""
    found = {}
    for file in sorted(bundle.glob("tables/*")):
        with file.open("rb") as table:
            found[file.stem] = layout(json.loads(table.read(int.from_bytes(table.read(16)[8:]))))
    assert found == json.loads((Path(__file__).parent / "format-1.json").read_bytes())


def test_the_command_and_the_routes_run_from_it(bundle, made, cli, monkeypatch):
    monkeypatch.setenv("KB_BUNDLE", str(bundle))
    fingerprint = made["written"].fingerprint
    assert fingerprint in cli("status").stdout
    assert "superbug" in cli("show", "microbe").stdout
    app = application(kb.open(), Access("token", read_only=True))
    client = TestClient(app, "http://localhost", headers={"Authorization": "Bearer token"})
    answer = client.post("/api/substitute", json={"text": "a *bright* child"})
    assert answer.json()["substitutes"] and answer.headers["X-KB-Fingerprint"] == fingerprint
    assert client.get("/api/status").json()["fingerprint"] == fingerprint
    assert [client.get(f"/api/{name}").status_code for name in ("health", "queue")] == [200, 409]


@pytest.mark.parametrize(
    "call",
    [
        lambda db: db.load(),
        lambda db: db.query("RETURN 1"),
        lambda db: db.review("flaw", "bug.n.02", "accept"),
        lambda db: db.explain("flaw", "bug.n.02"),
        lambda db: db.place("firefly", "a beetle that glows"),
        lambda db: db.find("a fault in a program"),
        lambda db: db.gaps(text="She took a selfie with the computer."),
        lambda db: db.disambiguate("a bug", sense_model="large"),
    ],
)
def test_other_calls_say_that_they_need_the_knowledge_base(bundle, call):
    with pytest.raises(kb.StateError, match="needs the knowledge base"):
        call(kb.open(bundle=bundle))


def test_a_damaged_or_newer_bundle_is_refused(bundle, tmp_path):
    copy = shutil.copytree(bundle, tmp_path / "copy")
    manifest = json.loads((copy / "bundle.json").read_text())

    def refusal():
        with pytest.raises(kb.InputError) as error:
            kb.open(bundle=copy).words("bug")
        return str(error.value)

    (copy / "vectors/default/keys.json").write_text("[]")
    assert "keys.json is missing or damaged" in refusal()
    (copy / "tables/Overlay.verdicts.table").unlink()
    assert "Overlay.verdicts.table is missing or damaged" in refusal()
    (copy / "bundle.json").write_text(json.dumps(manifest | {"files": {}}))
    assert "bundle.json is damaged" in refusal()
    (copy / "bundle.json").write_text(json.dumps({"format": 2}))
    assert "Upgrade kb" in refusal()
    (copy / "bundle.json").unlink()
    assert "is no bundle" in refusal()


def test_the_fingerprint_follows_the_content_and_no_other_file_is_replaced(db, tmp_path):
    first = db.export_bundle(tmp_path / "it")
    db.query("MATCH (k:KnowledgeBase) SET k.note = 'by hand'", write=True)
    assert db.export_bundle(tmp_path / "it").fingerprint == first.fingerprint
    db.review("flaw", "bug.n.02", "reject")
    in_use = kb.open(bundle=tmp_path / "it")
    assert in_use.completions("bug")
    (tmp_path / "it" / "bundle.json").write_text("damaged")
    (tmp_path / "link").symlink_to(tmp_path / "it")
    assert db.export_bundle(tmp_path / "link").fingerprint != first.fingerprint
    assert (tmp_path / "link").is_symlink()
    with pytest.raises(kb.StateError, match="replaced while it was in use"):
        in_use.disambiguate("a bug")
    (tmp_path / "it" / "notes.txt").write_text("mine")
    with pytest.raises(kb.InputError, match="other files"):
        db.export_bundle(tmp_path / "it")
    assert (tmp_path / "it" / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_process_pool_shares_it(bundle, start):
    db = kb.open(bundle=bundle)
    expected = [db.augment(text, min_score=0.1) for text in TEXTS]
    with ProcessPoolExecutor(2, multiprocessing.get_context(start)) as pool:
        found = [pool.submit(db.augment, text, min_score=0.1) for text in TEXTS]
        assert [future.result() for future in found] == expected


def test_spacy_reads_it(bundle):
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("kb_senses", config={"bundle": str(bundle)})
    assert nlp(TEXTS[0])._.senses == kb.open(bundle=bundle).disambiguate(TEXTS[0]).words != []


def test_dask_shares_it(bundle):
    distributed, db = pytest.importorskip("distributed"), kb.open(bundle=bundle)
    with distributed.Client(n_workers=1, threads_per_worker=2, dashboard_address=None) as client:
        assert client.gather(client.map(db.disambiguate, TEXTS)) == db.disambiguate(TEXTS)

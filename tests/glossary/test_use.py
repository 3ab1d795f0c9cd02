"""A new sense serves every job as soon as it is loaded."""

import pytest
from fastapi.testclient import TestClient

import kb
from kb.web.app import application
from kb.web.guard import Access

TEXT = "Two heisenbugs crashed the computer."


def test_look_ups_and_senses(taught, cli):
    db = taught
    animal, device = db.words("mouse")[0].senses
    assert (animal.source, device.source, device.place.name) == (None, "team", "device.n.01")
    assert db.show(device.id).definition == device.definition
    assert [new.word for new in db.synset("device.n.01").new_senses] == ["mouse", "trackball"]
    assert "a kind of    device.n.01 1.00\n     source       team" in cli("show", "mouse").stdout
    assert db.completions("heis") == ["heisenbug"]

    found = db.disambiguate(TEXT).words
    new, known = found[0], found[-1]
    assert (new.lemma, new.in_wordnet, new.source, new.key) == ("heisenbug", False, "team", None)
    assert (new.hypernym, new.nltk_id()) == (db.synset("bug.n.02").id, "bug.n.02")
    assert db.synset(new.synset).definition == new.definition
    assert (known.lemma, known.in_wordnet, known.hypernym) == ("computer", True, None)

    assert db.synonyms("heisenbugs") == ["phantom", "ghost bug"]  # and not its hypernym's members
    assert db.synonyms("heisenbug", context="A *heisenbug* hit us.") == ["phantom", "ghost bug"]
    assert db.synonyms("mouse", sense="device.n.01") == []

    assert len(db.words("mouse", wordnet_only=True)[0].senses) == 1
    assert db.synonyms("mouse", wordnet_only=True) == []
    assert "heisenbug" not in cli("disambiguate", TEXT, "--wordnet-only").stdout
    with pytest.raises(kb.NotFound):
        db.show("heisenbug", wordnet_only=True)

    app = application(db, Access("token", read_only=True))
    client = TestClient(app, "http://localhost", headers={"Authorization": "Bearer token"})
    for wordnet_only, lemma in (False, "heisenbug"), (True, "computer"):
        answer = client.post("/api/disambiguate", json={"text": TEXT, "wordnet_only": wordnet_only})
        assert answer.json()["words"][0]["lemma"] == lemma
        answer = client.get("/api/synonyms", params={"word": "mouse", "wordnet_only": wordnet_only})
        assert bool(answer.json()) != wordnet_only


def test_the_glossary_that_ships_is_called_model_written(db, terms, cli, monkeypatch):
    monkeypatch.setattr(kb.api.glossaries, "MODERN_FILE", terms)
    for command in (
        ["load", "glossary"],
        ["status"],
        ["show", "heisenbug"],
        ["show", "device.n.01"],
        ["disambiguate", TEXT],
    ):
        assert "model-written" in cli(*command).stdout, command
    assert db.disambiguate(TEXT).words[0].model_written


def test_substitutes_and_variants(taught, tmp_path):
    db, marked = taught, "Two *heisenbugs* crashed the computer."
    found = db.substitute(marked)
    assert (found.source, found.sense) == ("team", db.words("heisenbug")[0].senses[0].id)
    assert {one.form for one in found.substitutes[:2]} == {"phantoms", "ghost bugs"}
    assert {one.lemma: one.origin for one in found.substitutes}["glitch"] == ["glossary"]
    assert not db.substitute(marked, wordnet_only=True).substitutes

    def replacements(text, **options):
        variants = db.variants(text, n=9, rate=1, min_score=0.1, **options).variants
        return {
            (edit.new, edit.source) for one in variants for edit in one.edits if "bug" in edit.old
        }

    assert replacements(TEXT) == {("phantoms", "team"), ("ghost bugs", "team")}
    assert replacements(TEXT, wordnet_only=True) == set()

    with kb.open(bundle=db.export_bundle(tmp_path / "bundle").path) as bundled:
        assert bundled.substitute(marked) == found

    # The members of its place stand for it only once a reviewer accepts it as a synonym.
    assert replacements("She was ill with a superbug.") == set()
    db.query(
        "MATCH (:Word {id: 'superbug.n'})-[:HAS_SENSE]->(n), (s:Synset {name: 'microbe.n.01'}) "
        "CREATE (n)-[:REVIEWED {verdict: 'accept', relation: 'synonym', by: 'ann', at: '1'}]->(s)",
        write=True,
    )
    assert ("germ", "team") in replacements("She was ill with a superbug.")
    assert "superbug" in db.synonyms("germ")
    assert "superbug" in [
        one.lemma for one in db.substitute("She was ill with a *germ*.", top=99).substitutes
    ]


def test_search_rules(taught, tmp_path):
    def rules(**options):
        taught.export_rules(path := tmp_path / "rules.tsv", **options)
        rows = (line.split("\t") for line in path.read_text("utf-8-sig").splitlines())
        return {(query, term, name) for query, term, _, _, name, *_ in rows}

    found = rules()
    assert ("phantom", "heisenbug", "team") in found
    assert {term for query, term, _ in found if query == "heisenbug"} == {"phantom", "ghost bug"}
    assert "heisenbug" not in str(rules(wordnet_only=True))

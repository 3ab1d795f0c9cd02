"""Loading a glossary."""

import gzip
import json
from collections import Counter

import pytest

import kb
from kb.loading import glossary
from kb_analytics.placement import Placer
from kb_loaders.glossary import MODERN_FILE, read_glossary
from kb_loaders.wiktextract import read_wiktextract
from tests.backup.graphs import snapshot

HEADER = "word,definition,pos,hypernym\n"


def places(db):
    names = db.snapshot.synset_names
    return {s.word: (names[s.synset], s.relation, s.weight) for s in db.overlay.new_senses}


def test_entries_are_recognised_or_placed_and_the_source_can_be_removed(db, terms, cli, tmp_path):
    before, edits = snapshot(db), db.state.edits
    assert cli("load", "glossary", terms).stdout == "team: loaded 5 new senses, 1 known senses\n"
    assert db.state.edits == edits and not any(db.settings.placing.iterdir())
    found = places(db)
    assert found["heisenbug.n"] == ("bug.n.02", "kind", 1)  # of the word's four senses
    assert found["mouse.n"] == found["trackball.n"] == ("device.n.01", "kind", 1)
    assert found["superbug.n"][0] == "microbe.n.01"
    (row,) = db.query("MATCH (n:NewSense {hypernym: 'mouse'}) RETURN n.parent AS id")
    assert db.synset(row["id"]).members == ["mouse", "pointing device"]
    assert db.load_glossary(terms).outcome == "unchanged"
    assert "5 new senses" in cli("status").stdout

    loaded = snapshot(db)
    db.backup(tmp_path / "backup.zip")
    db.remove_source("team")
    assert snapshot(db) == before
    db.restore(tmp_path / "backup.zip", overwrite=True)
    assert snapshot(db) == loaded and places(db) == found


def test_an_interrupted_load_keeps_the_earlier_version_and_goes_on(taught, terms, monkeypatch):
    earlier, asked, place = places(taught), [], Placer.places
    rows = [f"zorp{n},a tool for cutting {n} boards,n,\n" for n in range(5)]
    terms.write_text(HEADER + "".join(rows) + rows[0])

    def interrupted(self, entries, top):
        asked.append([entry.word for entry in entries])
        if len(asked) == 2:
            raise KeyboardInterrupt
        return place(self, entries, top)

    monkeypatch.setattr(glossary, "SHARD", 2)
    monkeypatch.setattr(Placer, "places", interrupted)
    with pytest.raises(KeyboardInterrupt):
        taught.load_glossary(terms)
    assert places(taught) == earlier
    assert {s.name: s.status for s in taught.status().sources}["team"] == "interrupted"
    (checkpoint,) = (taught.settings.placing / "team").iterdir()
    checkpoint.write_text(checkpoint.read_text() + "[[[12, ")  # as a kill leaves it

    loaded = taught.load_glossary(terms)
    assert asked[2:] == [["zorp2", "zorp3"], ["zorp4", "zorp0"]]
    assert (loaded.outcome, loaded.skipped) == ("replaced", {"it repeats an earlier entry": 1})
    assert sorted(places(taught)) == [f"zorp{n}.n" for n in range(5)]
    assert taught.status().counts["new_senses"] == 5


def test_a_bad_entry_is_named_and_changes_nothing(db, terms):
    before = db.state
    for rows, problem in {
        "zorp,,n,": "line 2: the definition of 'zorp' is empty",
        f"zorp,{'long ' * 500},n,": "line 2: the definition of 'zorp' has 2,499 characters",
        ",a thing,n,": "line 2: the word is missing",
        "zorp,a thing,gerundive,": "line 2: 'gerundive' is no part of speech",
        "zorp,a thing,n,blarg": "line 2: the hypernym 'blarg' of 'zorp' does not exist",
        "zorp,a thing,n,bug.n.99": "line 2: the hypernym 'bug.n.99' of 'zorp' does not exist",
        "zorp,to do,v,device.n.01": "line 2: 'zorp' has the part of speech verb",
        "zorp,to do,v,zap\nzap,a thing,,device": "line 2: 'zorp' has the part of speech verb",
        "zorp,a thing,n,zorp": "line 2: the hypernyms form a cycle: zorp > zorp",
        "z,a thing,,a1\na1,one,,b1\nb1,two,,A1": "line 3: the hypernyms form a cycle: a1 > b1 > a1",
        "": "has no entry",
    }.items():
        terms.write_text(HEADER + rows)
        with pytest.raises(kb.InputError, match=problem):
            db.load_glossary(terms)
    with pytest.raises(kb.InputError, match="names the glossary that ships"):
        db.load_glossary(terms, name="modern")
    assert db.state == before


def entry(word, pos, *senses, **more):
    return json.dumps({"word": word, "pos": pos, "lang_code": "en", "senses": senses} | more)


def test_wiktionary_is_read_as_wiktextract_writes_it(db, tmp_path):
    examples = [{"text": "Olde noobs.", "type": "quotation"}, {"text": "Hi!", "type": "example"}]
    synonyms = [{"word": "newbie"}, {"word": "n00b", "tags": ["slang"]}]
    noob = {"glosses": ["A person new to a game."], "tags": ["derogatory"], "examples": examples}
    lines = [
        entry("noob", "noun", noob, synonyms=synonyms),
        entry("yeet", "verb", {"glosses": ["To move a thing:", "by throwing it hard."]}),
        entry("noobs", "noun", {"glosses": ["plural of noob"], "form_of": [{"word": "noob"}]}),
        entry("Oslo", "name", {"glosses": ["A city."]}),
        entry("Hund", "noun", {"glosses": ["dog"]}, lang_code="de"),
        json.dumps({"title": "a redirect", "redirect": "noob", "pos": "hard-redirect"}),
    ]
    (path := tmp_path / "wiktionary.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    loaded = db.load_glossary(path)
    assert (loaded.name, loaded.counts["new_senses"]) == ("wiktionary", 2)
    assert list(loaded.skipped.values()) == [1, 1, 1]
    (sense,) = db.words("noob")[0].senses
    assert (sense.members, sense.examples) == (["noob", "newbie"], ["Hi!", "Olde noobs."])
    assert sense.offensive
    assert db.words("yeeted")[0].senses[0].definition == "To move a thing: by throwing it hard."

    path.write_text(lines[0] + "\n" + lines[1][:-5])
    with pytest.raises(kb.InputError, match="line 2: this is not an entry"):
        db.load_glossary(path)


def test_real_entries_of_wiktionary(shared_data):
    skipped = Counter()
    found = list(read_wiktextract(shared_data / "wiktextract/en-sample.jsonl", skipped))
    assert (len(found), skipped) == (26, {"it is a form or spelling of another word": 3})
    assert ("falcon", "v", "To hunt with a falcon or falcons.") in [term[1:4] for term in found]


def test_the_glossary_that_ships_is_sorted_and_has_no_repeats():
    found = list(read_glossary(MODERN_FILE))
    keys = [(term.word.lower(), term.pos, term.definition) for term in found]
    assert keys == sorted(set(keys)) and len(keys) > 4_000
    assert all(term.pos and len(term.examples) == 2 for term in found)

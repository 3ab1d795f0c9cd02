import csv
import errno
import json
import re
from collections import defaultdict

import pytest
import wn
import wn.validate

import kb
from tests.conftest import wipe
from tests.lexicon.wordnet import read_synsets, write_wndb
from tests.workbench.conftest import HIDING

AWKWARD = "=a<b> & \"c\", 'd' => \\e"


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], ["pathogen"]),
        (["--min-weight", "0.5"], ["critter", "malfunction", "pathogen", "savvy"]),
        (["--min-weight", "0.9"], ["malfunction", "pathogen"]),
        (["--min-weight", "0.5", "--accepted-only"], ["pathogen"]),
        (["--min-weight", "0.5", "--model", "paper"], ["malfunction", "pathogen"]),
    ],
)
def test_what_is_exported(reviewed, cli, tmp_path, options, words):
    cli("export", "tsv", tmp_path / "out.tsv", *options)
    assert [row["word"] for row in table(tmp_path / "out.tsv")] == words


def test_a_row_has_a_sense_key_and_the_version(reviewed, tmp_path):
    reviewed.review(AWKWARD, "bug.n.02", "accept", new=True)
    awkward, pathogen = table(reviewed.export_tsv(tmp_path / "out.tsv").path)
    assert (awkward["word"], awkward["weight"]) == (f"'{AWKWARD}", "")
    assert pathogen == {
        "word": "pathogen",
        "pos": "n",
        "synset": reviewed.synset("microbe.n.01").id,
        "name": "microbe.n.01",
        "key": "microbe%1:05:00::",
        "wordnet": "0.1",
        "status": "accepted",
        "weight": "0.8",
        "in_wordnet": "false",
        "definition": "a tiny organism that causes disease",
        "note": "as in medicine",
        "source_id": reviewed.synset("microbe.n.01").id,
        "offensive": "false",
        "relation": "synonym",
    } | dict.fromkeys(("hypernym", "hypernym_key", "examples", "source"), "")


@pytest.mark.parametrize("kind", ["tsv", "lmf", "solr", "elasticsearch"])
def test_nothing_unreviewed_is_written_unasked(proposed, cli, tmp_path, kind):
    def export(*options):
        base = ["--base", "own:1"] if kind == "lmf" else []
        notices = cli("export", kind, tmp_path / "out", *base, *options).stderr
        return (tmp_path / "out").read_text(), notices

    text, notices = export()
    assert "critter" not in text
    assert "`kb review`, or give --min-weight" in notices
    assert "Lower --min-weight" in export("--min-weight", 1)[1]

    proposed.review("pathogen", "microbe.n.01", "accept")
    text, notices = export()
    assert ("pathogen" in text, "critter" in text, "kb review" in notices) == (True, False, False)
    assert "1 accepted, 0 not reviewed" in notices
    text, notices = export("--min-weight", 0.5)
    assert "critter" in text
    assert "1 accepted, 4 not reviewed" in notices


def test_an_unknown_option_is_refused(db, tmp_path):
    with pytest.raises(kb.InputError, match=r"It takes path, .*min_weight, accepted_only, model"):
        db.export_solr(tmp_path / "out", base="own:1")


SLURS = """
MATCH (person:Synset {name: 'person.n.01'}), (kid:Word {id: 'kid.n'})-[:IN_SYNSET]->(child)
CREATE (label:Synset {id: '1-n', lemmas: ['ethnic slur'], definition: 'a slur'}),
       (rude:Synset {id: '2-n', name: 'blorp.n.01', pos: 'n', lemmas: ['blorp', 'fly'],
                     definition: 'a foreigner', lexname: 'noun.person'}),
       (rude)-[:DOMAIN_USAGE]->(label), (rude)-[:HYPERNYM {instance: false}]->(person),
       (blorp:Word {id: 'blorp.n', name: 'blorp', pos: 'n', in_wordnet: true}),
       (blorp)-[:IN_SYNSET {rank: 1, count: 0, forms: ['blorp'], key: 'blorp%1:18:00::'}]->(rude),
       (listed:Word {id: 'kike.n', name: 'kike', pos: 'n', in_wordnet: false})
WITH * MATCH (fly:Word {id: 'fly.n'}), (beetle:Synset {name: 'beetle.n.01'})
CREATE (fly)-[:IN_SYNSET {rank: 2, count: 0, forms: ['fly'], key: 'fly%1:18:00::'}]->(rude)
WITH * UNWIND [[listed, person], [listed, rude], [blorp, child], [fly, person], [fly, beetle]] AS p
WITH p[0] AS word, p[1] AS synset
CREATE (word)-[:ATTACHED_TO {model: 'default', weight: 0.9}]->(synset)
"""
MARK = "MATCH ()-[sense:IN_SYNSET]->(:Synset {id: '2-n'}) SET sense.offensive = true"


@pytest.mark.parametrize("is_marked", [True, False])
def test_slurs_are_withheld_or_marked(db, tmp_path, is_marked):
    def rows():
        found = table(db.export_tsv(tmp_path / "out.tsv", min_weight=0).path)
        return {(row["word"], row["name"]): row["offensive"] for row in found}

    db.query(SLURS, write=True)
    if is_marked:
        db.query(MARK, write=True)
    assert rows() == {("kike", "blorp.n.01"): "true", ("fly", "beetle.n.01"): "false"}
    db.review("blorp", "flu.n.01", "accept")
    assert rows()["blorp", "flu.n.01"] == "true"

    assert 'note="offensive"' in db.export_lmf(tmp_path / "a", base="omw-test:7").path.read_text()

    polite = db.export_solr(tmp_path / "a", min_weight=0).path.read_text()
    assert not re.search("blorp|kike|# offensive", polite)
    lines = db.export_solr(tmp_path / "a", min_weight=0, offensive=True).path.read_text()
    marked = re.findall("# offensive\n(.+)", lines)
    assert marked == re.findall(".*(?:blorp|kike).*", lines)
    assert "flu => flu, blorp, influenza" in marked
    assert "person => person, individual\n" in lines
    body = db.export_elasticsearch(tmp_path / "a", min_weight=0, offensive=True).path.read_text()
    assert [rule["synonyms"] for rule in json.loads(body)["synonyms_set"] if "id" in rule] == marked


def test_a_reviewers_capitals_survive_a_sheet_and_the_exports(proposed, tmp_path, add_to_wn):
    (sheet := tmp_path / "sheet.csv").write_text(
        "word,synset,verdict\nCDS,flu.n.01,y\nFlaw,flu.n.01,y\nflaw,bug.n.02,y\n"
    )
    proposed.import_reviews(sheet, new=True)
    moved = proposed.export_reviews(tmp_path / "verdicts.tsv").path
    proposed.undo_review("cds", "flu.n.01")
    assert proposed.import_reviews(moved).recorded == 1

    written = proposed.export_tsv(tmp_path / "out.tsv", min_weight=0.5)
    assert (written.count, written.accepted, written.proposed) == (8, 3, 5)
    rows = {row["word"]: row for row in table(written.path)}
    assert {"CDS", "Flaw", "flaw"} < set(rows)
    assert rows["savvy"]["source_id"] == rows["savvy"]["synset"].replace("-a", "-s")
    add_to_wn(write_base(tmp_path, "omw-test", lambda lemma, pos: f"omw-test-{lemma}-{pos}"))
    add_to_wn(proposed.export_lmf(tmp_path / "kb.xml", base="omw-test:7").path)
    (flu,) = wn.Wordnet("omw-test:7 kb").synsets("flu")
    assert set(flu.lemmas()) == {"flu", "influenza", "CDS", "Flaw"}


def test_a_failed_export_leaves_the_earlier_file(proposed, tmp_path, monkeypatch):
    def fill_the_disk(term):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "synonyms.txt").write_text("earlier")
    monkeypatch.setattr("kb.export.solr._escaped", fill_the_disk)
    with pytest.raises(kb.Error, match="No space left"):
        proposed.export_solr(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "earlier")


def write_base(folder, lexicon, entry_id):
    """The test lexicon as WN-LMF, with synset ids as in the Open Multilingual Wordnet."""
    synsets = read_synsets()
    write_wndb(synsets, folder / "wndb")  # which works out the offsets
    ids = {label: f"{lexicon}-{s.offset:08}-{s.type}" for label, s in synsets.items()}
    senses = defaultdict(list)
    for label, synset in synsets.items():
        for number, lemma in enumerate(synset.lemmas):
            sense = f'<Sense id="{ids[label]}-{number}" synset="{ids[label]}"/>'
            senses[lemma.partition("(")[0], synset.pos].append(sense)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">',
        f'<LexicalResource><Lexicon id="{lexicon}" version="7" label="Test" language="en"',
        'email="" license="none">',
        *(
            f'<LexicalEntry id="{entry_id(lemma, pos)}"><Lemma partOfSpeech="{pos}" '
            f'writtenForm="{lemma.replace("_", " ")}"/>{"".join(own)}</LexicalEntry>'
            for (lemma, pos), own in senses.items()
        ),
        *(
            f'<Synset id="{ids[label]}" ili="" partOfSpeech="{s.type}"/>'
            for label, s in synsets.items()
        ),
        "</Lexicon></LexicalResource>",
    ]
    (folder / "base.xml").write_text("\n".join(lines), encoding="utf-8")
    return folder / "base.xml"


@pytest.fixture
def add_to_wn(tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path / "wn")
    return lambda path: wn.add(path, progress_handler=None)


def test_wn_answers_from_an_extension_of_princetons_ids(reviewed, tmp_path, add_to_wn):
    for word in (AWKWARD, "flaw", "e-mail", "united states"):
        reviewed.review(word, "bug.n.02", "accept", new=True)
    add_to_wn(write_base(tmp_path, "omw-test", lambda lemma, pos: f"omw-test-{lemma}-{pos}"))
    add_to_wn(reviewed.export_lmf(tmp_path / "kb.xml", base="omw-test:7", min_weight=0.5).path)

    english = wn.Wordnet("omw-test:7 kb")
    assert set(english.synsets("glitch")[0].lemmas()) == {
        *("bug", "glitch", "error"),
        *(AWKWARD, "flaw", "e-mail", "United States", "malfunction"),
    }
    (flaw,) = english.words("flaw")
    assert len(flaw.senses()) == 2
    (savvy,) = english.senses("savvy")
    assert (savvy.synset().pos, savvy.confidence()) == ("s", 0.7)

    add_to_wn(reviewed.export_lmf(tmp_path / "kb.xml", base="omw-test:7").path)
    assert len(wn.lexicons(lexicon="kb:*")) == 2


def test_new_senses_are_exported_once_accepted(glossed, tmp_path):
    def rows(**options):
        found = table(glossed.export_tsv(tmp_path / "out.tsv", **options).path)
        return {row["word"]: row for row in found}

    assert rows() == {}
    assert rows(min_weight=0.75, below="device.n.01")["mouse"]["status"] == "proposed"
    sense = glossed.review("heisenbug", "bug.n.02", "accept", by="ana").sense
    glossed.review("gizmo", "device.n.01", "accept", by="ben")
    glossed.review("mouse", "device.n.01", "reject")
    new, synonym, place = rows()["Heisenbug"], rows()["gizmo"], glossed.synset("bug.n.02")
    assert (new["synset"], new["key"], new["definition"]) == (sense.id, "", HIDING)
    assert (new["relation"], new["hypernym"], new["hypernym_key"]) == (
        "kind",
        place.id,
        "bug%1:26:00::",
    )
    assert new["examples"] == "The heisenbug is back. | It was a <heisenbug> & more."
    assert new["source"] == "modern (model-written)"
    assert (synonym["name"], synonym["relation"], synonym["hypernym"]) == (
        "device.n.01",
        "synonym",
        "",
    )
    assert {row["synset"] for row in rows(by="ana").values()} == {sense.id}
    assert set(rows(min_weight=0.6, pos="a")) == {"glitzy", "savvy"}
    assert set(rows()) == {"Heisenbug", "ghost bug", "gizmo"}


def test_wn_validates_and_walks_new_synsets(glossed, tmp_path, add_to_wn):
    for proposal in glossed.review_queue(limit=4):
        glossed.review(proposal.word, proposal.synset, "accept")
    glossed.review("gizmo", "device.n.01", "accept", relation="synonym")  # so it comes twice
    glossed.review(AWKWARD, "flaw.n.01", "accept", definition=HIDING, synonyms=["ghost bug"])
    glossed.review("toddler", "person.n.01", "accept", definition=AWKWARD)
    base = write_base(tmp_path, "omw-test", lambda lemma, pos: f"omw-test-{lemma}-{pos}")
    extension = glossed.export_lmf(tmp_path / "kb.xml", base="omw-test:7").path
    for path in (base, extension):
        add_to_wn(path)

    english = wn.Wordnet("omw-test:7 kb")
    (new,) = english.synsets("Heisenbug")
    assert (set(new.lemmas()), new.definition()) == ({"Heisenbug", "ghost bug", AWKWARD}, HIDING)
    assert {one.lemmas()[0] for one in new.hypernyms()} == {"bug", "flaw"}
    assert english.synsets("glitch")[0].hyponyms() == [new]
    (toddler,) = english.synsets("toddler")
    assert (toddler.definition(), toddler.lexfile()) == (AWKWARD, "noun.person")
    (mouse,) = english.words("mouse")
    assert [sense.synset().hypernyms() for sense in mouse.senses()].count(
        english.synsets("gizmo")
    ) == 1
    (glitzy,) = english.synsets("glitzy")  # beside the satellite that it was placed at
    assert (glitzy.pos, glitzy.get_related("similar")[0].lemmas()) == ("s", ["bright", "light"])

    # wn checks no extension by itself, so it gets the two as one lexicon.
    (whole,), (added,) = (wn.lmf.load(path, None)["lexicons"] for path in (base, extension))
    for kind, part in (("entries", "senses"), ("synsets", "relations")):
        known = {item["id"]: item for item in whole[kind]}
        for item in added[kind]:
            if item.get("external"):
                known[item["id"]].setdefault(part, []).extend(item.get(part, []))
            else:
                whole[kind].append(item)
    report = wn.validate.validate(whole, progress_handler=None)
    assert len(report) > 10
    assert {code: check["items"] for code, check in report.items() if check["items"]} == {}


def test_the_entry_of_a_satellite_is_not_guessed(proposed, tmp_path, add_to_wn):
    def entry_id(lemma, pos):
        return f"omw-test-{lemma}-{'s' if lemma == 'smart' else pos}"

    proposed.review("smart", "intelligent.a.01", "accept")
    add_to_wn(write_base(tmp_path, "omw-test", entry_id))
    add_to_wn(proposed.export_lmf(tmp_path / "kb.xml", base="omw-test:7").path)
    assert "smart" in wn.Wordnet("omw-test:7 kb").synsets("intelligent")[0].lemmas()


def test_an_extension_of_a_wordnet_from_lmf_has_its_ids(db, tmp_path, add_to_wn):
    base = write_base(tmp_path, "own", lambda lemma, pos: f"{pos}{lemma.encode().hex()}")
    wipe(db)
    db.load_wordnet(base)
    db.review("e-mail", "glitch.n.01", "accept")
    add_to_wn(base)
    add_to_wn(db.export_lmf(tmp_path / "kb.xml").path)
    (email,) = wn.Wordnet("own:7 kb").words("e-mail")
    assert "glitch" in email.synsets()[1].lemmas() + email.synsets()[0].lemmas()


def test_an_unknown_base_is_not_guessed(proposed, cli, tmp_path):
    assert "--base ID:VERSION" in cli("export", "lmf", tmp_path / "kb.xml").stderr
    assert "as ID:VERSION" in cli("export", "lmf", tmp_path / "kb.xml", "--base", "oewn").stderr
    assert list(tmp_path.iterdir()) == []


def test_the_default_data_extends_wns_copy_of_wordnet(default_db, tmp_path):
    extension = default_db.export_lmf(tmp_path / "kb.xml").path.read_text(encoding="utf-8")
    assert '<Extends id="omw-en" version="1.4"/>' in extension

"""Verdicts on new senses: in Python, the terminal and sheets, and through loads and moves."""

import csv

import pytest

import kb
from tests.conftest import wipe
from tests.lexicon.wordnet import NOTICE, read_synsets, write_wndb
from tests.workbench.conftest import HIDING, save_glossary

WRITTEN = "a fault that hides when it is looked for"


def said(db):
    return [
        (r.word, r.verdict, r.relation, r.name, r.sense and r.sense.definition)
        for r in db.reviews()
    ]


def standing(db, word):
    """What text jobs see, which the named query must agree with."""
    names, senses = db.snapshot.synset_names, db.overlay.new_senses
    found = [(s.relation, names[s.synset], s.definition) for s in senses if s.word == word]
    rows = db.query("new-senses", min_weight=0)
    assert found == [
        (r["relation"], r["synset"], r["definition"]) for r in rows if r["word"] == word
    ]
    return found


def test_new_senses_lead_the_queue_and_take_its_filters(glossed):
    def words(*targets, **filters):
        return [one.word for one in glossed.review_queue(targets, **filters) if one.sense]

    queue = glossed.review_queue(limit=5)
    assert [one.word for one in queue[:4]] == ["Heisenbug", "mouse", "glitzy", "gizmo"]
    assert (queue[4].sense, queue.total) == (None, 10)
    first = queue[0]
    assert (first.relation, first.name, first.weight) == ("kind", "bug.n.02", 0.9)
    assert (first.sense.source, [place.name for place in first.places]) == (
        "modern",
        ["bug.n.02", "flaw.n.01"],
    )
    assert words(adds="sense") == words("mice") == ["mouse"]
    assert words(new_only=True, pos="n", min_weight=0.6) == words("glitch") == ["Heisenbug"]
    assert words(below="device.n.01") == ["mouse", "gizmo"]
    assert words(model="paper") == words(adds="twin") == []


def test_the_word_and_synset_of_any_proposal_are_enough_to_judge_it(glossed):
    for proposal in glossed.review_queue():
        done = glossed.review(proposal.word, proposal.synset, "accept")
        assert (done.relation, done.sense) == (proposal.relation, proposal.sense)
    assert glossed.review_queue() == []
    for review in glossed.reviews():
        glossed.undo_review(review.word, review.synset)
    assert glossed.review_queue().total == 10


def test_a_synonym_verdict_is_on_the_word_and_not_on_its_new_sense(glossed):
    assert glossed.review("heisenbug", "bug.n.02", "accept", relation="synonym").sense is None
    assert glossed.review_queue()[0].word == "Heisenbug"


def test_the_latest_verdict_places_and_words_a_sense(glossed):
    first = glossed.review("heisenbug", "flaw.n.01", "accept", by="ana", relation="kind", seen=[])
    assert standing(glossed, "heisenbug.n") == [("kind", "flaw.n.01", HIDING)]
    moved = {"by": "ben", "sense": first.sense.id, "definition": WRITTEN}
    with pytest.raises(kb.StateError, match=r"ana has the verdict accept .+ flaw\.n\.01"):
        glossed.review("heisenbug", "typo.n.01", "accept", seen=[], **moved)
    glossed.review("heisenbug", "typo.n.01", "accept", seen=[first.at], **moved)
    assert standing(glossed, "heisenbug.n") == [("kind", "typo.n.01", WRITTEN)]
    assert [review.overruled_by for review in glossed.reviews()] == ["ben", None]
    assert [row["verdict"] for row in glossed.query("disagreements")] == ["moved", "accept"]

    glossed.review("heisenbug", "bug.n.02", "related", by="ben", sense=first.sense.id)
    assert standing(glossed, "heisenbug.n") == [("synonym", "flaw.n.01", HIDING)]
    glossed.review("heisenbug", "bug.n.02", "reject", by="ben")
    assert (standing(glossed, "heisenbug.n"), len(glossed.reviews())) == ([], 2)
    glossed.undo_review("heisenbug", "bug.n.02", by="ben")
    assert standing(glossed, "heisenbug.n") == [("kind", "flaw.n.01", HIDING)]


def test_a_sense_is_entered_by_hand_and_goes_with_its_verdict(proposed, cli):
    arguments = ("Mandelbug", "bug.n.02", "--by", "ana")
    done = cli("review", "accept", *arguments, "--definition", WRITTEN, "--example", "a mandelbug")
    assert f"Mandelbug ({WRITTEN}) as a kind of bug.n.02" in done.stdout
    assert standing(proposed, "mandelbug.n") == [("kind", "bug.n.02", WRITTEN)]
    assert proposed.reviews()[0].sense.source == "entered"
    assert "kind" in cli("review", "list").stdout
    cli("review", "undo", *arguments)
    assert proposed.query("MATCH (n) WHERE n:NewSense OR n.name = 'mandelbug' RETURN n") == []


@pytest.mark.parametrize(
    ("word", "options", "message"),
    [
        ("zorp", {"definition": " "}, "definition is empty"),
        ("zorp", {"definition": "a" * 100_000}, "has 100,000 characters"),
        ("zorp", {"definition": "a\ud800"}, "as text"),
        ("zorp", {"definition": "a slip", "relation": "similar"}, "Give synonym or kind"),
        ("glitch", {"definition": "a slip", "relation": "synonym"}, "needs no verdict"),
        ("defect", {"relation": "kind"}, "Give its definition"),
        ("heisenbug", {"sense": "new-0-n"}, "no new sense 'new-0-n'"),
    ],
)
def test_a_bad_verdict_records_nothing(glossed, word, options, message):
    with pytest.raises(kb.InputError, match=message):
        glossed.review(word, "bug.n.02", "accept", **options)
    assert glossed.reviews() == []


def test_the_walk_accepts_chooses_and_rewords(glossed, cli):
    keys = [
        f"d{WRITTEN}\n2a",  # Heisenbug
        "pnone.n.01\npmove.v.01\npcomputer.n.01\n\naua",  # mouse, after two bad synsets
        "r",  # glitzy
        "q",
    ]
    done = cli("review", "--by", "ana", input="".join(keys))
    assert "modern (model-written)" in done.stdout
    assert "move.v.01 is no noun" in done.stderr
    assert [row[:4] for row in said(glossed)] == [
        ("heisenbug", "accept", "synonym", "flaw.n.01"),
        ("mouse", "accept", "kind", "computer.n.01"),
        ("glitzy", "reject", None, "shiny.s.01"),
    ]
    assert standing(glossed, "heisenbug.n") == [("synonym", "flaw.n.01", WRITTEN)]


def test_a_sheet_accepts_moves_rewords_and_enters(glossed, tmp_path):
    path = glossed.export_queue(tmp_path / "queue.csv").path
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["word"]: row for row in csv.DictReader(file)}
    assert rows["Heisenbug"]["other_places"] == "flaw.n.01 (synonym)"
    rows["Heisenbug"] |= {"verdict": "yes", "new_definition": WRITTEN, "new_synonyms": ""}
    rows["mouse"] |= {"verdict": "yes", "synset": "computer.n.01", "keys": ""}
    rows["defect"] |= {"verdict": "yes"}
    own = {"verdict": "yes", "synset": "run.v.01", "relation": "Kind"}
    added = [
        own | {"word": "plog", "new_definition": "jog and pick up litter"},
        own | {"word": "zorp"},
    ]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows["mouse"]), delimiter=";")
        writer.writeheader()
        writer.writerows([*rows.values(), *added])

    done = glossed.import_reviews(path, by="ana")
    assert [(stray.word, "new_definition" in stray.reason) for stray in done.strays] == [
        ("zorp", True)
    ]
    assert said(glossed) == [
        ("defect", "accept", "synonym", "bug.n.02", None),
        ("heisenbug", "accept", "kind", "bug.n.02", WRITTEN),
        ("mouse", "accept", "kind", "computer.n.01", "a device that moves a pointer"),
        ("plog", "accept", "kind", "run.v.01", "jog and pick up litter"),
    ]
    sense = glossed.reviews(word="heisenbug")[0].sense
    assert (sense.synonyms, len(sense.examples)) == ([], 2)
    assert glossed.import_reviews(path, by="ana").unchanged == 4


def test_verdicts_outlive_their_glossary_a_backup_and_a_move(db, tmp_path, monkeypatch):
    save_glossary(db)
    db.review("heisenbug", "bug.n.02", "accept", by="ana", definition=WRITTEN, synonyms=[])
    db.review("glitzy", "shiny.s.01", "reject", by="ana")
    db.review("plog", "run.v.01", "accept", by="ben", definition="jog and pick up litter")
    before = db.reviews()

    save_glossary(db)
    db.remove_source("modern")
    db.backup(tmp_path / "backup.zip")
    db.restore(tmp_path / "backup.zip", overwrite=True)
    assert db.reviews() == before
    assert standing(db, "heisenbug.n") == [("kind", "bug.n.02", WRITTEN)]
    path = db.export_reviews(tmp_path / "verdicts.xlsx").path

    synsets = read_synsets()
    del synsets["beetle"]  # which moves every later offset
    monkeypatch.setattr("tests.lexicon.wordnet.NOTICE", NOTICE.replace("0.1", "0.2"))
    write_wndb(synsets, tmp_path / "next")
    wipe(db)
    db.load_wordnet(tmp_path / "next")
    assert db.import_reviews(path).recorded == 3
    moved = db.reviews()
    assert moved[0].synset != before[0].synset
    assert [(r.name, r.relation, r.sense, r.at) for r in moved] == [
        (r.name, r.relation, r.sense, r.at) for r in before
    ]
    save_glossary(db)  # which finds its senses decided
    assert [one.word for one in db.review_queue()] == ["mouse", "gizmo"]
    assert standing(db, "heisenbug.n") == [("kind", "bug.n.02", WRITTEN)]


def test_queries_and_pictures_show_the_place_that_stands(glossed):
    def drawn(name, **parameters):
        paths = (row["path"] for row in glossed.query(name, **parameters))
        return {
            (edge["type"], edge["relation"])
            for path in paths
            for edge in path
            if "relation" in edge
        }

    pictures = [("draw-word", {"word": "heisenbug"}), ("draw-hypernyms", {"word": "heisenbug"})]
    for name, parameters in (*pictures, ("draw-synset", {"synset": "bug.n.02"})):
        assert drawn(name, **parameters) == {("PLACED_AT", "kind")}
    glossed.review("heisenbug", "microphone.n.01", "accept", relation="kind")
    assert drawn("draw-synset", synset="bug.n.02") == set()
    assert drawn("draw-word", word="heisenbug", new_senses=0) == {("REVIEWED", "kind")}
    assert drawn("draw-synset", synset="microphone.n.01", new_senses=0) == {("REVIEWED", "kind")}
    below = glossed.query("new-senses-below", synset="device.n.01")
    assert [(row["distance"], row["word"]) for row in below] == [
        (0, "mouse"),
        (0, "gizmo"),
        (1, "heisenbug"),
    ]
    assert [row["stands"] for row in glossed.query("places", word="heisenbug")] == [
        True,
        False,
        False,
    ]

"""New senses in the graph, and the place that stands for each."""

import pytest

import kb
from kb.loading.new_senses import PlacedSense, save_senses


@pytest.fixture
def saved(db):
    """The id of a sense of a new word, which has two places."""
    places = [(at(db, "bug.n.02"), "kind", 0.6), (at(db, "flaw.n.01"), "synonym", 0.3)]
    sense = PlacedSense("heisenbug.n", "a bug that hides when studied", places, synonyms=["ghost"])
    return save_senses(db, [sense])[0]


def at(db, name):
    return db.snapshot.synset_names.find(name)


def review(db, id, synset, verdict, relation, when):
    db.query(
        "MATCH (n:NewSense {id: $id}), (s:Synset {name: $synset}) CREATE (n)-[:REVIEWED "
        "{verdict: $verdict, relation: $relation, by: 'ann', at: $at}]->(s)",
        {"id": id, "synset": synset, "verdict": verdict, "relation": relation, "at": when},
        write=True,
    )


def standing(db):
    names = db.snapshot.synset_names
    return [(names[s.synset], s.relation, s.weight, s.verdict) for s in db.overlay.new_senses]


def test_a_saved_sense_joins_the_overlay_and_leaves_the_snapshot_alone(db):
    before, edits = db.snapshot.digest, db.state.edits
    place = [(at(db, "flaw.n.01"), "kind", 0.5)]
    senses = [PlacedSense("zorp.n", "a slip", place), PlacedSense("bug.n", "a slip", place)]
    ids = save_senses(db, senses)
    assert save_senses(db, senses) == ids and db.state.edits == edits

    overlay, last = db.overlay, db.overlay.senses_of("bug.n")[-1]
    assert (last.synset, last.key) == (place[0][0], None)
    assert overlay.new_senses[last.new].id == ids[1] and overlay.new_senses.find(ids[1]) == last.new
    assert overlay.lemmatiser.lemmas("zorps", "n") == ["zorp"]
    assert overlay.wordnet_only().senses_of("bug.n") == db.snapshot.senses_of("bug.n")
    assert overlay.wordnet_only().lemmatiser.lemmas("zorps", "n") == []

    db.query("MATCH (k:KnowledgeBase) SET k.note = 'read it all again'", write=True)
    assert db.snapshot.digest == before
    edits = db.state.edits
    db.remove_source("saved")
    assert db.state.edits == edits and not db.overlay.new_senses
    assert not db.query("MATCH (w:Word {name: 'zorp'}) RETURN w")


def test_verdicts_decide_which_place_stands(db, saved):
    assert standing(db) == [("bug.n.02", "kind", 0.6, None)]
    review(db, saved, "bug.n.02", "reject", "kind", "2030")
    assert standing(db) == [("flaw.n.01", "synonym", 0.3, None)]
    review(db, saved, "microbe.n.01", "accept", "kind", "2031")
    assert standing(db) == [("microbe.n.01", "kind", 1, "accept")]
    db.remove_source("saved")
    assert standing(db) == [("microbe.n.01", "kind", 1, "accept")]
    review(db, saved, "flaw.n.01", "reject", None, "2032")
    assert standing(db) == [] and db.overlay.senses_of("heisenbug.n") == ()


def test_senses_are_not_saved_in_another_kind_of_source(db):
    with pytest.raises(kb.InputError, match="already the name"):
        save_senses(db, [], "wordnet")

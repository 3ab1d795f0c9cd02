import pickle
import sys

import pytest

import kb


@pytest.mark.parametrize(
    ("arguments", "synonyms"),
    [
        (("glitch",), ["bug", "error"]),
        (("Bugs", "verb"), ["annoy", "pester", "bother", "wiretap", "tap"]),
        (("bug", "n", 2), ["glitch", "error"]),
        (("bug", None, "germ.n.01"), ["microbe", "germ"]),
        (("america",), ["United States", "US", "U.S."]),
        (("bug", "n", 9), []),
        (("xyzzy",), []),
    ],
)
def test_synonyms(db, arguments, synonyms):
    assert db.synonyms(*arguments) == synonyms


def test_synonyms_of_many_words_keep_their_order(db):
    words = ["mice", "ran away", "", "glitch", "kids", "glitch"]
    assert db.synonyms(iter(words)) == [db.synonyms(word) for word in words]
    assert db.synonyms([]) == []


def test_synonyms_honour_reviews(reviewed):
    assert reviewed.synonyms("germ") == ["microbe", "bug", "pathogen"]
    assert reviewed.synonyms("pathogen") == ["microbe", "bug", "germ"]
    assert reviewed.synonyms("glitch", min_weight=0.5) == ["bug", "error", "malfunction"]
    assert reviewed.synonyms("defect") == ["flaw", "fault"]


def test_a_wrong_part_of_speech_or_sense_is_refused(db):
    with pytest.raises(kb.InputError, match="not a part of speech"):
        db.synonyms("bug", "gerund")
    with pytest.raises(kb.InputError, match="numbered from 1"):
        db.synonyms("bug", "n", 0)


def test_results_become_frames(proposed):
    assert proposed.query("proposals", word="bug").to_pandas()["weight"].max() == 0.95
    senses = proposed.words("bug.n")[0].senses.to_pandas()
    assert senses.set_index("rank")["name"][3] == "microbe.n.01"


def test_a_notebook_shows_text_as_text(proposed):
    proposed.review("<b>bold</b>", "bug.n.02", "accept", new=True)
    for result in (proposed.synset("bug.n.02"), proposed.words("bug"), proposed.reviews()):
        assert "&lt;b&gt;bold" in result._repr_html_()
        assert "<b>bold" not in result._repr_html_()


def test_py2neo_is_connected(db):
    graph = db.py2neo()
    word = graph.nodes.match("Word", id="snore.v").first()
    (sense,) = graph.match((word, None), "IN_SYNSET")
    assert sense.end_node["name"] == "snore.v.01"
    assert graph.evaluate("MATCH (w:Word {name: $name}) RETURN count(w)", name="bug") == 2
    graph.service.connector.close()


def test_an_empty_cell_has_no_synonyms(db):
    assert db.synonyms([float("nan"), "glitch", None]) == [[], ["bug", "error"], []]
    assert db.synonyms(float("nan")) == []


def test_a_handle_can_be_sent_to_another_process(db):
    with pickle.loads(pickle.dumps(db)) as copy:
        assert copy.synonyms("bug", "n", 2) == db.synonyms("bug", "n", 2) != []


def test_a_frame_without_pandas_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(kb.StateError, match="pandas extra"):
        kb.Table().to_pandas()

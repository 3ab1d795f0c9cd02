"""A look-up leads to WordNet's own spelling."""

import pytest

import kb


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("rúle", "rule.n"),
        ("electric-charge", "electric charge.n"),
        ("creepy crawly", "creepy-crawly.n"),
    ],
)
def test_accents_and_hyphens_do_not_matter(db, typed, word):
    assert db.words(typed)[0].id == word


def test_a_paraphrase_that_wordnet_spells_otherwise_is_still_found_by_its_id(db):
    db.query("CREATE (:Word {id: 'house-fly.n', name: 'house-fly', pos: 'n'})", write=True)
    assert db.words("house-fly")[0].id == "housefly.n"
    assert db.words("house-fly.n")[0].id == "house-fly.n"


def test_a_misprint_is_no_word_and_no_completion(db):
    db.query("MATCH (w:Word {name: 'regulaton'}) SET w.junk = 'misprint'", write=True)
    with pytest.raises(kb.NotFound, match="Did you mean regulation"):
        db.words("regulaton")
    assert db.words("regulaton", junk=True)[0].paraphrases
    assert db.completions("Regul") == ["regulation"]
    assert db.completions("ru", limit=3) == ["run", "rule", "rush"]


def test_a_rejection_shows_on_its_entry(db, cli):
    db.review("flaw", "bug.n.02", "reject", by="Ana", note="broader")
    assert db.synset("bug.n.02").rejected == [kb.Rejection("flaw", "reject", "Ana", "broader")]
    assert "rejected" in cli("show", "bug.n.02").stdout

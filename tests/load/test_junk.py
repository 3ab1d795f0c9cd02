"""Fragments, foreign words and misprints stay in the graph, and out of every answer."""

import pytest

JUNK = {"'heureux": "fragment", "-bright": "fragment", "brillante": "foreign", "brigth": "unknown"}


@pytest.fixture(autouse=True)
def noisy(db, tmp_path):
    path = tmp_path / "noisy"
    rows = (f"[JJ] ||| bright ||| {word} ||| p(e|f)=1.3 ||| 0-0\n" for word in [*JUNK, "luminous"])
    path.write_text("".join(rows), encoding="utf-8")
    db.load_ppdb(path)


def test_each_is_marked_with_its_kind(db):
    rows = db.query("MATCH (:Word {id: 'bright.a'})-[:PARAPHRASE]-(w) RETURN w.name, w.junk")
    assert {row["w.name"]: row["w.junk"] for row in rows if row["w.junk"]} == JUNK


@pytest.mark.parametrize("junk", [False, True])
def test_a_flag_shows_and_clusters_them(db, junk):
    db.cluster("bright.a", junk=junk)
    (word,) = db.show("bright.a", junk=junk)
    clustered = {name for cluster in db.clusters("bright.a") for name in cluster.words}
    for names in {paraphrase.word for paraphrase in word.paraphrases}, clustered:
        assert "luminous" in names
        assert names & JUNK.keys() == (JUNK.keys() if junk else set())


def test_none_is_a_substitute(db):
    offered = {one.lemma for one in db.substitute("a *bright* room", top=500).substitutes}
    assert "luminous" in offered
    assert offered.isdisjoint(JUNK)


def test_a_word_of_the_users_own_table_is_never_junk(db, tmp_path):
    def proposed():
        db.predict("bright.a", min_weight=0)
        return {proposal.word for proposal in db.proposals("bright.a")}

    assert "brillante" not in proposed()
    path = tmp_path / "terms.tsv"
    path.write_text("word\tparaphrase\tpos\nbright\tbrillante\ta\nbright\tpretty vivid\ta\n")
    db.load_ppdb(path)
    assert "brillante" in {paraphrase.word for paraphrase in db.show("bright.a")[0].paraphrases}
    assert proposed() & {"brillante", "brigth", "pretty vivid"} == {"brillante"}


def test_nor_is_a_word_that_a_glossary_defines(db):
    db.place("brillante", "showy and sparkling in style", pos="a", save=True)
    db.predict("bright.a", min_weight=0)
    db.cluster("bright.a")
    assert "brillante" in {paraphrase.word for paraphrase in db.show("bright.a")[0].paraphrases}
    assert "brillante" in {proposal.word for proposal in db.proposals("bright.a")}
    assert "brillante" in {name for cluster in db.clusters("bright.a") for name in cluster.words}

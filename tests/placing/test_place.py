"""A new sense finds its place, and a description its synset."""

import json

import numpy as np
import pytest

import kb
from kb_analytics.evaluation.places import measures
from kb_analytics.placement import Place
from kb_analytics.similarity.taxonomy import Taxonomy

FIREFLY = "a beetle that glows in the dark"


def test_a_definition_places_a_word_and_explain_agrees(db):
    found = db.place("firefly", FIREFLY)
    weights = [place.weight for place in found.places]
    assert (found.pos, found.listed) == ("n", None)
    assert len({place.synset for place in found.places}) == 5
    assert weights == sorted(weights, reverse=True)

    best = db.place("firefly", FIREFLY, pos="n").places[0]
    why = db.explain("firefly", best.name, definition=FIREFLY)
    assert (why.relation, why.weight) == (best.relation, best.weight)
    assert 'says "beetle"' in db.explain("firefly", "beetle.n.01", definition=FIREFLY).witnesses[0]


def test_predict_places_a_word_that_wordnet_lacks_by_its_paraphrases(db, cli):
    rows = json.loads(cli("predict", "pathogen", "--format", "json").stdout)
    assert [row["synset"] for row in rows] == [p.name for p in db.place("pathogen", pos="n").places]
    assert "microbe.n.01" in [row["synset"] for row in rows]
    assert {row["adds"] for row in rows} == {"word"}
    assert not db.status().computed


def test_a_description_finds_its_synset(db, cli):
    rows = json.loads(cli("find", "a mistake in print", "--top", 5, "--format", "json").stdout)
    (found,) = [row for row in rows if row["name"] == "typo.n.01"]
    assert found.pop("score") > 0
    assert found == kb.Table([db.synset("typo.n.01")]).to_dicts()[0]
    assert {synset.pos for synset in db.find("to go quickly", "verb")} == {"v"}


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["place", "firefly", "--definition", " "], "The definition is empty"),
        (["place", "firefly", "--definition", "word " * 500], "the limit is 2,000"),
        (["place", "firefly", "--definition", FIREFLY, "--pos", "det"], "Use n, v, a or r"),
        (["place", "firefly", "--definition", FIREFLY, "--top", "0"], "from 1 to 100"),
        (["place", "xyzzy"], "Nothing is known of 'xyzzy'"),
        (["place", "pathogen", "--save"], "saved with its definition"),
        (["find", "?"], "The description is empty"),
    ],
)
def test_bad_arguments_get_advice(db, cli, arguments, advice):
    result = cli(*arguments)
    assert result.exit_code == 1
    assert advice in result.stderr


def test_every_line_gets_an_answer_and_a_table_the_same(db, cli, tmp_path):
    lines = [json.dumps({"word": "firefly", "definition": FIREFLY}), "", '{"word": 1}', "pathogen"]
    result = cli("place", "--input", "-", "--format", "json", input="\n".join(lines))
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [answer["word"] for answer in answers] == ["firefly", None, None, "pathogen"]
    assert "line 3: Give the word as text" in answers[2]["error"]
    assert result.exit_code == 1

    (table := tmp_path / "terms.csv").write_text(f"Our terms\n\nMeaning;Term\n{FIREFLY};firefly\n")
    assert list(db.place_file(table)) == [db.place("firefly", FIREFLY)]


def test_a_saved_sense_serves_predict_and_explain(db):
    saved = db.place("firefly", FIREFLY, pos="n", save=True)
    (sense,) = db.overlay.new_senses
    assert (sense.id, sense.word, sense.definition) == (saved.saved, "firefly.n", FIREFLY)
    best = db.proposals("fireflies")[0]
    assert (best.synset, best.weight) == (saved.places[0].name, saved.places[0].weight)
    for word in ("firefly", sense.id):
        assert db.explain(word, best.synset).weight == best.weight


def test_a_kind_is_scored_one_step_below_its_synset(db):
    def place(name, relation):
        return Place(db.snapshot.synset_names.find(name), relation, 1.0)

    # A beetle is at depth 4: entity, animal, bug, beetle.
    right = place("beetle.n.01", "kind")
    ranked = [[right], [place("beetle.n.01", "synonym")], [place("fly.n.01", "kind"), right], []]
    found = measures(Taxonomy(db.snapshot), ranked, [right] * 4)
    assert np.allclose(found["wu_palmer"], [1, 8 / 9, 6 / 10, 0])
    assert np.allclose(found["wu_palmer_of_synsets"], [1, 1, 6 / 8, 0])
    assert (found["first"].tolist(), found["in_five"].tolist()) == ([1, 1, 0, 0], [1, 1, 1, 0])


def test_evaluation_reads_the_tasks_files(db, tmp_path):
    data, key = tmp_path / "own.data.tsv", tmp_path / "own.key.tsv"
    data.write_text(f"firefly\tnoun\t1\t{FIREFLY}\t\nglitchlet\tnoun\t2\tA bug in software.\t\n")
    key.write_text("1\tbeetle#n#1\tattach\n2\tbug#n#2\tattach\n")
    found = {(one.system, one.measure): one.score for one in db.evaluate_places(data)}
    assert found["first word, first sense", "first"] == 0.5
    assert found["kb", "in_five"] >= 0.5
    key.write_text("1\tbeetle\tattach\n")
    with pytest.raises(kb.InputError, match=r"own\.key\.tsv, line 1"):
        db.evaluate_places(data)

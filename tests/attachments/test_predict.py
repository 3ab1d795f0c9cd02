import json

import pytest

import kb
from kb.api.sources import word_vectors
from kb_analytics.attachments import prediction


def test_a_missing_synonym_goes_to_the_right_sense(db):
    db.predict("bug.n")
    best = {}
    for proposal in reversed(db.proposals("bug.n")):
        best[proposal.word] = proposal
    assert best["malfunction"].synset == "bug.n.02"
    assert best["pathogen"].synset == "microbe.n.01"
    assert best["pathogen"].new


@pytest.mark.parametrize("classifier", ["boosted", "bayes"])
def test_edges_keep_the_contract(db, edges, classifier):
    senses = db.status().counts["senses"]
    model = db.predict(classifier=classifier, min_weight=0.02)
    found = edges()
    assert model.proposals == len(found) > 20
    assert all(0.02 <= weight <= 1 and weight == round(weight, 3) for weight, _ in found.values())
    assert db.status().counts["senses"] == senses
    assert not db.query("MATCH (w)-[:ATTACHED_TO]->(s)<-[:IN_SYNSET]-(w) RETURN w.id")
    assert not db.query(
        "MATCH (w)-[a:ATTACHED_TO]->(s) UNWIND a.via AS id MATCH (t:Word {id: id}) "
        "WHERE NOT EXISTS { (w)-[:PARAPHRASE]-(t)-[:IN_SYNSET]->(s) } RETURN id"
    )


@pytest.mark.parametrize("classifier", ["boosted", "bayes"])
def test_a_weight_does_not_depend_on_what_was_asked(db, edges, classifier):
    options = {"classifier": classifier, "min_weight": 0}
    db.predict(model="whole", **options)
    db.predict(["rule", "bug", "regulation"], model="together", **options)
    for target in ("regulation", "bug", "rule", "bug"):
        db.predict(target, model="apart", **options)
    assert edges("apart") == edges("together")
    assert edges("apart")
    assert edges("apart").items() < edges("whole").items()


def test_the_same_seed_gives_the_same_edges(db, edges):
    db.predict(model="first", classifier="boosted", min_weight=0)
    for trained in db.settings.derived.glob("Trained.*"):
        trained.unlink()
    with kb.open() as again:
        again.predict(model="again", classifier="boosted", min_weight=0)
        again.predict(model="other", classifier="boosted", min_weight=0, seed=1)
    assert edges("first") == edges("again") != edges("other")


def test_a_rerun_replaces_its_own_output_and_nothing_else(db, edges):
    db.predict(["rule.n", "bug.n"], min_weight=0)
    db.predict("rule.n", model="other", min_weight=0)
    before, other = edges(), edges("other")
    db.predict("rule.n", min_weight=1)
    assert edges() == {pair: edge for pair, edge in before.items() if "rule.n" not in edge[1]} != {}
    assert edges("other") == other
    db.remove_model("default")
    assert (edges(), edges("other")) == ({}, other)
    with pytest.raises(kb.NotFound, match="No model"):
        db.remove_model("default")


def test_a_rejected_word_is_not_proposed_again(db, edges):
    db.predict("bug.n", min_weight=0)
    assert ("pathogen.n", "bug.n.02") in edges()
    db.review("pathogen", "bug.n.02", "reject")
    assert ("pathogen", "bug.n.02") not in {(p.word, p.synset) for p in db.proposals("bug.n")}
    db.predict("bug.n", min_weight=0)
    assert ("pathogen.n", "bug.n.02") not in edges()
    assert "reject" in db.explain("pathogen", "bug.n.02").withheld


def test_the_papers_candidate_rule(db, edges):
    db.predict("bug.n", model="all", min_weight=0)
    db.predict("bug.n", min_weight=0, min_score=2.5, skip_neighbours=True)
    lost = {word for word, _ in edges("all")} - {word for word, _ in edges()}
    assert {"mouse.n", "insect.n", "glitch.n"} <= lost  # a low score, a neighbour, a member
    assert {pair: edge[0] for pair, edge in edges().items()} == {
        pair: edges("all")[pair][0] for pair in edges()
    }
    assert ("pathogen.n", "microbe.n.01") in edges()


def test_a_threshold_without_scores_is_explained(db, tmp_path):
    pairs = tmp_path / "unscored.tsv"
    pairs.write_text("bug\tglitch\nbug\tbeetle\n")
    db.remove_source("paraphrases")
    db.load_ppdb(pairs)
    with pytest.raises(kb.StateError, match="no scores"):
        db.predict(min_score=2.5)
    with pytest.raises(kb.StateError, match="too little to learn from"):
        db.predict(classifier="boosted")
    assert not db.status().computed


def test_status_says_when_predictions_are_older_than_their_inputs(db, cli, tmp_path):
    db.predict("rule")
    assert [(one.name, one.status) for one in db.status().computed] == [("default", "complete")]
    pairs = tmp_path / "more.tsv"
    pairs.write_text("rule\tedict\tn\n")
    db.load_ppdb(pairs)
    assert [(one.status, one.changed) for one in db.status().computed] == [("outdated", ["more"])]
    assert "older than its inputs (more)" in cli("status").stdout
    db.predict(["rule", "bug"])
    assert [one.status for one in db.status().computed] == ["complete"]


def test_an_interrupted_run_goes_on_from_its_finished_shards(db, edges, monkeypatch):
    monkeypatch.setattr(prediction, "SHARD", 100)
    db.predict(model="whole", workers=1)
    seen = []

    def interrupt(task, done, total):
        if task == "Predicting":
            seen.append(done)
            if seen == [0, 1, 2]:
                raise KeyboardInterrupt

    with kb.open(progress=interrupt) as again:
        with pytest.raises(KeyboardInterrupt):
            again.predict(workers=1)
        assert again.status().computed[0].status == "interrupted"
        again.predict(workers=1)
    assert seen[:5] == [0, 1, 2, 2, 3]
    assert edges() == edges("whole")


def test_loaded_glosses_are_used(db, tmp_path):
    assert "germ" not in db.explain("pathogen", "bug.n.02").paraphrased_gloss_words
    glosses = tmp_path / "glosses.tsv"
    glosses.write_text("synset\tgloss\nbug.n.02\ta germ in the machine\n")
    db.load_glosses(glosses)
    assert "germ" in db.explain("pathogen", "bug.n.02").paraphrased_gloss_words


def test_loaded_synset_vectors_are_used(db, edges, tmp_path):
    def weight(**options):
        db.predict("bug.n", classifier="bayes", min_weight=0, **options)
        return edges()["pathogen.n", "bug.n.02"][0]

    before, vectors = weight(), tmp_path / "senses.txt"
    pathogen = word_vectors(db).of_words(["pathogen.n"])[0]
    vectors.write_text(f"1 32\nbug.n.02 {' '.join(map(str, pathogen))}\n")
    db.load_vectors(vectors, name="senses")
    assert db.status().computed[0].changed == ["senses"]
    assert weight() > before == weight(synset_vectors="none")


def test_an_edit_by_hand_is_noticed(db):
    assert db.explain("pathogen", "bug.n.02").paraphrased_gloss_words == []
    db.query("MATCH (s:Synset {name: 'bug.n.02'}) SET s.definition = 'a germ'", write=True)
    assert db.explain("pathogen", "bug.n.02").paraphrased_gloss_words == ["germ"]


def test_the_command_prints_the_wanted_first(db, cli):
    def rank(row):
        kind = ["word", "sense", "twin"].index(row["adds"])
        return kind if row["weight"] >= 0.3 else 3, -row["weight"]

    found = json.loads(
        cli("predict", "Rules", "--top", 9, "--min-weight", 0, "--format", "json").stdout
    )
    assert len(found) == 9
    assert found == sorted(found, key=rank)
    assert all({"rule.n", "rule.v"} & set(row["via"]) for row in found)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["rulle"], "Did you mean rule"),
        (["--model", "a/b"], "cannot be a name"),
        (["--min-weight", "50"], "from 0 to 1"),
        (["--vectors", "absent"], "No vectors are named"),
        (["--targets", "absent.tsv"], "absent.tsv"),
    ],
)
def test_bad_arguments_get_advice(db, cli, arguments, advice):
    result = cli("predict", *arguments)
    assert result.exit_code == 1
    assert advice in result.stderr


def test_predict_before_load(empty_db, cli):
    result = cli("predict", "rule")
    assert result.exit_code == 1
    assert "Run `kb load` first" in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "lemma\tpos\nrule\tn\nbright\ta\n",
        "\ufeffMy targets\r\n\r\nLemma;POS\r\nRule;Noun\r\n;\r\nBRIGHT;adj\r\n",
        "rule.n\nbright.a\n",
        "rules,NNS\nbright,JJ\n",
    ],
)
def test_a_list_of_targets_as_people_save_it(db, tmp_path, text):
    path = tmp_path / "targets.csv"
    path.write_bytes(text.encode())
    assert db.read_targets(path) == ["rule.n", "bright.a"]

"""No weaker method stands in, no other classifier explains a weight, and no slur is proposed."""

import json
import threading

import pytest

import kb
from kb_analytics.attachments import prediction

NEED_THE_ENCODER = {
    "predict": lambda db: db.predict("bug"),
    "explain": lambda db: db.explain("flaw", "bug.n.02"),
    "cluster": lambda db: db.cluster("bug"),
    "disambiguate": lambda db: db.disambiguate("a bug"),
    "substitute": lambda db: db.substitute("a *bug*"),
    "augment": lambda db: db.augment("a bug"),
    "synonyms": lambda db: db.synonyms("bug", context="a *bug*"),
    "similarity": lambda db: db.similarity("bug", "fly", measure="sense"),
}


@pytest.mark.parametrize("job", NEED_THE_ENCODER)
def test_a_job_that_lacks_the_encoder_refuses_and_writes_nothing(no_encoder, job):
    with pytest.raises(kb.StateError, match="kb load encoder"):
        NEED_THE_ENCODER[job](no_encoder)
    assert no_encoder.status().computed == []


def test_a_restore_fetches_the_encoder(no_encoder, tmp_path):
    no_encoder.backup(tmp_path / "it.zip")
    no_encoder.restore(tmp_path / "it.zip", overwrite=True)
    assert no_encoder.disambiguate("a bug").words


def test_a_weight_is_explained_by_the_classifier_that_gave_it(db, edges):
    db.predict("rule.n", workers=1)
    db.predict("bright", classifier="bayes", min_weight=0, workers=1)
    for word, synset in ("guideline", "rule.n.01"), ("savvy", "bright.s.03"):
        (stored,) = (
            w for (id, name), (w, _) in edges().items() if (id[:-2], name) == (word, synset)
        )
        assert db.explain(word, synset).weight == stored


@pytest.mark.parametrize(
    "change", [{"weights": "others"}, {"classifier": "boosted", "encoder": "x"}]
)
def test_a_changed_classifier_is_noticed(db, change):
    db.predict("rule.n", workers=1)
    assert db.status().computed[0].status == "complete"
    (run,) = db.query("MATCH (r:Run) RETURN r.parameters AS parameters")
    changed = json.dumps(json.loads(run["parameters"]) | change)
    db.query("MATCH (r:Run) SET r.parameters = $changed", write=True, changed=changed)
    (model,) = db.status().computed
    assert (model.status, model.changed) == ("outdated", ["classifier"])
    with pytest.raises(kb.StateError, match="kb predict"):
        db.explain("guideline", "rule.n.01")


def test_an_explanation_in_another_thread_leaves_a_prediction_alone(db, edges, monkeypatch):
    db.predict("bug", classifier="bayes", model="paper", workers=1)
    db.predict(workers=1)
    alone, weigh = edges(), prediction.Proposer.__call__

    def interrupted(job, shard):
        other = threading.Thread(
            target=db.explain, args=("flaw", "bug.n.02"), kwargs={"model": "paper"}
        )
        other.start()
        other.join()
        return weigh(job, shard)

    monkeypatch.setattr(prediction.Proposer, "__call__", interrupted)
    db.predict(workers=1)
    assert edges() == alone


@pytest.mark.parametrize("has_marks", [True, False])
def test_a_slur_is_withheld_from_a_neutral_synset_and_marked_where_it_shows(
    db, cli, tmp_path, has_marks
):
    (table := tmp_path / "rude.tsv").write_text("child\tbastard\tn\t5\nkid\tbastard\tn\t5\n")
    db.load_ppdb(table)
    if has_marks:
        db.query(
            "MATCH (:Word {id: 'roach.n'})-[s:IN_SYNSET]->() SET s.offensive = true", write=True
        )
    db.predict("child", min_weight=0, workers=1)
    assert "bastard" not in [proposal.word for proposal in db.proposals("child")]
    assert "offensive" in db.explain("bastard", "child.n.01").withheld
    assert [p.word for p in db.words("child")[0].paraphrases if p.offensive] == ["bastard"]
    assert "(offensive)" in cli("show", "child").stdout

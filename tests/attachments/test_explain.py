import numpy as np
import pytest
from scipy.special import logit


@pytest.mark.parametrize("classifier", ["boosted", "bayes"])
def test_the_explained_weight_is_the_stored_one(db, edges, classifier):
    db.predict(classifier=classifier, min_weight=0)
    found = db.explain("pathogen", "microbe.n.01")
    assert found.weight == edges()["pathogen.n", "microbe.n.01"][0]
    assert found.withheld is None
    assert "bug" in found.paraphrased_members
    assert "bug.n.02" in [rival.synset for rival in found.rivals]
    assert all(rival.weight == edges()["pathogen.n", rival.synset][0] for rival in found.rivals)


def test_the_factors_add_up_to_the_log_odds(db, scorer):
    found = db.explain("malfunction", "bug.n.02")
    model = scorer.classifier(scorer.snapshot.words.positions(["malfunction.n"]))
    typical = model.estimator.decision_function(model.typical).mean()
    effects = [factor.effect for factor in found.factors]
    assert typical + sum(effects) == pytest.approx(logit(found.weight), abs=0.1)
    assert list(np.abs(effects)) == sorted(np.abs(effects), reverse=True)


def test_the_page_gives_reasons_in_words(db, cli):
    page = cli("explain", "guideline", "rule.n.01").stdout
    for part in (
        "guideline in rule.n.01",
        "weight 0.",
        "paraphrases",
        "fits best in",
        "rival sense",
    ):
        assert part in page


def test_what_is_no_candidate_is_explained_too(db):
    assert db.explain("regulation", "rule.n.01").withheld == "it is a member already"
    stranger = db.explain("pathogen", "rule.n.01")
    assert (stranger.weight, stranger.withheld) == (0, "it is a paraphrase of no member")


def test_explaining_in_a_review_does_not_train(db, cli):
    db.predict("bug.n", classifier="boosted", min_weight=0)
    for trained in db.settings.derived.glob("Trained.*"):
        trained.unlink()
    result = cli("review", "--min-weight", 0, input="eq")
    assert "must be trained again" in result.stderr
    assert not any(db.settings.derived.glob("Trained.*"))

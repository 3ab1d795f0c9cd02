import json

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from kb_analytics.attachments.naming import topic
from kb_analytics.evaluation import hidden_members
from kb_analytics.evaluation.later_wordnets import additions
from kb_analytics.evaluation.metrics.classification import Outcome, calibration_error, mcnemar
from kb_analytics.groups import Groups
from kb_analytics.papers import families
from kb_analytics.papers.bayes import GaussianBayes, select_features
from kb_analytics.papers.mapping_experiment import lexical_splits

NAN = np.nan


def test_the_papers_experiment(db, cli, tmp_path):
    plot = tmp_path / "curve.png"
    found = json.loads(cli("evaluate", "attachments", "--plot", plot, "--format", "json").stdout)
    scores = {(row["setting"], row["system"]): row for row in found["scores"]}
    assert len(scores) == 3 * 4
    assert scores["test", "all negative"]["f1"] == 0
    assert scores["10-fold", "selected features"]["f1"] > scores["10-fold", "score match"]["f1"] > 0
    families = ["ppdb", "distrib", "lesk", "addcos"]
    assert [topic(name) for name in found["selected"]] == families
    assert list(found["ablation"]) == [*families, "lesk log-odds"]
    assert set(found["mcnemar"]) == {"all negative", "score match"}
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert db.status().counts["attachments"] == 0


def test_the_boosted_classifier_beats_chance_on_unseen_words_and_synsets(db, files):
    found = db.evaluate_attachments(classifier="boosted", later=[files.wordnet])
    scores = {score.setting: score for score in found.scores}
    opened = scores["open"]
    assert opened.average_precision > 1.5 * opened.members / opened.candidates
    assert opened.low <= opened.average_precision <= opened.high
    assert scores["closed"].members > 0
    assert scores[f"new in {files.wordnet}, new words"].members == 0


def test_no_tested_word_or_synset_is_trained_on(scorer, monkeypatch):
    trained, fit, outcomes = [], hidden_members.fit_boosted, hidden_members._outcomes

    def spy_on_training(examples, seed):
        trained.append(examples)
        return fit(examples, seed)

    def spy_on_testing(scorer, model, candidates, split, *rest):
        assert not set(scorer.snapshot.name_numbers[candidates.word]) & set(trained[-1].word)
        assert not split.synsets[trained[-1].synset].any()
        for label, found in outcomes(scorer, model, candidates, split, *rest):
            if label == "open":
                assert len(found[0]) <= split.synsets[candidates.pair_synset].sum()
            yield label, found

    monkeypatch.setattr(hidden_members, "fit_boosted", spy_on_training)
    monkeypatch.setattr(hidden_members, "_outcomes", spy_on_testing)
    assert hidden_members.validate(scorer, None, {}, [])
    assert len(trained) == hidden_members.FOLDS


def test_lexical_splits_share_no_word():
    word = np.arange(200) // 4
    for train, held in lexical_splits(np.arange(200), word, seed=0):
        assert len(held) == 10
        assert len(train) >= 160
        assert not set(word[train]) & set(word[held])


def test_later_members_are_joined_by_sense_key(scorer):
    snapshot = scorer.snapshot
    first, second = snapshot.synsets[0], snapshot.synsets[1]
    ours = {"a%1": first, "b%1": first, "c%1": second}
    later = [
        *(("bug.n", "x", key) for key in ours),  # c%1 moved in, and is outvoted
        ("pathogen.n", "x", "pathogen%1"),
        ("guideline.n", "a new synset", "guideline%1"),
    ]
    words, synsets = additions(snapshot, ours, later).nonzero()
    assert [(snapshot.words[w], s) for w, s in zip(words, synsets, strict=True)] == [
        ("pathogen.n", 0)
    ]


@pytest.fixture
def sample():
    random = np.random.default_rng(0)
    y = random.random(400) < 0.3
    return random.normal(size=(400, 4)) + np.outer(y, [0, 2, 1, 0]), y


def test_bayes_is_scikit_learns_and_skips_missing_values(sample):
    X, y = sample
    model = GaussianBayes().fit(X, y)
    assert model.predict_proba(X) == pytest.approx(
        GaussianNB().fit(X, y).predict_proba(X), abs=0.01
    )
    holed = np.column_stack([X[:, :3], np.full(len(X), NAN)])
    without = GaussianBayes().fit(X[:, :3], y).predict_proba(X[:, :3])
    assert model.predict_proba(holed) == pytest.approx(without)
    assert GaussianBayes().fit(holed, y).predict_proba(X) == pytest.approx(without)


def test_selection_takes_the_best_of_each_family(sample):
    folds = [(np.arange(200), np.arange(200, 400)), (np.arange(200, 400), np.arange(200))]
    assert select_features(*sample, ["a.noise", "a.good", "b.good", "b.noise"], folds) == [1, 2]


def test_derived_forms_are_over_the_targets_senses():
    rivals, x = Groups(np.array([0, 0, 0, 1]), 2), np.array([1, 3, NAN, 2], np.float32)
    share = 1 / (1 + np.e**2)
    assert families.softmax(x, rivals) == pytest.approx([share, 1 - share, NAN, 1], nan_ok=True)
    odds = np.log(1.01 / 3.01)
    assert families.log_odds(x, rivals) == pytest.approx([odds, -odds, NAN, NAN], 1e-5, nan_ok=True)
    assert rivals.lead(x) == pytest.approx([-2, 2, NAN, NAN], nan_ok=True)


def test_calibration_error_ignores_low_weights():
    weights = np.array([0.01] * 90 + [0.85] * 10)
    truth = np.arange(100) >= 94
    assert calibration_error(truth, weights) == pytest.approx(0.25)


def test_mcnemar_counts_only_disagreements():
    truth, word = np.ones(10, bool), np.arange(10)
    right, mostly_wrong = (Outcome("", "", truth, 1.0 * (word >= n), word) for n in (0, 6))
    assert mcnemar(right, mostly_wrong) == pytest.approx(2 / 2**6)

from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from kb import InputError
from kb.gold.by_target import coinco_cases, development_part, semeval_cases
from kb_analytics.evaluation.metrics.clustering import score
from kb_analytics.papers.substitutability import split_sentences
from kb_loaders.clusters import read_inventory

labelled = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=2, max_size=15)


def groups(labels):
    return [{f"w{i}" for i, own in enumerate(labels) if own == label} for label in set(labels)]


@given(labelled)
def test_plain_partitions_score_as_in_scikit_learn(pairs):
    ours, gold = zip(*pairs, strict=True)
    found = {m: score(m, groups(ours), groups(gold)).value for m in ("nmi", "v_measure", "f_score")}
    (_, extra), (missed, both) = sk.cluster.pair_confusion_matrix(gold, ours)
    assert found["f_score"] == pytest.approx(2 * both / max(2 * both + extra + missed, 1))
    assert found["v_measure"] == pytest.approx(sk.v_measure_score(gold, ours), abs=1e-9)
    if len(set(ours)) > 1:
        expected = sk.normalized_mutual_info_score(gold, ours, average_method="geometric")
        assert found["nmi"] == pytest.approx(expected, abs=1e-9)


def test_nmi_counts_each_membership_and_only_shared_words():
    found = score("nmi", [{"a", "b", "ours"}, {"c"}], [{"a", "b"}, {"b", "c", "theirs"}])
    # a and b in the first sentence, b and c in the second
    expected = sk.normalized_mutual_info_score(
        [0, 0, 1, 1], [0, 0, 0, 1], average_method="geometric"
    )
    assert (found.value, found.coverage) == (pytest.approx(expected), 0.75)


def test_the_shuffled_control_shows_up_fragments():
    gold = [set("abcdef"), set("ghijkl")]
    senses, fragments = score("nmi", gold, gold), score("nmi", list("abcdefghijkl"), gold)
    assert senses.value == pytest.approx(1) and senses.shuffled < 0.2
    assert fragments.value == pytest.approx(fragments.shuffled) and fragments.value > 0.5


def test_no_shared_word_scores_nothing():
    assert score("v_measure", [{"a"}], [{"b"}]) == score("nmi", [], [{"b"}]) == (0, 0, 0, 0)


def test_the_split_is_seeded_and_loses_nothing():
    dev, test = split_sentences(range(10), "bug.n")
    assert (len(dev), sorted(dev + test)) == (6, list(range(10)))
    assert split_sentences(range(10), "bug.n") == (dev, test) != split_sentences(range(10), "fly.n")


def test_one_cluster_scores_what_the_authors_report(shared_data):
    gold = read_inventory(shared_data / "clusters" / "crowd.gold").values()
    for measure, reported in (("f_score", 0.539), ("v_measure", 0.026)):
        found = fmean(score(measure, [set().union(*classes)], classes).value for classes in gold)
        assert found == pytest.approx(reported, abs=0.002)


def test_the_papers_targets(shared_data):
    cases = coinco_cases(shared_data / "coinco")
    assert (len(cases), sum(len(case.dev) + len(case.test) for case in cases)) == (327, 6962)
    development = development_part(shared_data / "coinco")
    assert all(sentence in development[case.target] for case in cases for sentence in case.dev)
    semeval = semeval_cases(shared_data / "semeval2007", {})
    assert sum(bool(case.test) for case in semeval) == 171


def test_k_is_tuned_on_none_of_semevals_test_sentences(shared_data):
    folder = shared_data / "semeval2007"
    trial = {case.target: case.dev for case in semeval_cases(folder, {}) if case.dev}
    assert development_part(folder) == development_part(folder / "lst_all.preprocessed") == trial
    with pytest.raises(InputError, match="trial set"):
        development_part(folder / "lexsub_test.xml")

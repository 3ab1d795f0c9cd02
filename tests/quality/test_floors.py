"""A change that makes results on the default data worse fails here.

The samples are fixed, so each floor lies about 0.01 under today's figure on its sample, with the
thesaurus or without, whichever is lower. Nothing is written to the graph.
"""

import csv
import zlib
from pathlib import Path

import pytest
from sklearn.metrics import roc_auc_score

pytestmark = pytest.mark.default_data

CHECKOUT = Path(__file__).parents[2]
POLYSEMOUS = """
MATCH (word:Word {in_wordnet: true})
WHERE COUNT { (word)-[:IN_SYNSET]->() } > 1 AND EXISTS { (word)-[:PARAPHRASE]-() }
RETURN word.id AS id ORDER BY id
"""


@pytest.fixture(scope="module")
def targets(default_db):
    """A fixed twentieth of the words that have several senses and a paraphrase: 772 of them."""
    ids = (row["id"] for row in default_db.query(POLYSEMOUS))
    return [id for id in ids if zlib.crc32(id.encode()) % 20 == 0]


def only(rows, **fields):
    (row,) = (row for row in rows if all(getattr(row, f) == value for f, value in fields.items()))
    return row


def labels(path):
    with (CHECKOUT / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab"))


def test_the_default_classifier_on_model_labelled_pairs(default_db):
    """They were drawn from the proposals of `boosted`, so they do not favour it."""
    rows = [row for row in labels("bench/labels/proposals.tsv") if row["sample"][:5] == "rival"]
    weights = [default_db.explain(row["word"], row["synset"]).weight for row in rows[::2]]
    assert roc_auc_score([row["label"] == "right" for row in rows[::2]], weights) > 0.845


def test_the_default_and_the_boosted_classifier_on_hidden_members(default_db, targets):
    scores = default_db.evaluate_attachments(targets, classifier="witnesses").scores
    assert only(scores, system="witnesses", setting="closed").f1 > 0.65
    assert only(scores, system="witnesses", setting="open").average_precision > 0.35
    assert only(scores, system="boosted", setting="closed").f1 > 0.75
    assert only(scores, system="boosted", setting="open").average_precision > 0.485


def test_the_papers_classifier(default_db, targets):
    scores = default_db.evaluate_attachments(targets, classifier="bayes").scores
    f1 = {score.system: score.f1 for score in scores if score.setting == "10-fold"}
    assert f1["all features"] > 0.555
    assert f1["selected features"] > 0.58


def test_clusters_agree_with_peoples(default_db, shared_data):
    """Either measure alone is easy to win."""
    scores = default_db.evaluate_clusters(gold=shared_data / "clusters" / "crowd.gold")
    blend = {"data": "gold, held out", "system": "blend"}
    assert only(scores, **blend, measure="f_score").score > 0.53
    assert only(scores, **blend, measure="v_measure").score > 0.525


# The figures below are for a graph with almost no proposals or clusters, as .ci/run has it. Those
# of the whole vocabulary add 0.001 to 0.004.


def test_substitutes_on_semeval(default_db, shared_data):
    gold = shared_data / "semeval2007" / "lexsub_test.xml"
    scores = default_db.evaluate_substitutes(gold, rankers=["default"], candidates="pooled")
    assert only(scores, measure="gap", sentences=1688).score > 0.584


def test_substitutes_on_a_sample_of_coinco(default_db, shared_data):
    gold = shared_data / "coinco" / "coinco_test.no_problematic.preprocessed"
    scores = default_db.evaluate_substitutes(
        gold, rankers=["default"], candidates="pooled", sample=2000
    )
    assert only(scores, measure="gap", sentences=1991).score > 0.568


def test_our_own_candidates_on_swords(default_db, shared_data):
    """The ranker was fitted on these sentences, so this guards against harm and proves no more."""
    gold = shared_data / "swords" / "swords-v1.1_dev.json.gz"
    scores = default_db.evaluate_substitutes(gold, rankers=["default"])
    assert only(scores, measure="f_acceptable").score > 0.232
    assert only(scores, measure="f_conceivable").score > 0.38


def test_senses_on_all_words(default_db, shared_data):
    scores = default_db.evaluate_senses(shared_data / "wsd")
    found = only(scores, system="kb", given="lemma", part="all")
    assert found.f1 > 0.765
    assert found.confident_right > 0.955
    assert found.missing_auc > 0.83
    assert only(scores, system="kb", given="lemma", part="not the first sense").f1 > 0.45
    assert only(scores, system="kb", given="text", part="all").f1 > 0.69

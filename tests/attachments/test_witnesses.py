"""The default classifier, with the real encoder."""

import numpy as np
import pytest

import kb
from kb.api.attachments import attachment_config, attachment_scorer
from kb_analytics.attachments import prediction
from kb_analytics.attachments.candidates import Candidates, words_with_targets
from kb_analytics.attachments.naming import topic
from kb_analytics.attachments.witnesses.classifier import WitnessClassifier, pack_terms

pytestmark = pytest.mark.usefixtures("db")

FLAW = "flaw", "bug.n.02"


@pytest.fixture
def thesaurus(db, tmp_path):
    """Loads one that lists flaw with the members of bug.n.02, or else with other words."""

    def load(agrees=True):
        words = "bug,glitch,error" if agrees else "fly,beetle"
        (path := tmp_path / "roget.txt").write_text(
            f"flaw,{words}\ndefect,flaw,{words}\nglitch,bug,error\n"
        )
        db.load_thesaurus(path)

    return load


@pytest.fixture
def translations(db, tmp_path):
    """Likewise."""

    def load(agrees=True):
        rows = (
            f"{synset},{language},{word}{suffix}\n"
            for synset, suffix in (("bug.n.02", ""), ("flaw.n.01", "" if agrees else "s"))
            for language, word in (("fra", "défaut"), ("pol", "usterka"), ("nld", "fout"))
        )
        path = tmp_path / "foreign.csv"
        path.write_text("synset,language,word\n" + "".join(rows), encoding="utf-8")
        db.load_translations(path)

    return load


def test_it_is_the_default_and_finds_the_right_sense(db, edges):
    db.predict(["bug.n", "bright.a"], min_weight=0)
    weights = {pair: weight for pair, (weight, _) in edges().items()}
    assert weights["malfunction.n", "bug.n.02"] > 2 * weights["malfunction.n", "bug.n.01"]
    assert weights["pathogen.n", "microbe.n.01"] > 2 * weights["pathogen.n", "bug.n.02"]
    found = db.explain("malfunction", "bug.n.02", train=False)
    assert found.weight == weights["malfunction.n", "bug.n.02"]
    assert "name" in [factor.topic for factor in found.factors]


def test_a_weight_depends_neither_on_what_was_asked_nor_on_the_shards(db, edges, monkeypatch):
    db.predict("bug", model="alone", min_weight=0)
    monkeypatch.setattr(prediction, "SHARD", 100)
    db.predict(model="whole", min_weight=0, workers=2)
    assert edges("alone")
    assert edges("alone").items() < edges("whole").items()


def test_each_witness_raises_the_weight_and_is_cited(db, cli, thesaurus, translations):
    for load in thesaurus, translations:
        load(agrees=False)
        doubted = db.explain(*FLAW).weight
        load()
        assert db.explain(*FLAW).weight > doubted
    translated, listed, own, scored = db.explain(*FLAW).witnesses
    assert translated == "the same word in French, Dutch and Polish"
    assert listed.startswith("listed with ") and "glitch" in listed
    assert "is just above this one, so the word may be broader" in own
    assert scored == "PPDB scores it 3.5 as a paraphrase of a member"
    assert translated in cli("explain", *FLAW).stdout


def test_a_new_witness_outdates_the_proposals(db, thesaurus):
    db.predict("bug")
    thesaurus()
    assert db.status().computed[0].changed == ["roget"]


def test_a_pack_speaks_only_where_it_has_a_score_or_a_label(db):
    judge = WitnessClassifier.shipped(db.store, [])
    rows = np.tile(judge.typical[:1], (5, 1))
    rows[:, -2:] = [[np.nan, np.nan], [2, np.nan], [4.5, np.nan], [3, 0], [3, 1]]
    silent, low, high, other, equivalent = judge.decision_function(rows)
    assert not pack_terms(rows)[0].any()
    assert len({silent, low, high}) == 3
    assert other < equivalent


def heard_of(word, synset):
    with kb.open() as db:
        scorer = attachment_scorer(db, attachment_config(db))
        snapshot, ids = scorer.snapshot, scorer.snapshot.words.positions([word])
        candidates = Candidates(snapshot, words_with_targets(snapshot, ids))
        found = scorer.classifier(ids, members=True).extractor.features(
            scorer.background, candidates
        )
        (pair,) = np.flatnonzero(candidates.pair_synset == snapshot.synsets.find(synset))
        witnesses = ("senses", "name", "thesaurus", "translations")
        heard = {name: x[pair] for name, x in found.items() if topic(name) in witnesses}
        return heard, candidates.is_member[pair]


@pytest.mark.parametrize(("word", "synset"), [("bug.n", "bug.n.02"), ("rule.n", "dominion.n.01")])
def test_no_witness_sees_a_hidden_sense(db, thesaurus, translations, word, synset):
    thesaurus()
    translations()
    ((id, rank),) = ((s.id, s.rank) for s in db.words(word)[0].senses if s.name == synset)
    hidden, was_member = heard_of(word, id)
    db.query(
        "MATCH (w:Word {id: $word})-[sense:IN_SYNSET]->(s:Synset {id: $id}) DELETE sense "
        "SET s.lemmas = [lemma IN s.lemmas WHERE lemma <> w.name] "
        "WITH w MATCH (w)-[later:IN_SYNSET]->() WHERE later.rank > $rank "
        "SET later.rank = later.rank - 1",
        {"word": word, "id": id, "rank": rank},
        write=True,
    )
    absent, is_member = heard_of(word, id)
    assert (was_member, is_member) == (True, False)
    assert len(hidden) > 45
    assert [n for n in hidden if not np.allclose(hidden[n], absent[n], 0, 2e-3, True)] == []


def test_verdicts_train_nothing_unless_asked(db, cli, edges):
    db.predict(min_weight=0)
    with pytest.raises(kb.StateError, match="go on with `kb review`"):
        db.predict(learn=True)
    # A reviewer who wants nouns alone.
    for proposal in db.proposals()[::3]:
        verdict = "accept" if proposal.synset_id.endswith("n") else "reject"
        db.review(proposal.word, proposal.synset_id, verdict)
    before = edges()
    db.predict(model="plain", min_weight=0)
    assert edges("plain").items() <= before.items()

    said = cli("predict", "--learn", "--model", "taught", "--min-weight", 0).stderr
    assert "Under cross-validation" in said and "They are used." in said
    plain, taught = edges("plain"), edges("taught")
    nouns = [pair for pair in plain if pair[0].endswith(".n")]
    assert np.mean([taught[pair][0] - plain[pair][0] for pair in nouns]) > 0.1
    word, synset = nouns[0]
    assert db.explain(word, synset, model="taught").weight == taught[word, synset][0]


def test_only_the_witnesses_learn(db):
    with pytest.raises(kb.InputError, match="--classifier witnesses"):
        db.predict(classifier="boosted", learn=True)


def test_they_are_evaluated_beside_boosted(db):
    scores = db.evaluate_attachments(classifier="witnesses").scores
    assert {score.system for score in scores} == {"witnesses", "boosted"}
    with pytest.raises(kb.Error, match="thesaurus or translations"):
        db.evaluate_attachments(classifier="witnesses", without=["gloss"])

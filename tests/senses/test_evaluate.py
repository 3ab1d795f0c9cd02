import pytest

import kb

DATA = """<corpus><text id="d">
<sentence><wf>The</wf><wf>programmer</wf><wf>fixed</wf><wf>a</wf>
<instance id="semeval2007.0" lemma="bug" pos="NOUN">bug</instance><wf>in</wf><wf>the</wf>
<wf>software</wf></sentence>
<sentence><wf>They</wf><instance id="other.1" lemma="run_away" pos="VERB">ran away</instance>
<wf>with</wf><instance id="other.2" lemma="money" pos="NOUN">money</instance></sentence>
</text></corpus>"""


@pytest.fixture
def gold(db, tmp_path):
    words = {"semeval2007.0": ("bug.n", 1), "other.1": ("run away", 0), "other.2": ("idea", 0)}
    keys = (f"{id} {db.words(word)[0].senses[n].key}\n" for id, (word, n) in words.items())
    (tmp_path / "x.gold.key.txt").write_text("".join(keys))
    (tmp_path / "x.data.xml").write_text(DATA)
    return tmp_path / "x.data.xml"


def test_scores_stand_beside_the_first_sense(db, gold):
    scores = {(s.system, s.given, s.part): s for s in db.evaluate_senses(gold.parent)}
    assert scores["first sense", "lemma", "all"].f1 == pytest.approx(1 / 3)
    for given in ("lemma", "place", "text"):
        assert scores["kb", given, "all"].f1 == pytest.approx(2 / 3)
    assert scores["kb", "lemma", "development"].f1 == 1
    assert scores["kb", "lemma", "the rest"].instances == 2
    sure = scores["kb", "lemma", "development"]
    assert (sure.confident, sure.confident_right, sure.missing_auc) == (1, 1, 1)


def test_bad_gold_is_explained(db, gold):
    gold.write_text(DATA.replace('pos="VERB"', ""))
    with pytest.raises(kb.InputError, match="line 5: an <instance> needs"):
        db.evaluate_senses(gold)
    gold.with_name("x.gold.key.txt").unlink()
    with pytest.raises(kb.InputError, match=r"x\.gold\.key\.txt"):
        db.evaluate_senses(gold)

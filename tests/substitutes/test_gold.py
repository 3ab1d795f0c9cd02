import gzip
import json

import numpy as np
import pytest

from kb_analytics.evaluation.metrics.ranking import gap, is_multiword, ranked
from kb_analytics.papers.sense_filter import filtered, shuffled
from kb_loaders.errors import ReadError
from kb_loaders.gold.datasets import read_gold
from kb_loaders.gold.semeval import read_answers

SEMEVAL = """<?xml version="1.0" ?>
<!DOCTYPE corpus SYSTEM "lexsub.dtd">
<corpus><lexelt item="{}"><instance id="{}"><context>{}</context></instance></lexelt></corpus>"""
SENTENCES = [
    ("bug.n", 1, "She caught a flu <head>bug</head> and had a fever &#8221 ;"),
    ("bug.n.v", 2, "A <head>bug</head> crawled over the leaf ."),
    ("bright.a", 3, "A <head>bright</head> child loves school ."),
]
ANSWERS = """bug.n 1 :: germ 3;virus 2;stomach upset 1;
bug.n.v 2 :: insect 4;beetle 1;
bright.a 3 :: clever 3;smart 1;
"""
COINCO = """<document><sent><tokens><token id="XXX" wordform="A"/>
<token id="4" wordform="Bugs" lemma="bug" posMASC="NNS" problematic="no">
<substitutions><subst lemma="insect" freq="2"/></substitutions></token>
<token id="5" wordform="fly" lemma="fly" posMASC="VB" problematic="yes"/></tokens></sent></document>
"""
PARAPHRASES = "MATCH (:Word {id: 'bug.n'})-[:PARAPHRASE]-(p) RETURN DISTINCT p.name AS paraphrase"
LABELS = {"insects": "TRUE TRUE FALSE", "beetle": "TRUE FALSE UNSURE", "bug": "TRUE", "u": "FALSE"}
SWORDS = {
    "contexts": {"c": {"context": "A bug crawled over the leaf."}},
    "targets": {
        "t": {"context_id": "c", "target": "bug", "offset": 2, "pos": "NOUN"}
        | {"extra": {"coinco_ids": ["4"], "coinco_lemma": "bug"}}
    },
    "substitutes": {word: {"target_id": "t", "substitute": word} for word in LABELS},
    "substitute_labels": {word: labels.split() for word, labels in LABELS.items()},
}


@pytest.fixture
def semeval(tmp_path):
    """Ill-formed as the common copy is: several documents, and a space in an entity."""
    (tmp_path / "all.gold").write_text(ANSWERS, "utf-8-sig", newline="\r\n")
    path = tmp_path / "all.xml"
    path.write_text("".join(SEMEVAL.format(*row) for row in SENTENCES), "utf-8-sig", newline="\r\n")
    return path


def test_semeval(semeval):
    data = read_gold(semeval)
    first = data.instances[0]
    assert first.text == "She caught a flu bug and had a fever ”"
    assert (first.target, first.text[first.start : first.end]) == ("bug.n", "bug")
    assert data.pools["bug", "n"] == ["beetle", "germ", "insect", "stomach upset", "virus"]
    assert read_gold(semeval.parent) == data


def test_melamuds_form(semeval):
    path = semeval.with_suffix(".preprocessed")
    path.write_text("bright.a\t3\t1\ta brighter child\n\n")
    (found,) = read_gold(path).instances
    assert (found.start, found.end, found.gold) == (2, 10, {"clever": 3, "smart": 1})


def test_coinco(tmp_path):
    path = tmp_path / "coinco.xml.gz"
    path.write_bytes(gzip.compress(COINCO.encode()))
    (found,) = read_gold(path).instances
    assert (found.target, found.start, found.end, found.gold) == ("bug.n", 2, 6, {"insect": 2})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("all.xml", SEMEVAL.format(*SENTENCES[0])[:-20].encode(), "line 3: this XML is damaged"),
        ("all.xml", SEMEVAL.encode("utf-16"), "UTF-8"),
        ("all.xml", b"<a>" * 5000, "damaged"),
        ("all.xml", b'<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', "damaged"),
        ("all.xml", b"", "no sentence"),
        ("all.xml", b'{"targets": 1}', "not SWORDS"),
        ("all.xml", b"word,substitute", "line 1: expected a target"),
        ("all.gold", b"\nbug.n 1 :: germ;", "line 2: expected"),
    ],
    ids=range(8),
)
def test_bad_gold_is_explained(semeval, name, content, cause):
    semeval.with_name(name).write_bytes(content)
    with pytest.raises(ReadError, match=cause):
        read_gold(semeval)


def test_gap_by_its_definition():
    gold = {"a": 3, "b": 1, "unranked": 1}
    expected = (1 / 1 + 4 / 3) / (3 / 1 + 4 / 2 + 5 / 3)
    assert gap(["b", "wrong", "a"], gold) == pytest.approx(expected)


def test_the_filter_raises_the_best_cluster_and_keeps_its_order():
    scores, gold = np.array([0.9, 0.8, 0.1, 0.2, 0.5]), np.array([0, 0, 2, 1, 0])
    table = np.array([[1, 1, 0, 0, 0], [0, 0, 1, 1, 0]])
    assert ranked("abcde", filtered(scores, table, gold)) == list("dcabe")
    control = shuffled(table, np.random.default_rng(0))
    assert control.sum(axis=1).tolist() == [2, 2]
    assert control.sum(axis=0).tolist() == [1, 1, 1, 1, 0]


def single(gold):
    return {word: count for word, count in gold.items() if not is_multiword(word)}


@pytest.mark.parametrize(("setting", "keep"), [("no-mwe", single), ("with-mwe", dict)])
def test_gap_agrees_with_melamuds_scorer(shared_data, setting, keep):
    folder = shared_data / "gap"
    gold = {answer.id: keep(answer.gold) for answer in read_answers(folder / "example.gold")}
    ours = {}
    for line in (folder / "example.ranked").read_text().splitlines():
        _, name, *entries = line.split("\t")
        scores = keep({word: float(x) for word, x in (entry.rsplit(" ", 1) for entry in entries)})
        if wanted := gold[name.split()[1]]:
            ours[name] = gap(ranked([*scores], [*scores.values()]), wanted)
    lines = (folder / f"expected.{setting}.txt").read_text().splitlines()
    theirs = dict(line.split("\t") for line in lines if line.startswith("bright"))
    assert ours == pytest.approx({name: float(gap) for name, gap in theirs.items()})


@pytest.mark.parametrize(
    ("file", "sentences", "expected"),
    [
        ("semeval2007/lst_all.xml", 1986, 0.307559433746),
        ("coinco/coinco_all.no_problematic.preprocessed", 15365, 0.332959984247),
    ],
)
def test_gap_of_unranked_pools(shared_data, file, sentences, expected):
    data = read_gold(shared_data / file)
    pools = {target: [*single(dict.fromkeys(pool))] for target, pool in data.pools.items()}
    gaps = [gap(pools[i.lemma, i.pos], gold) for i in data.instances if (gold := single(i.gold))]
    assert (len(gaps), np.mean(gaps)) == (sentences, pytest.approx(expected, abs=1e-11))


@pytest.mark.usefixtures("db")
def test_gaps_worked_out_by_hand(db, cli, semeval):
    semeval.with_name("all.gold").write_text("bug.n 1 :: germ 1;lurgy-x 5;\nbug.n 9 :: xyzzy 1;")
    sentence = "Antibiotics kill the {}bug{} that causes the disease ."
    semeval.write_text(SEMEVAL.format("bug.n", 1, sentence.format("<head>", "</head>")))
    inventory = semeval.with_name("mine.txt")
    inventory.write_text("bug.n :: insect beetle\nbug.n :: germ\n")
    db.load_clusters(inventory)
    result = cli("evaluate", "substitutes", semeval, "--floor", 0, "--format", "json")
    rows = [row for row in json.loads(result.stdout) if row["ranker"] == "addcos"]
    gaps = {(row["candidates"], row["filter"]): row["score"] for row in rows}
    filters = [None, "oracle", "oracle, shuffled", "chosen", "chosen, shuffled"]
    assert list(gaps) == [("pooled", None), *(("paraphrases", name) for name in filters)]
    # The multiword gold is dropped, and "germ" beats a word with no vector.
    assert gaps["pooled", None] == 1
    ranking = db.substitute(
        sentence.format("*", "*"),
        ranker="addcos",
        candidates=sorted(row["paraphrase"] for row in db.query(PARAPHRASES)),
    ).substitutes
    assert gaps["paraphrases", None] == 1 / ([s.lemma for s in ranking].index("germ") + 1)
    assert gaps["paraphrases", "oracle"] == gaps["paraphrases", "chosen"] == 1
    assert "fitted on" in result.stderr


def test_swords_is_lemmatised_and_drops_the_target(db, tmp_path):
    path = tmp_path / "swords.json"
    path.write_text(json.dumps(SWORDS))
    scores = {row.measure: row.score for row in db.evaluate_substitutes(path, rankers=["default"])}
    assert scores == pytest.approx({"f_acceptable": 2 * 1 / 11, "f_conceivable": 2 * 2 / 12})

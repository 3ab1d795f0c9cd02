import gzip
import math
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders.errors import ReadError
from kb_loaders.folding import fold
from kb_loaders.ppdb import read_pairs

COUNTS = {
    "rule.n": 50,
    "rule.v": 10,
    "regulation.n": 9,
    "govern.v": 5,
    "method.n": 40,
    "see.v": 900,
    "saw.v": 1,
    "saw.n": 1,
    "notice.v": 40,
    "cut.v": 50,
    "mean.n": 5,
    "means.n": 60,
    "us.n": 1,
    "u.n": 0,
    "america.n": 9,
    "good.a": 200,
    "better.a": 90,
    "great.a": 150,
    "superior.a": 5,
    "run.v": 200,
    "running.n": 3,
    "operate.v": 30,
    "operation.n": 30,
    "build.v": 100,
    "building.n": 50,
    "house.n": 100,
    "house.v": 9,
    "numb.a": 1,
    "number.n": 100,
    "several.a": 90,
    "2.n": 1,
    "two.n": 9,
    "café.n": 1,
}
IRREGULAR = {"see.v": ["saw"], "good.a": ["better"], "run.v": ["running"]}


def row(left, right, tag="NN", score="3.5", entailment="Equivalence"):
    features = f"PPDB2.0Score={score} PPDB1.0Score=9.1 MVLSASim=NA"
    return f"[{tag}] ||| {left} ||| {right} ||| {features} ||| 0-0 ||| {entailment}\n"


def load(folder, content):
    """{(word, paraphrase): (weight, score, entailment)}, and what was skipped."""
    path = folder / "pairs"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    pairs = read_pairs(path)
    folded = fold(pairs, COUNTS, IRREGULAR)
    edges = {
        (folded.words[a], folded.words[b]): (
            pairs.weight[r],
            None if math.isnan(pairs.score[r]) else pairs.score[r],
            pairs.entailments[pairs.entailment[r]],
        )
        for a, b, r in zip(folded.word, folded.paraphrase, folded.row, strict=True)
    }
    return edges, folded.skipped


@pytest.mark.parametrize(
    ("table", "pairs"),
    [
        ("Rules,regulations", "rule.n/regulation.n"),
        ("ruled,governed", "rule.v/govern.v"),
        ("saw,noticed", "see.v/notice.v"),
        ("saw,cut", "saw.v/cut.v"),
        ("saw,cut,VBD", "see.v/cut.v"),
        ("means,methods", "means.n/method.n"),
        ("us,america", "us.n/america.n"),
        ("better,greater", "good.a/great.a"),
        ("better,superior", "better.a/superior.a"),
        ("running,operating", "run.v/operate.v"),
        ("running,operation", "running.n/operation.n"),
        ("building,house", "building.n/house.n"),
        ("2,two", "2.n/two.n"),
        ("bylaws,regulations\nbylaw,rule", "bylaw.n/regulation.n bylaw.n/rule.n"),
        ("bylaw,regulation\nbylaw,byelaw", "bylaw.n/regulation.n bylaw.n/byelaw.n"),
        ("house_rules,rules\nhouse rule,rule", "house rule.n/rule.n"),
        ("regulation,govern,verb", "regulation.v/govern.v"),
        ("xyzzy,plugh", "xyzzy.x/plugh.x"),
    ],
)
def test_folding(tmp_path, table, pairs):
    one_way = {tuple(pair.split("/")) for pair in pairs.replace(".n ", ".n,").split(",")}
    assert set(load(tmp_path, table)[0]) == one_way | {pair[::-1] for pair in one_way}


def test_every_row_without_an_edge_has_a_reason(tmp_path):
    table = "rule,rules\nsaw,see\nregulation,govern\nnumber,several\n27.0,28\nru\x07le,rule\nrule,"
    assert load(tmp_path, table) == (
        {},
        {
            "forms of one word": 2,
            "no part of speech in common": 2,
            "no letters": 1,
            "damaged characters": 1,
            "no word or no paraphrase": 1,
        },
    )


def test_a_pack_keeps_each_direction_and_its_best_row(tmp_path):
    rows = [
        row("rule", "regulation", score="3.0"),
        row("rules", "regulations", "NNS", "5.5", "OtherRelated"),
        row("regulation", "rule", score="2.5"),
        row("rule", "method", score="NA", entailment="NA"),
        row("rule", "govern", "VP/NP"),
        row("the [NN,1] rule", "[NN,1] regulation", "NP"),
        row(r"caf\xc3\xa9", "house"),
        row(r"caf\ xc3", "house"),
    ]
    content = gzip.compress("\ufeff".encode() + "".join(rows).replace("\n", "\r\n").encode())
    assert load(tmp_path, content) == (
        {
            ("rule.n", "regulation.n"): (1.0, 5.5, "OtherRelated"),
            ("regulation.n", "rule.n"): (0.5, 2.5, "Equivalence"),
            ("rule.n", "method.n"): (0.5, None, ""),
            ("rule.v", "govern.v"): (0.7, 3.5, "Equivalence"),
            ("café.n", "house.n"): (0.7, 3.5, "Equivalence"),
        },
        {"a rule with slots": 1, "damaged characters": 1},
    )


def test_version_1_weighs_by_probability_and_has_no_score(tmp_path):
    edges, _ = load(tmp_path, "[NN] ||| rule ||| method ||| Lex(e|f)=9 p(e|f)=1.386294 ||| 0-0")
    assert edges == {("rule.n", "method.n"): (pytest.approx(0.25), None, "")}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (row("a", "b") + row("a", "b")[:40], "line 2: expected"),
        (row("a", "b") + row("a", "b").rpartition(" ||| ")[0], "line 2: expected"),
        ("rule ||| law ||| 0.5\n", "another layout"),
        (gzip.compress(row("a", "b").encode() * 9000)[:-30], "cut short"),
        ("rule law\nbug glitch\n", "holds no pairs"),
        ("", "holds no pairs"),
        (row("a", "b").replace("\n", "\r") * 2, "line ends"),
        ("rule\tlaw\tthing\n", "line 1: 'thing' is not a part of speech"),
    ],
    ids=range(8),
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    with pytest.raises(ReadError, match=message):
        load(tmp_path, content)


@pytest.mark.parametrize("header", ["phrase A,phrase B", "Term_1,Term_2", "left word,right word"])
def test_headings_that_mark_the_sides_are_no_pair(tmp_path, header):
    assert load(tmp_path, f"{header}\nrule,method\n") == load(tmp_path, "rule,method\n")


@pytest.mark.parametrize(
    "header",
    [
        *("source,target", "Original,Replacement", "0,1", "en_a,en_b", "wort,ersatz"),
        *("Before,After", "term,condition", "sana,korvike"),
        *("before,after", "us,uk", "informal,formal", "abbreviation,expansion", "jargon,lay term"),
    ],
)
def test_what_could_be_headings_is_a_pair_only_under_a_header(tmp_path, header):
    with pytest.raises(ReadError, match=r"line 1: .*(could be headings|paraphrase is missing)"):
        load(tmp_path, f"{header}\nrule,method\n")
    (tmp_path / "pairs").write_text(f"word,paraphrase\n{header}\n")
    assert read_pairs(tmp_path / "pairs").texts == header.split(",")


def test_a_first_row_is_never_taken_for_a_pair_in_silence(tmp_path, caplog):
    with caplog.at_level("INFO", "kb"):
        load(tmp_path, "clinic,street\nrule,method\n")
    assert "'clinic' and 'street' are read as a pair" in caplog.text


def test_empty_cells_between_bars_do_not_make_a_pack(tmp_path):
    table = "word|paraphrase|pos|score\nrule|method||\n|||\n|||\n"
    assert load(tmp_path, table) == load(tmp_path, "rule,method\n")


def test_a_comment_under_the_header_is_no_pair(tmp_path):
    assert load(tmp_path, "word,paraphrase\n# mine, all\nrule,method\n")[1] == {"comment": 1}


def test_a_tables_ligatures_are_spelled_out(tmp_path):
    assert load(tmp_path, "ﬁat,rule\n") == load(tmp_path, "fiat,rule\n")


texts = st.sampled_from(["rule", "rules", "saw", "see", "house", "blog", "blogs", "the", "9", "é"])
tags = st.sampled_from(["NN", "NNS", "VBD", "X", "IN"])


@given(st.lists(st.tuples(texts, texts, tags), min_size=1, max_size=8))
def test_edges_join_two_words_of_one_class_whatever_the_order(tmp_path_factory, rows):
    folder = tmp_path_factory.getbasetemp()
    edges, skipped = load(folder, "".join(row(*r) for r in rows))
    assert all(a != b and a[-1] == b[-1] for a, b in edges)
    assert (edges, skipped) == load(folder, "".join(row(*r) for r in reversed(rows)))


@given(st.integers(0, 100), st.integers(0, 9), st.binary(max_size=4))
def test_a_damaged_row_is_read_or_refused(tmp_path_factory, at, cut, junk):
    good = row("rule", "regulation").encode()
    with suppress(ReadError):
        edges, _ = load(tmp_path_factory.getbasetemp(), good + good[:at] + junk + good[at + cut :])
        assert all(0 <= weight <= 1 for weight, _, _ in edges.values())


def test_real_packs_and_tables(shared_data):
    found = Counter()
    for path in (shared_data / "ppdb").iterdir():
        pairs = read_pairs(path)
        found[pairs.version] += len(pairs.left) + pairs.skipped.total()
    assert found == {"1.0": 1, "2.0": 3911 + 237, "table": 20_603 + 50_124}

"""A table's scores keep their order, and one that can be read in two ways is refused."""

import math
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders.errors import ReadError
from kb_loaders.ppdb import read_pairs
from kb_loaders.scores import table_weights

CASES = Path(__file__).with_name("cases")


def read(folder, scores):
    rows = [f"car\tauto\t{score}\n" for score in scores.split("|")]
    (folder / "pairs.tsv").write_text("".join(["word\tparaphrase\tscore\n", *rows]), "utf-8")
    return read_pairs(folder / "pairs.tsv")


def test_scores_to_ten_keep_their_order():
    assert read_pairs(CASES / "scores-to-ten.csv").weight.tolist() == [1, 0.7, 0.5, 0.2]


def test_a_comma_that_could_part_thousands_is_refused():
    with pytest.raises(ReadError, match=r"line 2: the score '1,234' could be 1234 or 1\.2340"):
        read_pairs(CASES / "scores-with-thousands.tsv")


@pytest.mark.parametrize(
    ("scores", "values"),
    [
        ("1,234|0,5|3", [1.234, 0.5, 3]),
        ("1.234|0.5|3", [1.234, 0.5, 3]),
        ("1.234|2.500", [1.234, 2.5]),
        ("0,123|4", [0.123, 4]),
        ("1,234|1,234,567|12", [1234, 1234567, 12]),
        ("1.234|2.000,5", [1234, 2000.5]),
        ("1,234.50|1 234,5|1\u202f234|1'234", [1234.5, 1234.5, 1234, 1234]),
        ("85%|7,5 %|1E-3|−2|.5|+3.", [0.85, 0.075, 0.001, -2, 0.5, 3]),
        ("NA|-|1.234", [math.nan, math.nan, 1.234]),
    ],
)
def test_numbers_as_people_write_them(tmp_path, scores, values):
    assert read(tmp_path, scores).score.tolist() == pytest.approx(values, nan_ok=True)


@pytest.mark.parametrize("scores", ["1.234|987", "1,234|2,500", "1,234|0.5", "1,234|0,5|1,000,000"])
def test_the_other_numbers_must_show_what_a_mark_is(tmp_path, scores):
    with pytest.raises(ReadError, match=r"line 2: the score '1.234' could be"):
        read(tmp_path, scores)


@pytest.mark.parametrize("score", ["high", "1,23,4", "1.234.5", "1e999", "inf", ".", "%"])
def test_what_is_no_number_is_refused(tmp_path, score):
    with pytest.raises(ReadError, match=r"line 3: the score .* is not a number"):
        read(tmp_path, f"1|{score}")


def test_a_number_that_its_comma_cut_in_two_is_refused(tmp_path):
    (tmp_path / "pairs.csv").write_text("car,auto,n,1,234\n")
    with pytest.raises(ReadError, match=r"line 1: .* If that is one number"):
        read_pairs(tmp_path / "pairs.csv")


def test_a_workbooks_numbers_are_exact(tmp_path):
    workbook = openpyxl.Workbook()
    for score in (1.234, 987):
        workbook.active.append(["car", "auto", "n", score])
    workbook.save(tmp_path / "pairs.xlsx")
    assert read_pairs(tmp_path / "pairs.xlsx").score.tolist() == [1.234, 987]


@pytest.mark.parametrize(
    ("scores", "weights", "notice"),
    [
        ("0.5|1|NA", [0.5, 1, 0.5], ""),
        ("0.5|4", [0.1, 0.8], ""),
        ("0.5|50", [0.01, 1], ""),
        ("-2|-0.1", [math.exp(-2), math.exp(-0.1)], "logarithms"),
        ("-1|-0.5|0.5", [0, 0.25, 0.75], "the lowest, -1, gets the weight 0"),
    ],
)
def test_a_table_is_weighed_on_its_own_scale(tmp_path, caplog, scores, weights, notice):
    assert read(tmp_path, scores).weight.tolist() == pytest.approx(weights)
    assert notice in caplog.text


@given(st.sets(st.integers(-2000, 2000), min_size=2))
def test_a_better_score_has_a_greater_weight(tenths):
    weights = table_weights(Path("pairs"), np.array(sorted(tenths)) / 10)
    assert (np.diff(weights) > 0).all() and weights[0] >= 0 and weights[-1] <= 1

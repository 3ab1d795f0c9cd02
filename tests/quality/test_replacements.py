"""Replacements keep a text's facts, grammar and labels, on the default data."""

import csv
import json
import re
from pathlib import Path

import pytest

from kb_analytics.substitutes.edits import Splice, spliced

pytestmark = pytest.mark.default_data

FOLDER = Path(__file__).parent
CASES = list(map(json.loads, (FOLDER / "replacements.jsonl").read_text("utf-8").splitlines()))


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, dialect="excel-tab", quoting=csv.QUOTE_NONE))


def changed_texts(db, case):
    if case["call"] == "augment":
        return [one.text for one in db.variants(case["input"], **case["options"]).variants]
    found = db.substitute(case["input"], **case["options"])
    edits = ([Splice(e.start, e.end, e.new) for e in one.edits] for one in found.substitutes)
    return [spliced(found.text, some) for some in edits]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['kind']}: {case['input']}")
def test_a_known_fault_is_absent(default_db, case):
    texts = "\n".join(changed_texts(default_db, case))
    if "must" in case:
        assert re.search(case["must"], texts)
    else:
        assert not re.search(case["must_not"], texts)


def test_labelled_spans_survive(default_db):
    def spans(one):
        return [pair for pair in zip(one.tokens, one.labels, strict=True) if pair[1] != "O"]

    requests = [
        {"tokens": row["text"].split(), "labels": row["bio"].split()}
        for row in rows(FOLDER / "entities.tsv")
    ]
    found = default_db.variants(requests, n=5, rate=1, min_score=0)
    assert sum(bool(one.variants) for one in found) > 20
    assert any(len(v.tokens) != len(one.tokens) for one in found for v in one.variants)
    assert all(spans(variant) == spans(one) for one in found for variant in one.variants)


def test_texts_are_varied_and_the_replacements_are_good(default_db):
    """Only the replacements that have a model's label can be judged, so enough must have one."""
    labels = FOLDER.parents[1] / "bench" / "labels"
    is_good = {row["changed"]: row["label"] == "good" for row in rows(labels / "replacements.tsv")}
    texts = (labels / "replacements.txt").read_text("utf-8").splitlines()
    found = default_db.variants(texts, n=5, rate=0.01)
    judged = [is_good[v.text] for one in found for v in one.variants if v.text in is_good]
    assert sum(bool(one.variants) for one in found) / len(texts) > 0.46
    assert len(judged) > 160
    assert sum(judged) / len(judged) > 0.92

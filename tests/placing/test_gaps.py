"""A corpus's missing words are counted, and its sheet loads as a glossary."""

import csv

import numpy as np
import pytest
from wordfreq import zipf_frequency

import kb
from kb_analytics.gaps import tally
from kb_analytics.gaps.grouping import by_sense
from kb_loaders.corpus import PASSAGE, passages
from kb_loaders.english.misprints import is_misprint

CORPUS = """\
The child took a selfie. Her selfies were bright. We saw a selfie of a mouse.
The goverment has a rule, and the goverment has a law.
Mr Okonkwo ran to Zanzibar, and Okonkwo saw Zanzibar.
See https://example.org/widgets or write to widgets@example.org about `widgets`.
The malware is on my computer. This malware is a bug.
"""


@pytest.fixture
def corpus(tmp_path):
    (path := tmp_path / "corpus.txt").write_text(CORPUS)
    return path


def test_missing_words_are_counted_under_their_lemmas(db, corpus):
    found = [gap for gap in db.gaps(corpus) if gap.lacks == "word"]
    assert [(gap.word, gap.pos, gap.count) for gap in found[:2]] == [
        *(("selfie", "n", 3), ("malware", "n", 2))
    ]
    assert not {"goverment", "okonkwo", "zanzibar", "widget"} & {gap.word for gap in found}
    (sense,) = found[0].senses
    assert found[0].forms == ["selfie", "selfies"]
    assert "Her selfies were bright." in sense.sentences
    assert sense.place.synset.endswith("-n")
    assert db.gaps(text=CORPUS, min_count=2) == db.gaps(corpus)


def test_the_commonest_word_outlasts_the_bound_on_memory(db, corpus, monkeypatch):
    monkeypatch.setattr(tally, "MOST_WORDS", 2)
    found = db.gaps(corpus, min_count=1)
    assert (found[0].word, len(found) <= 2) == ("selfie", True)


def test_the_sheet_loads_with_the_definitions_that_were_filled_in(db, cli, corpus, tmp_path):
    cli("gaps", corpus, "--sheet", sheet := tmp_path / "gaps.csv")
    assert "--force" in cli("gaps", corpus, "--sheet", sheet).stderr
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    for row in rows:
        row[2] = "a program that harms a computer" if row[0] == "malware" else ""
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])

    db.load_glossary(sheet)
    (sense,) = db.overlay.new_senses
    assert (sense.word, len(sense.examples)) == ("malware.n", 2)
    assert "malware" not in [gap.word for gap in db.gaps(corpus) if gap.lacks == "word"]


def test_a_corpus_without_words_is_refused(db, tmp_path):
    (path := tmp_path / "numbers.txt").write_text("1 2 3\n")
    with pytest.raises(kb.InputError, match="no English words"):
        db.gaps(path)


def test_uses_are_grouped_by_sense_and_a_stray_joins_the_nearest():
    vectors = {"a": [1, 0, 0], "b": [0, 1, 0], "c": [1, 0, 0], "d": [0, 1, 0], "e": [0, 0.3, 1]}
    uses = [tally.Use(name, np.array(vector)) for name, vector in vectors.items()]
    assert by_sense(uses) == [["b", "d", "e"], ["a", "c"]]


def test_a_misprint_is_told_from_a_new_word():
    misprints = ["teh", "recieve", "goverment", "definately", "seperate", "untill", "compuyer"]
    words = ["app", "vlog", "selfie", "inbox", "phishing", "doxing", "vape", "emoji", "login"]
    found = [w for w in misprints + words if is_misprint(w, lambda x: zipf_frequency(x, "en"))]
    assert found == misprints


def test_wrapped_lines_are_joined_and_an_endless_one_is_cut(tmp_path):
    wrapped = "This line was wrapped by a program at about column sixty, and\ngoes on here."
    (path := tmp_path / "text.txt").write_text(f"{wrapped}\nred shoes\n{'A word. ' * 2_000}")
    first, second, *rest = passages(path)
    assert (first, second) == (wrapped, "red shoes")
    assert "".join(rest).split() == ["A", "word."] * 2_000
    assert max(map(len, rest)) <= PASSAGE

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders.errors import ReadError
from kb_loaders.sentences import MarkedSentence, read_sentences, sentence
from kb_loaders.text import MAX_LINE

LINE = json.dumps({"Text": "a café bug", "start": 7, "end": 10.0}, ensure_ascii=False)
BUG = MarkedSentence("a café bug", 7, 10)


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "sentences.jsonl"
    path.write_bytes(text.encode(encoding))
    return list(read_sentences(path, sentence))


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_line_ends_marks_and_empty_lines(tmp_path, end):
    text = end.join([LINE, " ", "a café **bug**"])
    assert read(tmp_path, text, "utf-8-sig") == [BUG, None, BUG]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_what_excel_saves_is_read(tmp_path, encoding):
    assert read(tmp_path, f"{LINE}\r\n{LINE}", encoding) == [BUG, BUG]


def test_what_is_no_text_is_refused_whole(tmp_path):
    with pytest.raises(ReadError, match="line 1: this is not UTF-8"):
        read(tmp_path, LINE, "utf-32")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"[{LINE}]", "JSON list"),
        ('{"text": "a bug", "start": "2", "end": 5}', "whole numbers"),
        ('{"sentence": "a *bug*"}', '"text"'),
        ('{"text": "\\ud800 *bug*"}', "UTF-8"),
        ('{"text": ' + "[" * 100_000, "not valid JSON"),
        ("x" * (2 * MAX_LINE + 5), "limit"),
    ],
    ids=lambda value: value[:12],
)
def test_reading_goes_on_after_a_bad_line(tmp_path, line, cause):
    error, good = read(tmp_path, f"{line}\n{LINE}")
    assert cause in str(error)
    assert good == BUG


PLAIN = st.text(st.characters(exclude_characters="*", exclude_categories=["Cs"]), max_size=20)


@given(PLAIN, st.text(st.characters(categories=["L"]), min_size=1, max_size=20), PLAIN)
def test_asterisks_become_offsets(before, word, after):
    found = sentence({"text": f"{before}*{word}*{after}"})
    assert found == MarkedSentence(before + word + after, len(before), len(before + word))

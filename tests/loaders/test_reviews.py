import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from kb.api.sheets import QUEUE_COLUMNS, VERDICT_COLUMNS
from kb.export.sheets import write_sheet
from kb_loaders.errors import ReadError
from kb_loaders.reviews import read_sheet

TABLES = Path(__file__).with_name("tables")
HEADER = "word\tsynset\tverdict\tnote\n"


def read(folder, text):
    (folder / "sheet.txt").write_text(text)
    return read_sheet(folder / "sheet.txt")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ('synset\tnote\tword\tverdict\ns\t"a\nb"\tsnag\ty\ns\t\trule\ty\n', "a b"),
        (HEADER + 'snag\ts\ty\t"not\nbug\ts\ty"\nrule\ts\ty\t\n', "not bug s y"),
        (HEADER + 'snag\ts\ty\t"big\nrule\ts\ty\t\n', '"big'),
        ('word\tverdict\t"my\nown"\tsynset\nsnag\ty\t\ts\nrule\ty\t\ts\n', ""),
        ("note,synset,word,verdict\n# 1 choice,s,snag,y\n,s,rule,y\n", "# 1 choice"),
    ],
)
def test_a_note_neither_hides_a_verdict_nor_makes_one(tmp_path, text, note):
    verdicts, *others = read(tmp_path, text)
    assert [(row.word, row.note) for row in verdicts] == [("snag", note), ("rule", "")]
    assert others == [0, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER + 'snag\ts\ty\t"big\nrule\ts\ty\t5"\n', "line 2: the quotes here and on line 3"),
        (f"snag\ts\ty\t\n{HEADER}rule\ts\ty\t\n", "line 1: this verdict stands above the header"),
        (HEADER + 'snag\ts\ty\t"a\nb"\nrule\ts\tperhaps\n', "line 4: 'perhaps' is no verdict"),
        ("word\tsynset\topinion\n", "line 1: the column verdict is missing, and 'opinion' would"),
        (HEADER + "snag\ts\ty\t\nrule,rule.n.01,accept,\n", "line 3: a whole verdict is in one"),
    ],
)
def test_a_doubtful_sheet_names_the_line(tmp_path, text, message):
    with pytest.raises(ReadError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
@given(note=st.text("'=-+@1a\"#,;\x07", max_size=5))
@example(note="'=1+1")
def test_a_note_comes_back_as_it_was_exported(tmp_path_factory, name, note):
    path = tmp_path_factory.getbasetemp() / name
    write_sheet(path, HEADER.split(), [["snag", "s", "accept", note]])
    assert read_sheet(path).verdicts[0].note == note


@pytest.mark.parametrize("columns", [QUEUE_COLUMNS, VERDICT_COLUMNS])
def test_only_a_reviewers_own_column_is_named_as_unused(tmp_path, caplog, columns):
    read(tmp_path, "\t".join([*columns, "remarks"]))
    assert "left out 'remarks'. " in caplog.text


def test_a_workbook_is_read_past_the_size_that_it_declares():
    sheet = read_sheet(TABLES / "reviews-stale-dimension.xlsx")
    assert [row.word for row in sheet.verdicts] == ["snag", "principle", "glossy"]


def test_a_workbook_whose_sheet_is_cut_short_is_refused():
    with pytest.raises(ReadError, match=r"cut-sheet\.xlsx is damaged.*Save it again"):
        read_sheet(TABLES / "reviews-cut-sheet.xlsx")


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/workbook.xml"])
def test_a_workbook_that_lacks_a_part_is_refused(tmp_path, part):
    with (
        zipfile.ZipFile(TABLES / "reviews-stale-dimension.xlsx") as whole,
        zipfile.ZipFile(tmp_path / "a.xlsx", "w") as damaged,
    ):
        for name in set(whole.namelist()) - {part}:
            damaged.writestr(name, whole.read(name))
    with pytest.raises(ReadError, match="is damaged"):
        read_sheet(tmp_path / "a.xlsx")


def test_later_sheets_are_counted_and_named(tmp_path, caplog):
    workbook = openpyxl.Workbook()
    for sheet in (workbook.active, workbook.create_sheet("Tuesday")):
        sheet.append(["word", "synset", "verdict"])
        sheet.append(["snag", "s", "y"])
    workbook.create_sheet("Empty")
    workbook.save(tmp_path / "a.xlsx")
    assert read_sheet(tmp_path / "a.xlsx").passed_over == 2
    assert "Tuesday" in caplog.text and "Empty" not in caplog.text

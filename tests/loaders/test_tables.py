import csv
import gzip
import io
import tarfile
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kb_loaders import archives
from kb_loaders.errors import ReadError
from kb_loaders.tables import read_table
from kb_loaders.text import MAX_LINE, lines

COLUMNS = {"word": ["lemma", "term"], "paraphrase": [], "score": []}
CLEAN = [("bug", "glitch", "3.5"), ("règle", "rule", "")]


def read(path):
    rows = read_table(path, COLUMNS, required=["word", "paraphrase"])
    return [tuple(row.cells.values()) for row in rows]


def saved(folder, content, name="table.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


@pytest.mark.parametrize(
    "content",
    [
        "bug\tglitch\t3.5\nrègle\trule",
        "\ufeffword,paraphrase,score\r\nbug,glitch,3.5\r\nrègle,rule,\r\n",
        "sep=;\rWORD;Paraphrase;Score\rbug;glitch;3.5\r;;\rrègle;rule;\r",
        "bug;glitch;3.5\nrègle;rule;\n",
        'My pairs, 2024\n\nScore,note,Lemma,paraphrase\n"3.5","a\nb",bug,glitch\n,,règle, rule\n',
        '# by hand\n"bug"\t"glitch"\t3.5\t\t\n\nrègle\trule\n',
        gzip.compress("bug|glitch|3.5\nrègle|rule\n".encode()),
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    assert read(saved(tmp_path, content)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_excels_encodings_are_read_however_late_the_first_accent(tmp_path, caplog, encoding):
    text = "bug\tglitch\t3.5\r\n" * 20_000 + "règle\trule\r\n"
    assert read(saved(tmp_path, text.encode(encoding)))[-2:] == CLEAN
    assert ("read as Windows-1252" in caplog.text) == (encoding == "cp1252")


@given(st.text(st.characters(exclude_characters="\0\r\n\ufeff", exclude_categories=["Cs"])))
def test_utf8_is_never_taken_for_anything_else(tmp_path_factory, text):
    assert list(lines(saved(tmp_path_factory.getbasetemp(), f"a{text}"))) == [(1, f"a{text}")]


def test_a_columns_own_name_beats_another_heading(tmp_path):
    assert read(saved(tmp_path, "lemma,word,paraphrase,score\nx,bug,glitch,3.5\n")) == CLEAN[:1]


def test_columns_that_are_not_used_are_named(tmp_path, caplog):
    read(saved(tmp_path, "word,paraphrase,,\nbug,glitch,,\n"))
    assert not caplog.text
    read(saved(tmp_path, "word,lemma,paraphrase,,rating\nbugs,bug,glitch,n,4\n"))
    assert "left out 'lemma', column 4, which has no heading, 'rating'. The col" in caplog.text


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in [["My pairs"], [], list(COLUMNS), *CLEAN]:
        workbook.active.append(row)
    workbook.save(tmp_path / "table.xlsx")
    assert read(tmp_path / "table.xlsx") == CLEAN


def test_excels_escaped_line_end_is_no_text(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["bug_x000D_\n", "glitch", 3.5])
    workbook.save(tmp_path / "table.xlsx")
    assert read(tmp_path / "table.xlsx") == CLEAN[:1]


def test_joined_tables_may_spell_their_headers_differently(tmp_path):
    joined = "word,paraphrase,score\nbug,glitch,3.5\n\ufeffWord,Paraphrase,Score\nrègle,rule,\n"
    assert read(saved(tmp_path, joined)) == CLEAN


def test_rows_above_a_header_that_was_sorted_down_are_named(tmp_path, caplog):
    read(saved(tmp_path, "My pairs\nword,paraphrase\nbug,glitch\n"))
    assert not caplog.text
    read(saved(tmp_path, "bug,glitch\nrule,law\nword,paraphrase\nzoo,park\n"))
    assert "left out lines 1 to 2, above the header" in caplog.text


def test_a_stray_quote_does_not_join_tab_separated_lines(tmp_path):
    assert read(saved(tmp_path, '"\tquote\nbug\tglitch\n'))[1] == ("bug", "glitch", "")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("bug\nword\nrule\n", "bug/word/rule"),
        ("ice cream\nhot dog\nword\nbug\n", "ice cream/hot dog/word/bug"),
        ("ice cream,n\nword,v\n", "ice cream/word"),
        ("word,n\nbug,n\n", "word/bug"),
        ("word\t12\nbug\t3\n", "word/bug"),
        ("word\nbug\nword\n", "bug/word"),
        ("My targets\n\nword\nbug\n", "bug"),
        ("Targets\nword,remark\nbug,mine\n", "bug"),
        ("# mine\nword\n# nouns\nbug\n", "bug"),
        ('"tis\nbug\n5"\n', '"tis/bug/5"'),
    ],
)
def test_a_list_keeps_its_entries_and_drops_its_header(tmp_path, content, words):
    rows = read_table(saved(tmp_path, content), {"word": [], "pos": []}, required=["word"])
    assert [row.cells["word"] for row in rows] == words.split("/")


def test_a_name_above_a_heading_could_be_a_title_or_an_entry(tmp_path):
    with pytest.raises(ReadError, match="line 2: 'word' could be a header"):
        list(read_table(saved(tmp_path, "New York\nword\nbug\n"), {"word": []}, ["word"]))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a\tb\nr\xc3\xa8gle\trule\ncaf\xe9\tbar\n", "line 2: this line is UTF-8, and others"),
        ("a\tb\n".encode("utf-32"), "line 1: this is not UTF-8"),
        ("a\tb\n".encode("utf-16")[:-1], "cut short"),
        ("paraphrase\nglitch\n", "line 1: the column word is missing. Correct"),
        ("Mine\nword,twin,score\n", "line 2: the column paraphrase is missing, and 'twin' would"),
        ("word,paraphrase,score\na,b,3,5\n", "line 2: expected at most 3 cells"),
        ("Term,lemma,paraphrase\na,b,c\n", "line 1: 'Term' and 'lemma' could both be the word"),
        ('a,b\n"c,d\ne,f\n', "line 2: a quoted cell is not closed"),
        ("sofa,divan\nterm,paraphrase\n", "line 2: 'term, paraphrase' could be a header"),
        ("a,b\n\n" * 4 + "term,paraphrase\n", "line 9: 'term, paraphrase' could be a header"),
        ("<!DOCTYPE html><title>404</title>", "is a web page"),
        (gzip.compress(b"a\tb\n" * 1000)[:-12], "cut short"),
        ("a" * (MAX_LINE + 1), "line 1: the line passes the limit"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_bad_tables_name_the_cause(tmp_path, content, message):
    with pytest.raises(ReadError, match=message):
        read(saved(tmp_path, content))


cells = st.text("ab é,;|\"'=", min_size=1).map(str.strip).filter(bool)


@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from("\t,;"))
def test_what_a_spreadsheet_writes_is_read_back(tmp_path_factory, rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("word", "paraphrase"), *rows])
    path = saved(tmp_path_factory.getbasetemp(), text.getvalue())
    assert [row[:2] for row in read(path)] == rows


def test_an_archive_over_the_limit_is_refused_unopened(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED", 1000)
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("zeros", bytes(2000))
    with pytest.raises(ReadError, match="limit"), archives.unpacked(tmp_path / "big.zip"):
        pass


def tar(path, **members):
    with tarfile.open(path, "w") as archive:
        for name, kind in members.items():
            member = tarfile.TarInfo(name)
            member.type = kind
            archive.addfile(member)
    return path


def test_a_tar_gives_its_plain_files_without_the_filters_of_later_pythons(tmp_path, monkeypatch):
    monkeypatch.delattr(tarfile.TarFile, "extract")
    path = tar(tmp_path / "a.tar", **{"dict/data": tarfile.REGTYPE, "link": tarfile.SYMTYPE})
    with archives.unpacked(path) as folder:
        assert sorted(folder.rglob("*")) == [folder / "dict", folder / "dict" / "data"]


def test_a_tar_cannot_write_outside_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    path = tar(tmp_path / "a.tar", **{"../outside": tarfile.REGTYPE})
    with pytest.raises(ReadError, match="damaged"), archives.unpacked(path):
        pass
    assert list(tmp_path.iterdir()) == [path]


def test_a_corpus_on_one_line_can_come_in_pieces(tmp_path):
    text = "word " * MAX_LINE
    assert "".join(piece for _, piece in lines(saved(tmp_path, text), in_pieces=True)) == text

"""Thesauri, glosses and translations, as people save them."""

import gzip
from collections import Counter
from pathlib import Path

import openpyxl
import pytest

from kb_loaders import translations
from kb_loaders.errors import ReadError
from kb_loaders.glosses import read_glosses
from kb_loaders.thesaurus import read_thesaurus

CASES = Path(__file__).with_name("cases")
ENTRIES = {"happy": {"glad", "in high spirits"}, "fish": {"café"}}
OMW = "# Essai\tfra\t-\tMIT\n00001740-n\tfra:lemma\tEntité\n00001740-n\tfra:def\t0\tce qui est\n"


@pytest.fixture
def write(tmp_path):
    def file_of(content, name="words.txt"):
        path = tmp_path / name
        if isinstance(content, str):
            path.write_bytes(content.encode())
        else:
            workbook = openpyxl.Workbook()
            for row in content:
                workbook.active.append(row)
            workbook.save(path)
        return path

    return file_of


@pytest.mark.parametrize(
    "text",
    [
        "happy,glad,in high spirits\nfish,café\n",
        "\ufeff# mine\r\nHappy; glad; in_high_spirits;\r\n\r\nﬁsh;cafe\u0301\r\n",
        "happy: glad, in high spirits\nfish => café\n",
        "happy\tglad\t0.9\nhappy\tin high spirits\t1e-3\nfish\tcafé\t2\n",
        ",happy,glad,in high spirits\n,fish,café,\n",
        "headword,synonyms\nhappy,glad,in high spirits\nfish,café\n",
        'Synonyms,POS,Word\n"glad,\nin high spirits",adjective,happy\ncafé,noun,fish\n',
        "Mine\n\nterm;synonym 1;synonym 2;note\nhappy;glad;in high spirits;ok\nfish;café\n",
        ",word,synonym\n0,happy,glad\n1,happy,in high spirits\n,word,synonym\n0,fish,café\n",
    ],
)
def test_a_thesaurus_as_people_save_it(write, text):
    assert read_thesaurus(write(text), Counter()) == ENTRIES


def test_a_thesaurus_names_the_columns_that_are_not_used(write, caplog):
    read_thesaurus(write("word,synonyms,antonyms\nhappy,glad,sad\n"), Counter())
    assert "left out 'antonyms'" in caplog.text


def test_glosses_take_headings_in_the_plural():
    rows = read_glosses(CASES / "glosses-plural-heading.csv")
    assert [(row.kind, " ".join(row.tokens).lower()) for row in rows] == [
        ("gloss", "a fault in code"),
        ("example", "we fixed the bug"),
    ]


def test_glosses_name_the_missing_column_and_the_unused_ones():
    message = "line 1: the column gloss or example is missing, and 'meaning', 'usage' would not"
    with pytest.raises(ReadError, match=message):
        list(read_glosses(CASES / "glosses-other-headings.csv"))


def test_a_thesaurus_in_a_workbook(write):
    rows = [["word", "synonyms"], ["happy", "glad", "in high spirits"], ["fish", "café"], ["lone"]]
    assert read_thesaurus(write(rows, "words.xlsx"), skipped := Counter()) == ENTRIES
    assert skipped == {"a line with fewer than two words": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no words"),
        ("word,synonym\n", "lists no words"),
        ("word,name\nhappy,glad\n", "line 1: the column synonym is missing, and 'name' would"),
        ("Wort;Synonyme\nfroh;heiter\n", "line 1: the column word is missing"),
        ("happy|1\n(adj)|glad|joyful\n", "line 2: this is no headword"),
        ("happy,glad\n,joyful,merry\n", "line 2: the headword is missing"),
        ("word,synonym\nhappy,glad\n,joyful\n", "line 3: the headword is missing"),
        ("word,synonyms,pos\nhappy,glad,joyful,a\n", "line 2: the row is wider"),
        ("happy,glad\nterm,synonym,name\n", "line 2: this could be a header"),
    ],
)
def test_a_doubtful_thesaurus_is_refused(write, text, message):
    with pytest.raises(ReadError, match=message):
        read_thesaurus(write(text), Counter())


def test_moby_is_read_word_for_word(shared_data):
    path = shared_data / "thesaurus" / "mthesaur.txt.gz"
    entries = read_thesaurus(path, Counter())
    rows = [
        line.lower().split(",") for line in gzip.decompress(path.read_bytes()).decode().splitlines()
    ]
    assert len(entries) == len({row[0].strip() for row in rows})
    assert [entries["bug"]] == [set(row) - {"bug"} for row in rows if row[0] == "bug"]


@pytest.mark.parametrize(
    ("name", "content", "is_omw"),
    [
        ("wn-data-fra.tab", OMW, True),
        ("french.txt", OMW.replace("fra:", ""), True),
        ("wn-data-fra.tab", "00001740-n\tlemma\tentité\n", True),
        ("mine.tab", "synset\tlanguage\tword\n00001740-n\tfra\tentité\n", False),
        ("mine.csv", "Translation;Lang;Synset ID\nEntité;FRA;00001740-n\n", False),
        ("mine.xlsx", [["00001740-n", "fra", "entité"]], False),
    ],
)
def test_translations_are_told_by_their_content(write, name, content, is_omw):
    path = write(content, name)
    assert list(translations.read_translations(path, Counter())) == [("00001740-n", "fra:entité")]
    assert translations.is_omw(path) == is_omw


def test_english_and_untranslated_rows_are_counted(write):
    path = write("bug.n.01,en_GB,insect\nbug.n.01,fra,\nbug.n.01,enm,bugge\n")
    found = list(translations.read_translations(path, skipped := Counter()))
    assert found == [("bug.n.01", "enm:bugge")]
    assert skipped == {"an English word": 1, "no word": 1}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OMW + "00001930-n fra:lemma chose\n", "line 4: expected a synset"),
        ("00001740-n,fra:lemma,entité\n", "line 1: 'fra:lemma' is no language"),
        ("fra,bug.n.01,punaise\n", "line 1: 'bug.n.01' is no language"),
        ("synset,language,word\nbug.n.01,,punaise\n", "line 2: .* all needed"),
    ],
)
def test_doubtful_translations_are_refused(write, text, message):
    with pytest.raises(ReadError, match=message):
        list(translations.read_translations(write(text), Counter()))

import csv

import openpyxl
import pytest

import kb
from tests.conftest import wipe
from tests.lexicon.wordnet import NOTICE, read_synsets, write_wndb

FILLED = {"malfunction": "Accept", "defect": " no ", "pathogen": "RELATED"}
RECORDED = {("malfunction", "accept"), ("defect", "reject"), ("pathogen", "related")}


def verdicts(db):
    return {(review.word, review.verdict) for review in db.reviews()}


def sheet(folder, text):
    (folder / "sheet.csv").write_text(text, encoding="utf-8")
    return folder / "sheet.csv"


@pytest.mark.parametrize(("suffix", "written", "saved"), [("csv", ",", ";"), ("tsv", "\t", "\t")])
def test_a_text_sheet_comes_back_as_a_spreadsheet_saves_it(
    proposed, cli, tmp_path, suffix, written, saved
):
    path = tmp_path / f"queue.{suffix}"
    cli("review", "export", path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file, delimiter=written))
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.write("Queue for Monday\r\n\r\n")
        writer = csv.DictWriter(file, sorted(rows[0]), delimiter=saved)
        writer.writeheader()
        writer.writerows(row | {"verdict": FILLED.get(row["word"])} for row in reversed(rows))

    assert "recorded: 3." in cli("review", "import", path, "--by", "ana").stderr
    assert verdicts(proposed) == RECORDED
    before = proposed.reviews()
    assert proposed.import_reviews(path, by="ana").unchanged == 3
    assert proposed.reviews() == before


def test_a_workbook_comes_back(proposed, tmp_path):
    path = proposed.export_queue(tmp_path / "queue.xlsx").path
    workbook = openpyxl.load_workbook(path)
    for *_, word, verdict in workbook.active.iter_rows(min_row=2, max_col=5):
        verdict.value = FILLED.get(word.value)
    workbook.save(path)
    assert proposed.import_reviews(path).recorded == 3
    assert verdicts(proposed) == RECORDED


@pytest.mark.parametrize("name", ["verdicts.csv", "verdicts.tsv", "verdicts.xlsx"])
def test_text_stays_text_there_and_back(proposed, tmp_path, name):
    before = [
        proposed.review(word, "bug.n.02", "accept", by="@ana", note='-1; "so", é', new=True)
        for word in ("=cmd()", "'tis", "1/2", "true", "# tag", '"quoted"')
    ]
    path = proposed.export_reviews(tmp_path / name).path
    if path.suffix == ".xlsx":
        cells = [cell for row in openpyxl.load_workbook(path).active for cell in row]
        assert {cell.data_type for cell in cells if cell.value is not None} == {"s"}
    else:
        assert "'=cmd()" in path.read_text(encoding="utf-8")
    for review in before:
        proposed.undo_review(review.word, review.synset, by=review.by)
    proposed.import_reviews(path)
    assert proposed.reviews() == before


def test_a_sheet_names_the_offensive_words_of_each_row(rude, tmp_path):
    def marks(done):
        with done.path.open(encoding="utf-8") as file:
            rows = csv.DictReader(file, delimiter="\t")
            return [(row["word"], row["offensive"]) for row in rows if row["offensive"]]

    assert marks(rude.export_queue(tmp_path / "queue.tsv")) == [
        ("fuckup", "fuckup"),
        ("critter", "misprint"),
        ("misprint", "misprint"),
    ]
    for word in ("fuckup", "defect"):
        rude.review(word, "bug.n.02", "reject")
    assert marks(rude.export_reviews(tmp_path / "verdicts.tsv")) == [("fuckup", "fuckup")]


def test_an_export_does_not_replace_a_sheet_unless_told(proposed, cli, tmp_path):
    path = sheet(tmp_path, "a morning's work")
    assert "--force" in cli("review", "export", path).stderr
    assert path.read_text() == "a morning's work"
    assert cli("review", "export", path, "--force").exit_code == 0


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("defect,bug.n.02,r,,", "line 3: 'r' is no verdict"),
        ("defect,,accept,,", "line 3: a verdict needs a word, and a synset"),
        ("critter,bug.n.01,reject,,", "line 3: line 2 has another verdict"),
        ("defect,bug.n.02,accept,bug%1:05:00::,", "line 3: bug.n.02 is not the synset of the key"),
        ("defect,bug.n.02,accept,,01/02/2024", "line 3: '01/02/2024' is not a time"),
    ],
)
def test_a_bad_row_stops_the_whole_import(proposed, tmp_path, row, message):
    path = sheet(tmp_path, f"word,synset,verdict,key,at\ncritter,bug.n.01,accept,,\n{row}\n")
    with pytest.raises(kb.InputError, match=message):
        proposed.import_reviews(path)
    assert proposed.reviews() == []


def test_rows_that_have_no_place_are_listed(proposed, tmp_path):
    rows = "critter,bug.n.01,y\n02-Jan,bug.n.01,y\ncritter,bug.n.09,y\ninsect,bug.n.01,n"
    done = proposed.import_reviews(sheet(tmp_path, f"Word,Synset,Verdict\n{rows}"))
    assert [stray.line for stray in done.strays] == [3, 4, 5]
    assert verdicts(proposed) == {("critter", "accept")}


def test_the_summary_accounts_for_every_row(proposed, cli, tmp_path):
    header, known = "word,synset,verdict", "critter,bug.n.01,y"
    rows = ["Monday", header, known, known, "# later", "", header, "defect,bug.n.02,", "a,b,y"]
    assert (
        "Verdicts recorded: 1. Known already: 1. Not recorded: 1. Rows with no verdict: 1. "
        "Titles, comments and other rows: 3."
    ) in " ".join(cli("review", "import", sheet(tmp_path, "\n".join(rows))).stderr.split())


def test_a_ligature_is_spelled_out_unless_a_stored_word_has_it(proposed, tmp_path):
    for word in ("fiasco", "ﬂaw"):
        proposed.review(word, "bug.n.01", "reject", new=True)
    rows = "word,synset,verdict\nﬁasco,bug.n.02,y\nﬂaw,bug.n.02,y\n"
    proposed.import_reviews(sheet(tmp_path, rows))
    assert verdicts(proposed) >= {("fiasco", "accept"), ("ﬂaw", "accept")}
    targets = proposed.read_targets(sheet(tmp_path, "ﬁasco\nﬂaw\n"), wordnet_only=False)
    assert targets == ["fiasco.n", "ﬂaw.n"]


def test_an_old_sheet_undoes_nothing_but_an_edited_one_counts(proposed, tmp_path):
    proposed.review("critter", "bug.n.01", "accept", by="ana")
    proposed.review("defect", "bug.n.02", "related", by="ana")
    path = proposed.export_reviews(tmp_path / "verdicts.tsv").path
    proposed.review("critter", "bug.n.01", "reject", by="ana")
    path.write_text(path.read_text().replace("related", "accept"))
    assert [stray.word for stray in proposed.import_reviews(path).strays] == ["critter"]
    assert verdicts(proposed) == {("critter", "reject"), ("defect", "accept")}


def test_a_second_edit_is_listed_until_it_is_forced(proposed, cli, tmp_path):
    proposed.review("defect", "bug.n.02", "related", by="ana")
    path = proposed.export_reviews(tmp_path / "verdicts.tsv").path
    path.write_text(path.read_text().replace("related", "accept"))
    proposed.import_reviews(path)
    path.write_text(path.read_text().replace("accept", "reject"))
    done = proposed.import_reviews(path)
    assert (done.recorded, done.unchanged) == (0, 0) and "--force" in done.strays[0].reason
    cli("review", "import", path, "--force")
    assert verdicts(proposed) == {("defect", "reject")}


@pytest.mark.parametrize("at", ["", "2999-01-01"])
def test_an_undated_sheet_undoes_no_later_verdict(proposed, tmp_path, at):
    path = sheet(tmp_path, f"word,synset,verdict,by,at\ndefect,bug.n.02,accept,ana,{at}\n")
    proposed.import_reviews(path)
    later = proposed.review("defect", "bug.n.02", "reject", by="ana")
    assert [stray.line for stray in proposed.import_reviews(path).strays] == [2]
    assert proposed.reviews() == [later]


def test_a_verdict_given_again_decides_again(proposed, tmp_path):
    for row in ("accept,ana,2020-01-01", "reject,ben,2020-01-02", "accept,ana,2020-01-03"):
        path = sheet(tmp_path, f"word,synset,verdict,by,at\ndefect,bug.n.02,{row}\n")
        assert proposed.import_reviews(path).recorded == 1
    assert [review.by for review in proposed.reviews()] == ["ben", "ana"]


def test_verdicts_move_to_another_wordnet_by_sense_key(db, tmp_path, monkeypatch):
    db.review("malfunction", "bug.n.02", "accept", by="ana", note="moves")
    db.review("critter", "beetle.n.01", "reject")
    db.review("pathogen", "virus.n.01", "accept")
    before = db.reviews()
    path = db.export_reviews(tmp_path / "verdicts.tsv").path

    # In the next edition a synset is gone, one has lost its first lemma, and one has a new lemma.
    synsets = read_synsets()
    del synsets["beetle"]
    glitch, virus = synsets["bug-glitch"], synsets["virus"]
    del glitch.lemmas[0], glitch.counts[0], glitch.lex_ids[0]
    virus.lemmas, virus.counts, virus.lex_ids = ["virus", "pathogen"], [0, 0], [0, 0]
    monkeypatch.setattr("tests.lexicon.wordnet.NOTICE", NOTICE.replace("0.1", "0.2"))
    write_wndb(synsets, tmp_path / "next")
    wipe(db)
    db.load_wordnet(tmp_path / "next")
    done = db.import_reviews(path)

    (moved,) = db.reviews()
    assert moved.synset != before[0].synset
    assert (moved.name, moved.by, moved.at, moved.note) == (
        "glitch.n.01",
        "ana",
        before[0].at,
        "moves",
    )
    assert [stray.word for stray in done.strays] == ["critter", "pathogen"]

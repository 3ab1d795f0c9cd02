"""Pairs of words that the user has barred."""

import json

import pytest

import kb


def pairs(db):
    return [(block.word, block.other, block.one_way) for block in db.blocks()]


@pytest.mark.parametrize(
    "pair", [("child", "kid"), ("Kids", "CHILDREN"), ("child.n", "kids"), (" kid ", "children")]
)
def test_a_block_holds_both_ways_and_in_any_form(proposed, pair):
    proposed.block(*pair)
    assert proposed.synonyms(["children", "kid"]) == [["youngster"], ["youngster"]]
    assert proposed.synonyms("youngster") == ["child", "kid"]
    proposed.undo_block("kid", "child")
    assert proposed.synonyms("child") == ["kid", "youngster"]


def test_a_block_holds_in_any_spelling_and_for_accepted_words(proposed):
    proposed.review("tint", "color.n.01", "accept", new=True)
    proposed.block("hue", "colours")
    proposed.block("tints", "hue")
    assert proposed.synonyms("hue") == []


def test_a_block_may_go_one_way(proposed):
    proposed.block("flu", "influenza", one_way=True)
    assert proposed.synonyms(["flu", "influenza"]) == [[], ["flu"]]
    with pytest.raises(kb.NotFound, match="kb block --list"):
        proposed.undo_block("influenza", "flu")
    proposed.block("flu", "influenza")
    assert pairs(proposed) == [("flu", "influenza", False)]


def test_rejecting_a_member_names_the_block_that_does_it(proposed, cli):
    refusal = cli("review", "reject", "influenza", "flu.n.01").stderr
    assert "`kb block flu influenza`" in refusal
    assert "Blocked: flu and influenza" in cli("block", "flu", "influenza", "--by", "ana").stderr
    (listed,) = json.loads(cli("block", "--list", "--format", "json").stdout)
    assert (listed["word"], listed["other"], listed["by"]) == ("flu", "influenza", "ana")
    assert cli("block", "--undo", "flu", "influenza").exit_code == 0
    assert proposed.blocks() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give two words"),
        (["flu"], "Give two words"),
        (["run", "away", "flee"], "in quotes"),
        (["--list", "--undo"], "Give two words"),
        (["flu", "Flu"], "both are 'flu'"),
        (["flu", " "], "cannot be a word"),
        (["flu", "a" * 5000], "cannot be a word"),
    ],
)
def test_what_is_no_pair_is_refused(proposed, cli, arguments, message):
    assert message in cli("block", *arguments).stderr
    assert proposed.blocks() == []


def test_a_misspelt_word_is_pointed_out(proposed, cli):
    assert "Did you mean influenza" in cli("block", "flu", "influensa").stderr


@pytest.mark.parametrize(
    "text",
    [
        "flu\tinfluenza\nchild\tkid\n",
        "Our blocks, May 2025\n\nOther;Word\r\nInfluenza;flu\r\n;\r\nkid;child\r\n",
        "query\tterm\tscore\nflu\tinfluenza\t0.9\nchild\tkid\t0.8\nchild\tkid\t0.7\n",
    ],
)
def test_a_table_of_pairs_loads_once(proposed, tmp_path, text):
    (path := tmp_path / "blocks.csv").write_text(text)
    assert len(proposed.import_blocks(path)) == 2
    assert proposed.import_blocks(path, one_way=True) == []
    assert pairs(proposed) == [("child", "kid", False), ("flu", "influenza", False)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("flu,influenza\nchild,\n", "line 2.*two words"),
        ("flu,influenza\nkid,kid\n", "line 2.*two words"),
        ("word,other,one_way\nflu,influenza,maybe\n", "line 2.*true or false"),
        ("from,to\nflu,influenza\n", "line 1.*could be headings"),
    ],
)
def test_a_bad_table_blocks_nothing(proposed, tmp_path, text, message):
    (path := tmp_path / "blocks.csv").write_text(text)
    with pytest.raises(kb.InputError, match=message):
        proposed.import_blocks(path)
    assert proposed.blocks() == []


def test_blocks_outlive_loads_and_travel_in_backups_and_lists(db, cli, files, tmp_path):
    db.block("flu", "influenza", by="ana", note="=our style")
    db.block("-ish", "gizmo", one_way=True)
    before = db.blocks()
    (listed := tmp_path / "blocks.tsv").write_text(cli("block", "--list", "--format", "tsv").stdout)
    db.backup(tmp_path / "backup.zip")

    db.undo_block("flu", "influenza")
    assert "New blocks: 1." in cli("block", "--input", listed).stderr
    assert db.blocks() == before

    for source in sorted(db.status().sources, key=lambda source: source.kind == "wordnet"):
        db.remove_source(source.name)
    db.load_wordnet(files.wordnet)
    assert (db.blocks(), db.synonyms("flu")) == (before, [])

    db.undo_block("flu", "influenza")
    db.restore(tmp_path / "backup.zip", overwrite=True)
    assert db.blocks() == before

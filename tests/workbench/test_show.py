import json
import subprocess
import sys

import pytest

import kb


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Bug", ["bug.n", "bug.v"]),
        (" BUG.V ", ["bug.v"]),
        ("bugs.n", ["bug.n"]),
        ("teeth", ["tooth.n"]),
        ("saw", ["saw.n", "saw.v", "see.v"]),
        ("saw.v", ["saw.v"]),
        ("glasses", ["glasses.n", "glass.n"]),
        ("us", ["us.n"]),
        ("U.S.", ["u.s..n"]),
        ("u.s..n", ["u.s..n"]),
        ("united_States", ["united states.n"]),
        ("ran away", ["run away.v"]),
        ("bright.s", ["bright.a"]),
        ("re\u0300gle", ["règle.n"]),
        ("ﬂu", ["flu.n"]),
    ],
)
def test_a_word_is_found_however_it_is_written(db, text, ids):
    assert [word.id for word in db.words(text)] == ids


def test_a_stored_ligature_is_found_as_it_is(db):
    db.review("ﬂaw", "bug.n.02", "accept", new=True)
    try:
        assert [word.id for word in db.words("ﬂaw")] == ["ﬂaw.n"]
    finally:
        db.undo_review("ﬂaw", "bug.n.02")


def test_a_notice_names_the_lemma(db, cli):
    assert "Reading 'teeth' as tooth.n." in cli("show", "teeth").stderr
    assert "Reading 'saw' also as see.v." in cli("show", "saw").stderr
    assert cli("show", "Bug").stderr == ""


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("glicth", "Did you mean glitch"),
        ("mikrophone.n", "Did you mean microphone"),
        ("bug.r", "Try bug.n or bug.v"),
        ("bug.n.09", "`kb show bug.n` lists the senses"),
        ("bug.n.00", "has no synset"),
        ("' OR 1=1 //`", "has no word"),
        ("", "has no word"),
    ],
)
def test_a_miss_gives_advice(db, text, advice):
    with pytest.raises(kb.NotFound, match=advice):
        db.show(text)


def test_a_synset_is_found_by_any_name_id_or_key(db):
    sense = db.words("bug.n")[0].senses[2]
    offset = sense.id.removesuffix("-n")
    for text in ("microbe.n.01", "bug.n.03", "Germ.N.1", "microbe.n.01.germ", sense.key):
        assert db.synset(text).id == sense.id
    for text in (sense.id, f"n{offset}", f"wn:{sense.id}"):
        assert db.synset(text).name == "microbe.n.01"


def test_a_satellite_is_found_as_an_adjective_too(db):
    sense = db.words("bright.a")[0].senses[1]
    assert "%5:" in sense.key
    as_adjective = (sense.key.replace("%5", "%3"), "bright.a.02")
    for text in (sense.key, "bright.s.01", sense.id.replace("-a", "-s"), *as_adjective):
        assert db.synset(text).id == sense.id


def test_proposals_are_the_default_models_unless_another_is_named(proposed):
    def weights(**options):
        return [(p.word, p.weight) for p in proposed.synset("bug.n.02", **options).proposals]

    assert weights() == [("malfunction", 0.9), ("defect", 0.6), ("software bug", 0.4)]
    assert weights(model="paper") == [("malfunction", 0.95)]
    with pytest.raises(kb.NotFound, match="No model named 'typo'"):
        weights(model="typo")
    proposed.query("MATCH ()-[p {model: 'default'}]->() SET p.model = 'other'", write=True)
    assert weights() == [("malfunction", 0.95), ("defect", 0.6), ("software bug", 0.4)]


def test_the_latest_verdict_decides(reviewed):
    glitch, microbe = reviewed.synset("bug.n.02"), reviewed.synset("microbe.n.01")
    assert "defect" not in glitch.members + [proposal.word for proposal in glitch.proposals]
    assert (microbe.members, microbe.proposals) == (["microbe", "bug", "germ", "pathogen"], [])
    (pathogen,) = reviewed.words("pathogen")
    assert [(sense.name, sense.rank) for sense in pathogen.senses] == [("microbe.n.01", None)]


def test_a_word_reads_as_a_dictionary_entry(reviewed, cli):
    lines = cli("show", "bug", "--pos", "noun", env={"COLUMNS": "64"}).stdout.splitlines()
    assert max(map(len, lines)) == 64
    assert lines[0].startswith("bug · noun · 4 senses ─")
    assert lines[8:15] == [
        "  2  bug, glitch, error (bug.n.02)",
        "     a fault in a computer program or machine",
        "     “the programmer fixed the bug in the software”",
        "     rejected     defect",
        "     hypernym     flaw.n.01",
        "     proposed     malfunction 0.90, software bug 0.40",
        "",
    ]
    assert lines[15] == "  3  microbe, bug, germ, +pathogen (microbe.n.01)"
    assert lines[-1].endswith("virus, germ ≈ microbe.n.01")


def test_a_new_word_shows_what_it_may_mean(proposed, cli):
    page = cli("show", "software", "bug").stdout
    assert "not in WordNet" in page
    assert "may mean     bug.n.02 0.40 a fault in a computer program" in page


def test_json_and_tsv_hold_the_whole_entry(proposed, cli):
    (word,) = json.loads(cli("show", "bug.n", "--format", "json").stdout)
    assert word["senses"][1]["proposals"][0] == {
        "word": "malfunction",
        "weight": 0.9,
        "offensive": False,
    }
    assert word["clusters"][0]["words"] == ["virus", "germ"]
    facts = cli("show", "bug.n", "--format", "tsv").stdout.splitlines()
    assert "bug.n\tbug.n.02\tproposal\tmalfunction\t0.9" in facts
    assert "\tunited_states.n.01\tinstance_hypernym\tcountry.n.01\t" in (
        cli("show", "us.n.01", "--format", "tsv").stdout.splitlines()
    )


def test_entailment_is_shown_from_the_word_to_its_paraphrase(db, cli, tmp_path):
    (tmp_path / "pack").write_text(
        "[NN] ||| beetle ||| insect ||| PPDB2.0Score=3 ||| 0-0 ||| ForwardEntailment\n"
        "[NN] ||| insect ||| bug ||| PPDB2.0Score=3 ||| 0-0 ||| Equivalence\n"
    )
    (tmp_path / "table.csv").write_text(
        "word,paraphrase,entailment\ninsect,animal,ForwardEntailment\n"
    )
    db.load_ppdb(tmp_path / "pack")
    db.load_ppdb(tmp_path / "table.csv")
    labels = {p.word: p.entailment for p in db.words("insect")[0].paraphrases if p.entailment}
    assert labels == {
        "beetle": "ReverseEntailment",
        "bug": "Equivalence",
        "animal": "ForwardEntailment",
    }
    assert "entailment   ReverseEntailment (narrower): insect\n" in cli("show", "animal").stdout
    assert "\tentailment:Equivalence\tbug\t" in cli("show", "insect", "--format", "tsv").stdout


@pytest.mark.parametrize(
    ("word", "step"),
    [("upon", "kb place upon --definition TEXT"), ("upon.x", "kb review accept upon SYNSET")],
)
def test_advice_on_a_part_of_speech_leads_somewhere(proposed, cli, word, step):
    proposed.query(
        "MERGE (w:Word {id: 'upon.x'}) SET w.name = 'upon', w.pos = 'x', w.in_wordnet = false",
        write=True,
    )
    advice = cli("explain", word, "bug.n.02").stderr
    assert "Try" not in advice
    assert f"`{step}`" in advice
    assert cli("review", "accept", "upon", "bug.n.02").exit_code == 0


def test_show_before_load_says_what_to_run(empty_db, cli):
    result = cli("show", "bug")
    assert (result.exit_code, "Run `kb load` first" in result.stderr) == (1, True)


def test_a_look_up_imports_no_heavy_library(db):
    db.show("bug")  # which renews the snapshot
    show = "kb.cli.main(['show', 'bug'], standalone_mode=False)"
    code = f"import sys, kb.cli; {show}; print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    modules = set(printed.splitlines()[-1].split())
    assert "kb.cli.show" in modules
    assert not modules & {"gensim", "lxml", "matplotlib", "nltk", "neo4j", "sklearn", "torch"}

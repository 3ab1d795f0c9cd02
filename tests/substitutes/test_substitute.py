import io
import json
from contextlib import closing

import pytest

import kb
from kb_cypher import Graph

GERM = "Antibiotics kill the *bug* that causes the disease."


def lemmas(found):
    return [substitute.lemma for substitute in found.substitutes]


def by_lemma(found):
    return {substitute.lemma: substitute for substitute in found.substitutes}


@pytest.mark.parametrize(
    ("sentence", "sense", "good", "bad"),
    [
        (GERM, "microbe.n.01", "germ", "glitch"),
        ("The programmer fixed a *bug* in the software.", "bug.n.02", "glitch", "germ"),
        ("A green *bug* crawled over the leaf.", "bug.n.01", "insect", "glitch"),
    ],
)
@pytest.mark.usefixtures("db")
def test_the_sentence_decides_the_sense(db, sentence, sense, good, bad):
    found = db.substitute(sentence, top=50)
    assert (found.lemma, found.pos, found.sense) == ("bug", "n", sense)
    assert lemmas(found).index(good) < lemmas(found).index(bad)
    assert by_lemma(found)[good].sense == sense


@pytest.mark.parametrize(
    ("sentence", "target"),
    [
        ("I *saw* a mouse.", "see.v"),
        ("She goes for a *run* every morning.", "run.n"),
        ("Stop *bugging* me.", "bug.v"),
        ("The thieves *ran away* from the police.", "run away.v"),
        ("A new *guideline* forbids it.", "guideline.n"),
    ],
)
@pytest.mark.parametrize("fixture", ["db", "db"])
def test_lemma_and_part_of_speech_are_found(request, fixture, sentence, target):
    found = request.getfixturevalue(fixture).substitute(sentence)
    assert f"{found.lemma}.{found.pos}" == target
    assert found.substitutes


@pytest.mark.parametrize(
    ("sentence", "lemma", "form"),
    [
        ("*Bugs* crawled over the leaf.", "insect", "Insects"),
        ("NO *RULES* HERE", "regulation", "REGULATIONS"),
        ("The thief *ran* from the police.", "run away", None),
        ("The thief *ran* from the police.", "flee", "fled"),
        ("She is *brighter* than me.", "intelligent", "more intelligent"),
        ("She lives in the *US* now.", "america", "America"),
    ],
)
def test_forms_fit_the_sentence(db, sentence, lemma, form):
    forms = {s.lemma: s.form for s in db.substitute(sentence, top=100).substitutes}
    assert forms.get(lemma) == form


@pytest.mark.parametrize("ranker", ["default", "addcos"])
def test_the_word_its_respellings_and_antonyms_are_never_offered(db, ranker):
    sentences = ["a *bright* room", "send an *e-mail*", "a nice *colour*", "a *fast* car"]
    bright, mail, colour, fast = map(lemmas, db.substitute(sentences, top=100, ranker=ranker))
    assert "shiny" in bright
    assert not {"bright", "dark", "dim", "stupid"} & set(bright)
    assert "email" not in mail
    assert "hue" in colour and "color" not in colour
    assert "slow" not in fast


@pytest.mark.usefixtures("db")
def test_given_candidates_are_all_ranked_and_no_others(db):
    given = ["bug", "Germs", "xyzzy", "", "insect", *(f"word {n}" for n in range(10))]
    found = db.substitute(GERM, candidates=given)
    assert sorted(lemmas(found)) == sorted(given)
    assert (found.substitutes[0].lemma, found.substitutes[0].form) == ("Germs", "germ")
    assert lemmas(found)[-1] == "bug"
    assert by_lemma(found)["xyzzy"].origin == ["given"]
    scores = [substitute.score for substitute in found.substitutes]
    assert scores == sorted(scores, reverse=True)
    assert db.substitute(GERM, candidates=[]).substitutes == []


def test_an_unknown_word_has_no_substitutes_but_ranks_candidates(db):
    assert db.substitute("a *xyzzy* here").substitutes == []
    assert lemmas(db.substitute("a *xyzzy* here", candidates=["germ"])) == ["germ"]


@pytest.mark.usefixtures("db")
def test_a_batch_equals_its_sentences_one_by_one(db):
    sentences = [GERM, {"text": "a bright child", "start": 2, "end": 8, "pos": "ADJ"}]
    assert db.substitute(sentences) == [db.substitute(sentence) for sentence in sentences]


@pytest.mark.usefixtures("db")
def test_reviews_are_honoured(db):
    assert "virus" in lemmas(db.substitute(GERM))
    db.review("virus", "microbe.n.01", "reject")
    db.review("pathogen", "microbe.n.01", "accept")
    found = db.substitute(GERM, top=100)
    assert "virus" not in lemmas(found)
    assert by_lemma(found)["pathogen"].origin == ["review", "paraphrase"]
    assert db.substitute("Soap kills *pathogens*.").sense == "microbe.n.01"


@pytest.mark.usefixtures("db")
def test_attachments_and_clusters_are_drawn_on(db, tmp_path):
    db.query(
        "MATCH (w:Word {id: 'directive.n'}), (s:Synset {name: 'microbe.n.01'}) "
        "CREATE (w)-[:ATTACHED_TO {weight: 0.9, model: 'default'}]->(s)",
        write=True,
    )
    inventory = tmp_path / "mine.txt"
    inventory.write_text("bug.n :: germ virus lurgy\nbug.n :: insect beetle fly\n")
    db.load_clusters(inventory)
    found = by_lemma(db.substitute(GERM, top=100, inventory="mine"))
    assert (found["directive"].origin, found["directive"].sense) == (["attachment"], "microbe.n.01")
    assert found["lurgy"].origin == ["cluster"]

    filtered = db.substitute(GERM, ranker="addcos", inventory="mine")
    assert set(lemmas(filtered)[:3]) == {"germ", "virus", "lurgy"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": "no mark"}, "asterisks"),
        ({"text": "*two* *marks*"}, "2 words are marked"),
        ({"text": "a bug", "start": 2, "end": 9}, "5 characters"),
        ({"text": GERM, "candidates": "germ"}, "list of words"),
        ({"text": GERM, "pos": "q"}, "part of speech"),
        ({"text": GERM, "top": 0}, "1 or more"),
        ({"text": GERM, "ranker": "best"}, "no ranker"),
        ({"text": GERM, "ranker": "synvsm"}, "--corpus"),
        ({"text": GERM, "encoder": "folder"}, "--ranker encoder"),
        ({"text": GERM, "inventory": "none"}, "No inventory"),
    ],
)
def test_bad_arguments_are_explained(db, arguments, message):
    with pytest.raises(kb.InputError, match=message):
        db.substitute(**arguments)


@pytest.mark.usefixtures("db")
def test_the_command_prints_a_table_and_the_sense(db, cli):
    result = cli("substitute", GERM, "--top", 3)
    assert "microbe.n.01: a tiny organism" in result.stderr
    assert result.stdout.split()[:5] == ["form", "lemma", "score", "sense", "origin"]
    assert len(result.stdout.splitlines()) == 5


def test_a_bad_line_loses_no_other(db, cli, tmp_path):
    good = json.dumps({"text": "a bug", "start": 2, "end": 5, "candidates": ["germ"]}).encode()
    lines = [
        good,
        b"{broken",
        b"",
        b"caf\0 *bug*",
        b'{"text": "*bug*", "pos": "q"}',
        b"*Bugs* fly",
    ]
    path = tmp_path / "sentences.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + b"\r\n".join(lines))
    result = cli("substitute", "--input", path, "--format", "json")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [n for n, answer in enumerate(answers, 1) if answer["substitutes"]] == [1, 6]
    assert result.exit_code == 1
    assert all(f"line {number}:" in result.stderr for number in (2, 4, 5))

    rows = cli("substitute", "--input", path, "--format", "tsv").stdout.splitlines()
    assert rows[0] == "sentence\tlemma\tform\tscore\tsense\torigin"
    assert rows[1].startswith("1\tgerm\tgerm\t") and rows[-1].startswith("6\t")


def test_it_needs_only_a_wordnet_and_vectors(db, empty_db, files):
    with pytest.raises(kb.StateError, match="kb load"):
        empty_db.substitute(GERM)
    empty_db.load_wordnet(files.wordnet)
    with pytest.raises(kb.StateError, match="kb load vectors"):
        empty_db.substitute(GERM)
    empty_db.load_vectors(files.vectors, name="default")
    assert "germ" in lemmas(empty_db.substitute(GERM))


def test_a_word_is_read_from_the_graph_once(db, monkeypatch):
    first, asked, rows = db.substitute(GERM), [], db.graph.rows
    monkeypatch.setattr(db.graph, "rows", lambda name, **k: asked.append(name) or rows(name, **k))
    assert db.substitute(GERM) == first
    assert not asked


def attach_as_in_browser(db, word):
    with closing(Graph(db.graph.address)) as other, other.session() as session:
        session.run(
            "MATCH (w:Word {id: $word}), (s:Synset {name: 'microbe.n.01'}) "
            "CREATE (w)-[:ATTACHED_TO {weight: 0.9, model: 'default'}]->(s)",
            word=word,
        ).consume()


def test_what_another_client_writes_shows_in_the_next_call(db):
    assert "directive" not in lemmas(db.substitute(GERM, top=100))
    attach_as_in_browser(db, "directive.n")
    assert "directive" in lemmas(db.substitute(GERM, top=100))


def test_what_another_client_writes_shows_in_the_next_line_of_a_stream(db, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(f"{GERM}\n{GERM}\n".encode())))
    answers = db.substitute_file("-", top=100)
    assert "directive" not in lemmas(next(answers))
    attach_as_in_browser(db, "directive.n")
    assert "directive" in lemmas(next(answers))

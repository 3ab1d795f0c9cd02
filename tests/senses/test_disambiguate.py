import json
import subprocess
import sys

import pytest

import kb
from kb.api.senses import reader
from kb_analytics.doc import Span

GERM = "Antibiotics kill the *bug* that causes the disease."
GLITCH = "The programmer fixed a *bug* in the software."


def read(found):
    return [(found.text[word.start : word.end], word.name) for word in found.words]


@pytest.mark.parametrize(
    ("text", "name", "key"),
    [
        (GERM, "microbe.n.01", "bug%1:05:01::"),
        (GLITCH, "bug.n.02", "bug%1:26:00::"),
        ("A green *bug* crawled over the leaf.", "bug.n.01", "bug%1:05:00::"),
    ],
)
def test_the_sentence_decides_the_sense(db, text, name, key):
    found = db.disambiguate(text)
    (word,) = found.words
    assert (found.text, read(found)) == (text.replace("*", ""), [("bug", name)])
    assert (word.lemma, word.pos, word.key) == ("bug", "n", key)
    assert word.definition == db.synset(word.synset).definition
    assert 0.25 < word.probability <= 1


def chance(db, synset, text):
    start = text.index("bug")
    span = Span(text, start, text.index(" ", start), "n")
    ((token,),) = (doc.tokens for doc in reader(db).read([span]))
    return token.belief[[db.snapshot.synsets[s.synset] for s in token.senses].index(synset)]


def test_a_rare_sense_is_known_by_the_loaded_wordnets_example(db):
    microbe, text = db.synset("microbe.n.01").id, "Half the class caught a bug and had a fever."
    db.remove_source("semcor")
    with_example = chance(db, microbe, text)
    db.query("MATCH (s:Synset {id: $id}) SET s.examples = []", {"id": microbe}, write=True)
    assert with_example > 1.25 * chance(db, microbe, text)


def test_loaded_examples_make_their_sense_likelier(db, tmp_path):
    def chance_of(synset):
        return chance(db, synset, "The embassy was swept for bugs .")

    (wiretap,) = (s.id for s in db.words("wiretap.n")[0].senses)
    before = chance_of(wiretap)
    (file := tmp_path / "ours.tsv").write_text(
        "synset\tgloss\texample\n"
        f"{wiretap}\t\tThey swept the embassy for bugs.\n"
        f"{wiretap}\t\tThe room was swept for bugs every week.\n"
    )
    db.load_glosses(file)
    assert 1 - chance_of(wiretap) < 0.6 * (1 - before)


def test_every_content_word_is_tagged_and_no_name_or_function_word(db):
    text = "🙂 The thieves ran away from Mr. Law in the US.\n\nShe saw the children's teeth."
    words = db.disambiguate(text).words
    assert [(text[w.start : w.end], f"{w.lemma}.{w.pos}") for w in words] == [
        ("ran away", "run away.v"),
        ("saw", "see.v"),
        ("children", "child.n"),
        ("teeth", "tooth.n"),
    ]


def test_a_marked_word_is_read_as_the_phrase_that_it_is_part_of(db):
    (word,) = db.disambiguate("The thief *ran* away.").words
    assert (word.lemma, word.start, word.end, word.spans) == ("run away", 10, 13, [(10, 18)])


def test_offsets_and_a_part_of_speech_may_be_given(db):
    assert read(db.disambiguate("a run", 2, 5, pos="verb"))[0][1].split(".")[1] == "v"
    request = {"text": "a run", "start": 2, "end": 5, "pos": "n"}
    assert db.disambiguate(request).words[0].pos == "n"
    assert db.disambiguate("the *cash*", pos="v").words == []


def test_asterisks_can_be_plain_text(db):
    found = db.disambiguate("*money* and *cash*", asterisks=False)
    assert [form for form, _ in read(found)] == ["money", "cash"]


def test_an_answer_depends_on_no_other_text(db):
    texts = [GERM, "The queen ruled the country. The bull charged.", GLITCH, "a bright *child*"]
    together = db.disambiguate(texts)
    for text, expected in reversed(list(zip(texts, together, strict=True))):
        with kb.open() as fresh:
            assert fresh.disambiguate(text) == expected


def test_a_long_text_is_read_a_sentence_at_a_time(db):
    one = GLITCH.replace("*", "")
    alone, within = db.disambiguate([one, f"The bull charged. {one} " * 200])
    expected = [(word.name, word.probability) for word in alone.words]
    assert [(word.name, word.probability) for word in within.words[-len(expected) :]] == expected
    assert len(db.disambiguate("money " * 1000).words) == 1000


def test_vectors_are_kept(db, monkeypatch):
    expected = db.disambiguate(GERM)
    monkeypatch.delattr("kb_analytics.senses.encoder.SentenceEncoder.text_vectors")
    with kb.open() as fresh:
        assert fresh.disambiguate(GERM) == expected


@pytest.mark.parametrize("text", ["", " \n", "xyzzy plugh", "the of and", "a *xyzzy*", "\0?!"])
def test_a_text_with_no_known_word_has_no_words(db, text):
    assert db.disambiguate(text).words == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": "a bug", "start": 2, "end": 9}, "5 characters"),
        ({"text": "a bug", "start": -1, "end": 5}, "mark no word"),
        ({"text": "a bug", "start": 2}, "both be whole numbers"),
        ({"text": "the bugs ran", "start": 4, "end": 7}, "cuts a word"),
        ({"text": "🙂 bugs ran", "start": 3, "end": 7}, "UTF-16"),
        ({"text": "*two* *marks*"}, "2 words are marked"),
        ({"text": "a bug", "pos": "n"}, "for one word"),
        ({"text": GERM, "pos": "q"}, "part of speech"),
        ({"text": "a" * 100_001}, "100,000 characters"),
        ({"text": "caf\udce9"}, "UTF-8"),
        ({"text": None}, '"text"'),
    ],
)
def test_bad_input_is_explained(db, arguments, message):
    with pytest.raises(kb.InputError, match=message):
        db.disambiguate(**arguments)


def test_synonyms_take_their_sense_from_a_context(db):
    assert db.synonyms("bug", context=GLITCH) == ["glitch", "error"]
    assert db.synonyms("bug", context=GERM) == ["microbe", "germ"]
    with pytest.raises(kb.InputError, match="marks 'bug'"):
        db.synonyms("rule", context=GERM)
    with pytest.raises(kb.InputError, match="no sense"):
        db.synonyms("bug", sense=1, context=GERM)


def test_substitutes_are_for_the_same_sense(db):
    for text in (GERM, GLITCH, "The police *charged* him with theft."):
        assert db.substitute(text).sense == db.disambiguate(text).words[0].name


def test_ids_for_nltk_and_wn(db):
    (word,) = db.disambiguate("a *clever* child").words
    assert word.nltk_id() == "bright.s.03"
    assert word.wn_id("oewn") == f"oewn-{word.synset[:8]}-s"


def test_the_command(db, cli):
    table = cli("disambiguate", GLITCH).stdout.splitlines()
    assert table[0].split() == ["word", "synset", "probability", "missing", "definition"]
    assert table[2].split()[:2] == ["bug", "bug.n.02"]

    lines = f'{GERM}\n\n{{broken\n{{"text": "the bugs", "start": 4, "end": 8}}\nmoney and cash\n'
    result = cli("disambiguate", "--input", "-", "--format", "json", input=lines)
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert [len(answer["words"]) for answer in answers] == [1, 0, 0, 1, 2]
    assert list(answers[0]) == ["text", "words"]
    assert (result.exit_code, "line 3" in answers[2]["error"]) == (1, True)


def test_standard_input_is_answered_as_it_arrives(db):
    command = [sys.executable, "-c", "from kb.cli import main; main()", "disambiguate"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--input", "-", "--format", "json"], **pipes) as child:
        print("money", file=child.stdin, flush=True)
        assert json.loads(child.stdout.readline())["words"][0]["name"] == "money.n.01"


@pytest.mark.parametrize(
    "command",
    [
        ["disambiguate", GLITCH],
        ["substitute", GLITCH],
        ["augment", "A clever child!"],
        ["predict", "bug"],
        ["predict", "bug", "--classifier", "witnesses"],
        ["cluster", "bug"],
    ],
)
def test_a_job_that_lacks_the_encoder_refuses(no_encoder, cli, command):
    result = cli(*command)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "kb load encoder" in result.stderr
    assert no_encoder.status().computed == []


def test_the_encoder_comes_from_a_folder_or_the_hub(db, encoder_folder, cli, tmp_path):
    (db.settings.encoder / "model.onnx").unlink()
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(kb.InputError, match="not the encoder's file"):
        db.load_encoder(tmp_path)
    with pytest.raises(kb.StateError, match="kb load encoder"):
        db.disambiguate(GLITCH)
    assert cli("load", "encoder", encoder_folder).stdout == "encoder: loaded\n"
    assert db.disambiguate(GLITCH).words[0].name == "bug.n.02"

    assert db.load_encoder().outcome == "unchanged"
    (db.settings.encoder / "model.onnx").write_text("damaged")
    assert db.load_encoder().outcome == "loaded"


def test_spacy_finds_the_component(db):
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    nlp.add_pipe("kb_senses")
    doc = nlp("The thieves ran away with the *money*.")
    stored = spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())
    assert stored._.senses == db.disambiguate(doc.text, asterisks=False).words
    assert [t._.sense and t._.sense.lemma for t in doc[1:4]] == [None, "run away", "run away"]


def test_only_a_flag_selects_the_large_model(db):
    pytest.importorskip("transformers")
    default = db.disambiguate([GERM, GLITCH])
    large = db.disambiguate([GERM, GLITCH], sense_model="large")
    assert [found.words[0].name for found in large] == ["microbe.n.01", "bug.n.02"]
    assert large != default == db.disambiguate([GERM, GLITCH])
    with pytest.raises(kb.InputError, match="default or large"):
        db.disambiguate(GERM, sense_model="huge")


def test_the_default_model_needs_no_torch(db):
    code = "import kb, sys; kb.open().disambiguate('a bug'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "onnxruntime" in modules
    assert "torch" not in modules

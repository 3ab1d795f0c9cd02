import gzip
import pickle
import random
import sys

import numpy as np
import pytest

import kb
from kb.api.sources import word_vectors
from kb_loaders.corpus import corpus_files, is_tagged, sentences

TOPICS = [
    "insect/NN beetle/NN fly/NN crawls/VBZ leaf/NN",
    "glitch/NN error/NN flaw/NN crashes/VBZ program/NN",
    "planes/NNS fly/VB high/RB over/IN clouds/NNS",
]
QUICK = {"dimensions": 16, "min_count": 5, "sample": 0, "negative": 2, "epochs": 20, "workers": 1}


@pytest.fixture
def corpus(write):
    shuffler = random.Random(0)
    lines = [" ".join(shuffler.sample(TOPICS[n % 3].split(), 5)) + " ./.\n" for n in range(900)]
    return write("stories.txt", "".join(lines))


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("\ufeffThe bug’s E-mail, ice_cream (café)!\r\n", "the|bug|'s|e-mail|ice cream|café"),
        ("The/DT Bugs/NNS and/or/CC ran/VBD ./.", "the|bugs.n|and/or|ran.v"),
        ("The/at Fulton/np-tl very/ql big/jj", "the|fulton.n|very|big.a"),
        ("ice_cream_NOUN melts_VERB fast_ADV", "ice cream.n|melts.v|fast.r"),
        ("bug.n fly.v the", "bug.n|fly.v|the"),
    ],
)
def test_tokens(write, text, keys):
    path = write("corpus.txt", text)
    assert list(sentences(path, is_tagged([path]))) == [keys.split("|")]


def test_a_folder_of_plain_and_gzipped_files(tmp_path, write):
    for name in ("a.txt", "README", ".DS_Store"):
        write(name, "one")
    (tmp_path / "b.gz").write_bytes(gzip.compress(b"two\n\n"))
    found = [line for file in corpus_files(tmp_path) for line in sentences(file, tagged=False)]
    assert found == [["one"], ["two"]]


def test_tagged_text_gives_vectors_that_cluster_can_use(gensim, db, corpus):
    assert db.embed(corpus, **QUICK).name == "stories"
    vectors = word_vectors(db, "stories")
    noun, verb, insect = vectors.of_words(["fly.n", "fly.v", "insect.n"])
    assert noun @ insect > verb @ insect + 0.2
    assert vectors.contexts.shape == vectors.words.shape
    assert not np.allclose(vectors.contexts, vectors.words)

    first = np.array(vectors.words)
    db.embed(corpus, name="again", **QUICK)
    assert np.array_equal(word_vectors(db, "again").words, first)
    db.cluster("bug.n", method="paraphrases", pp_mask=False, vectors="stories")
    assert any({"insect", "beetle", "fly"} <= set(c.words) for c in db.clusters("bug.n"))


def test_the_defaults_are_the_papers(gensim, db, cli, corpus):
    assert cli("embed", corpus, "--plain").exit_code == 0
    vectors = word_vectors(db, "stories")
    assert (vectors.words.shape[1], vectors.tagged) == (300, False)


def test_faults_are_explained_and_store_nothing(gensim, db, corpus, write, tmp_path):
    for path, options, advice in [
        (write("tiny.txt", "a few words"), {}, "lower --min-count"),
        (write("empty.txt", ""), {}, "0 tokens"),
        (tmp_path / "missing.txt", {}, "Check the path"),
        (corpus, {"window": 0}, "window cannot be 0"),
        (corpus, {"name": "paraphrases"}, "another --name"),
    ]:
        with pytest.raises(kb.Error, match=advice):
            db.embed(path, **options)
    assert [folder.name for folder in (db.settings.home / "vectors").iterdir()] == ["default"]


def test_without_gensim_its_two_uses_say_what_to_do(db, cli, corpus, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    (tmp_path / "model").write_bytes(pickle.dumps({}))
    for command in (["embed", corpus], ["load", "vectors", tmp_path / "model", "--trust"]):
        result = cli(*command)
        assert result.exit_code == 1
        assert "needs gensim" in result.stderr and "Python 3.11 to 3.13" in result.stderr


def test_a_corpus_may_be_one_long_line(write, monkeypatch):
    monkeypatch.setattr("kb_loaders.text.MAX_LINE", 99)
    path = write("text8", "bugs " * 100)
    assert [key for line in sentences(path, is_tagged([path])) for key in line] == ["bugs"] * 100

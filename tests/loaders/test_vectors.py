import gzip

import numpy as np
import pytest

from kb_analytics.embeddings.vectors import Vectors
from kb_loaders import vectors as reader
from kb_loaders.errors import ReadError
from kb_loaders.vector_sets import write_vector_set

KEYS = ["bug", "Paris", "ice_cream", "règle", "U.S."]
VALUES = np.random.default_rng(0).normal(size=(5, 20)).astype(np.float32)


def stored(path, **options):
    batches = reader.read_vectors(path, **options)
    _, skipped = write_vector_set(path.parent, batches, checksum="", find_synset=lambda key: None)
    return Vectors.read(path.parent), skipped


def saved(folder, content):
    (folder / "given").write_bytes(content)
    return folder / "given"


@pytest.mark.parametrize("form", ["text", "binary", "glove", "binary.gz", "gensim"])
def test_every_format_gives_the_same_set(gensim, tmp_path, monkeypatch, form):
    monkeypatch.setattr(reader, "BATCH", 2)
    model, path = gensim.KeyedVectors(20), tmp_path / form
    model.add_vectors(KEYS, VALUES)
    if form == "gensim":
        model.save(str(path))
    else:
        model.save_word2vec_format(str(path), binary="binary" in form, write_header=form != "glove")
    found, _ = stored(path, trust=form == "gensim")
    assert list(found.rows) == ["bug", "Paris", "ice cream", "règle", "U.S."]
    assert np.allclose(
        found.words, VALUES / np.linalg.norm(VALUES, axis=1, keepdims=True), atol=1e-3
    )
    assert not found.tagged


def test_a_gensim_model_needs_trust_and_keeps_its_contexts(gensim, tmp_path):
    sentences = [["bug_NOUN", "run|VERB", "bright.a"]] * 50
    model = gensim.Word2Vec(sentences, min_count=1, sg=1, sample=0)
    model.save(str(tmp_path / "model"))
    with pytest.raises(ReadError, match="--trust"):
        stored(tmp_path / "model")
    found, _ = stored(tmp_path / "model", trust=True)
    assert found.tagged
    assert set(found.rows) == {"bug.n", "run.v", "bright.a"}
    assert np.allclose(np.linalg.norm(found.contexts, axis=1), 1, atol=1e-3)


def test_odd_entries(tmp_path):
    content = b"\xef\xbb\xbf2 3 4\r\n. . . 1 0 \r\n\r\nb\xff 1 1\nzero 0 0\nnan nan 1\n2 1 1\n"
    found, skipped = stored(saved(tmp_path, content))
    assert list(found.rows) == ["2", ". . ."]
    assert skipped == {"undecodable key": 1, "zero or infinite vector": 2, "repeated key": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"3 2\na 1 0\nb 0 1\n", "has 2 vectors, and its first line promises 3"),
        (b"2 2\na " + bytes(8) + b"b " + bytes(3), "has 1 vectors"),
        (b"a 1 0\nb 0.5\n", "line 2: expected a word and 2 numbers"),
        (b"a 1 0\nb 0.1 0.2 0.3\n", "line 2: expected"),
        (b"just some words\n", "line 1: expected"),
        (b"1 999999999\n", "dimensions"),
        (gzip.compress(b"a 1 0\n" * 999)[:-9], "cut short"),
        (b"", "no vectors"),
        (b"a 1 0\rb 0 1\r", "line ends"),
    ],
    ids=range(9),
)
def test_bad_files_name_the_cause(tmp_path, content, message):
    with pytest.raises(ReadError, match=message):
        stored(saved(tmp_path, content))

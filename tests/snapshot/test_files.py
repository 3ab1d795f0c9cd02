"""Tables, their files, and the store that keeps them."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from kb_analytics.snapshot import Index, Store, Texts
from kb_analytics.snapshot.columns import TextLists
from kb_analytics.snapshot.files import Damaged, open_table, write_table

TEXTS = st.lists(st.text(st.characters(), max_size=6))


@dataclass
class Sample:
    words: Index
    matrices: dict[str, csr_array]
    letters: np.ndarray
    nothing: np.ndarray
    plain: dict[str, list[str]]


def sample():
    matrices = {"eye": csr_array(np.eye(3, dtype=np.float32)), "empty": csr_array((0, 4))}
    words = Index.of(["bug.n", "règle.x", ""])
    return Sample(words, matrices, np.array(["n", "vv"]), np.zeros((0, 3)), {"a": ["b"]})


@given(TEXTS, TEXTS)
def test_an_index_finds_what_a_list_would(texts, asked):
    index = pickle.loads(pickle.dumps(Index.of(texts)))
    expected = [texts.index(text) if text in texts else -1 for text in texts + asked]
    assert list(index) == [index[at] for at in range(len(index))] == texts
    assert (
        index.positions(texts + asked).tolist() == list(map(index.find, texts + asked)) == expected
    )


@given(st.lists(TEXTS))
def test_lists_of_texts_read_back(lists):
    stored = TextLists.of(lists)
    assert list(stored) == [stored[at] for at in range(len(stored))] == lists


def test_a_table_reads_back_mapped(tmp_path):
    write_table(tmp_path / "it", sample())
    found = open_table(tmp_path / "it", Sample)
    assert found.words.find("règle.x") == 1
    assert found.matrices["eye"].toarray().tolist() == np.eye(3).tolist()
    assert found.matrices["empty"].shape == (0, 4)
    assert (found.letters.tolist(), found.nothing.shape) == (["n", "vv"], (0, 3))
    assert found.plain == {"a": ["b"]}
    assert not found.matrices["eye"].data.flags.owndata


def test_any_changed_or_missing_byte_is_noticed(tmp_path):
    write_table(file := tmp_path / "it", sample())
    whole = file.read_bytes()
    for at in range(0, len(whole), 37):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            file.write_bytes(damaged)
            with pytest.raises(Damaged):
                open_table(file, Sample)


def test_a_store_builds_once_and_keeps_one_table_for_a_name(tmp_path):
    def table(key, text):
        return list(Store(tmp_path).table("it", key, Texts, lambda: Texts.of([text])))

    assert (table(1, "first"), table(1, "second")) == (["first"], ["first"])
    assert table(2, "third") == ["third"]
    (file,) = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert (table(2, "fourth"), table(2, "fifth")) == (["fourth"], ["fourth"])


def test_a_failed_build_leaves_nothing(tmp_path):
    with pytest.raises(TypeError):
        Store(tmp_path).table("it", (), dict, lambda: {"not JSON": object()})
    assert list(tmp_path.iterdir()) == []


def test_a_store_that_cannot_write_says_so_and_answers(tmp_path, caplog):
    (tmp_path / "file").touch()
    store = Store(tmp_path / "file" / "derived")
    assert list(store.table("it", (), Texts, lambda: Texts.of(["kept"]))) == ["kept"]
    assert list(store.table("it", (), Texts, lambda: Texts.of(["again"]))) == ["kept"]
    assert "Cannot write" in caplog.text


def test_a_store_that_cannot_write_still_reads(tmp_path):
    Store(tmp_path).table("old", (), Texts, lambda: Texts.of(["stored"]))
    store = Store(tmp_path)
    store.table("no such folder/new", (), Texts, lambda: Texts.of(["kept"]))
    assert not store.is_writable
    assert list(store.table("old", (), Texts, lambda: Texts.of(["again"]))) == ["stored"]

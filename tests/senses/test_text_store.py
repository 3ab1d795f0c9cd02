import numpy as np
import pytest

from kb_analytics.embeddings import text_store
from kb_analytics.embeddings.encoder import SentenceEncoder, WordPieces
from kb_cypher import silent

TEXTS = ["zebra", 'a "quoted" café', "12", "", "zebra", "null", "an ant"]


@pytest.fixture
def encoder(encoder_folder):
    return SentenceEncoder(encoder_folder / "model.onnx", WordPieces(encoder_folder))


@pytest.fixture
def store(encoder, tmp_path):
    return text_store.TextStore(tmp_path / "texts.sqlite", lambda: encoder)


def test_rows_follow_the_texts_whether_kept_or_new(store, encoder):
    store.vectors(TEXTS[-2:], silent)
    alone = [next(encoder.text_vectors([text]))[text] for text in TEXTS]
    assert np.array_equal(store.vectors(TEXTS, silent), np.array(alone, np.float16))
    assert len(store.vectors([], silent)) == 0


def test_what_was_saved_before_an_interruption_is_not_encoded_again(store, monkeypatch):
    monkeypatch.setattr(text_store, "SHOWN", 0)
    monkeypatch.setattr(text_store, "SAVED", 2)

    def interrupt(task, done, total):
        if done > 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.vectors(TEXTS, interrupt)
    totals = set()
    store.vectors(TEXTS, lambda task, done, total: totals.add(total))
    assert totals == {len(set(TEXTS)) - 4}

"""Tiny networks with random weights: enough to check the packing, and nothing is downloaded."""

from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest

import kb

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

WORDS = "[CLS] [PAD] [SEP] [UNK] [MASK] ( ) , or i caught a bug germ virus ##es last week"
SPAN = SimpleNamespace(left="I caught a ", form="bug", right=" last week")


def save(folder, model_type, kind):
    vocabulary = {word: number for number, word in enumerate(WORDS.split())}
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "num_hidden_layers": 4}
    config = transformers.AutoConfig.for_model(
        model_type, vocab_size=len(vocabulary), pad_token_id=1, initializer_range=0.5, **sizes
    )
    torch.manual_seed(0)
    kind.from_config(config).save_pretrained(folder)
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("model_type", ["bert", "distilbert", "mpnet", "roberta", "xlm-roberta"])
def test_packed_candidates_see_the_sentence_and_not_each_other(tmp_path, model_type):
    from kb_analytics.substitutes.encoder import ContextEncoder

    encoder = ContextEncoder(save(tmp_path, model_type, transformers.AutoModel))
    unchanged = transformers.AutoModel.from_pretrained(tmp_path, config=encoder.model.config)
    with torch.inference_mode():
        plain = unchanged(torch.tensor([[0, 11, 12, 16, 2]])).last_hidden_state[0, 2]
        packed = encoder.states([0, 11], [[12], [14, 15], [12]], [16, 2])[-1]
    assert torch.allclose(packed[0], plain, atol=1e-4)
    assert torch.allclose(packed[2], plain, atol=1e-4)

    together = encoder.features(SPAN, ["germ", "viruses"])["encoder.upper"]
    apart = [encoder.features(SPAN, [form])["encoder.upper"][0] for form in ("germ", "viruses")]
    np.testing.assert_allclose(together, apart, atol=1e-4)


def test_threads_may_share_the_networks(tmp_path):
    from kb_analytics.substitutes.encoder import ContextEncoder, LanguageModel

    networks = [
        ContextEncoder(save(tmp_path / "encoder", "mpnet", transformers.AutoModel)),
        LanguageModel(save(tmp_path / "gaps", "bert", transformers.AutoModelForMaskedLM)),
    ]

    def features(length):
        token = SimpleNamespace(left="i " * length, form="bug", right=" last week")
        return [
            x for network in networks for x in network.features(token, ["germ", "virus"]).values()
        ]

    lengths = list(range(1, 16)) * 6
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(features, lengths))
    np.testing.assert_allclose(together, list(map(features, lengths)), atol=1e-4)


def test_models_come_from_folders(db, tmp_path):
    folder = save(tmp_path / "whole", "bert", transformers.AutoModelForMaskedLM)
    options = {"ranker": "encoder", "encoder": folder, "language_model": folder}
    found = db.substitute("I caught a *bug* [MASK] week", top=1000, **options).substitutes
    default = db.substitute("I caught a *bug* [MASK] week", top=1000).substitutes
    assert {s.lemma.replace("-", "") for s in found} == {s.lemma.replace("-", "") for s in default}
    assert [s.score for s in found] != [s.score for s in default]

    headless = save(tmp_path / "headless", "bert", transformers.AutoModel)
    with pytest.raises(kb.Error, match="cannot fill gaps"):
        db.substitute("a *bug*", **options | {"language_model": headless})
    with pytest.raises(kb.Error, match="Cannot load"):
        db.substitute("a *bug*", **options | {"encoder": tmp_path})

import sys

import numpy as np
import pytest

from kb_analytics.senses.encoder import SentenceEncoder
from kb_analytics.senses.network import open_network
from kb_analytics.snapshot import Store


def test_numpy_gives_the_states_that_onnx_runtime_gives(encoder_folder, monkeypatch):
    pytest.importorskip("onnxruntime", reason="it has no wheel for this Python")

    def states():
        encoder = SentenceEncoder(open_network(Store(None), encoder_folder, {}))
        return encoder.token_states(["The", "bank", "raised", "its", "rates"])

    expected = states()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    np.testing.assert_allclose(states(), expected, atol=1e-4)

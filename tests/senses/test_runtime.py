import sys

import numpy as np
import pytest

from kb_analytics.senses.encoder import SentenceEncoder, WordPieces


def test_numpy_gives_the_states_that_onnx_runtime_gives(encoder_folder, monkeypatch):
    pytest.importorskip("onnxruntime", reason="it has no wheel for this Python")

    def states():
        encoder = SentenceEncoder(encoder_folder / "model.onnx", WordPieces(encoder_folder))
        return encoder.token_states(["The", "bank", "raised", "its", "rates"])

    expected = states()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    np.testing.assert_allclose(states(), expected, atol=1e-4)

"""The least that a script can do: load the published encoder, and read each line that it is sent.

python bare_encoder.py FOLDER < sentences.txt
"""

import os
import sys

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

THREADS = 2


def read(folder: str, sentences: list[str]) -> None:
    tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
    tokenizer.no_padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    session = onnxruntime.InferenceSession(f"{folder}/model.onnx", options)
    for sentence in sentences:
        ids = np.array([tokenizer.encode(sentence).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        session.run(None, inputs)


if __name__ == "__main__":
    read(sys.argv[1], sys.stdin.readlines())

"""What runs an ONNX network: ONNX Runtime, or NumPy on a Python too new for that to have wheels."""

import os
from importlib.util import find_spec
from typing import Any


def open_session(model: bytes) -> Any:
    """A network to `run`, on the caller's thread."""
    return _on_runtime(model) if find_spec("onnxruntime") else _on_numpy(model)


def _on_runtime(model: bytes) -> Any:
    # Otherwise it keeps a device id and reports to its makers. It reads this as it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the user's program imported it first
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _on_numpy(model: bytes) -> Any:
    from onnx.reference import ReferenceEvaluator
    from onnx.reference.op_run import OpRun
    from scipy.special import erf

    class Erf(OpRun):  # ONNX's own calls Python for each number
        def _run(self, x: Any) -> tuple[Any]:
            return (erf(x),)

    return ReferenceEvaluator(model, new_ops=[Erf])

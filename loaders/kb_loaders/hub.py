"""Downloads from Hugging Face's hub that tell it no more than which files are wanted."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from huggingface_hub import constants

_SETTINGS = threading.RLock()  # they are the whole process's


@contextmanager
def without_telemetry() -> Iterator[None]:
    """Turn off the reports of the hub's client and of transformers, and then restore the settings.

    The client reads its variables on import, which may have been before ours.
    """
    with (
        _SETTINGS,
        # Xet reports each transfer, by a setting that its session keeps from its first use.
        patch.multiple(constants, HF_HUB_DISABLE_TELEMETRY=True, HF_HUB_DISABLE_XET=True),
        _variable("DISABLE_SAFETENSORS_CONVERSION", "1"),  # or a model's name is sent to a bot
    ):
        yield


@contextmanager
def _variable(name: str, value: str) -> Iterator[None]:
    """Not `patch.dict`, which empties the environment for a moment under other threads."""
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before

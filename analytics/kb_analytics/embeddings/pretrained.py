"""Loading a pretrained network, from the model hub or a folder."""

from typing import Any

from kb_analytics.errors import AnalysisError

# The revisions that we have tried. Any other name gets its newest revision.
REVISIONS = {
    "answerdotai/ModernBERT-base": "8949b909ec900327062f0ebf497f51aef5e6f0c8",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/all-mpnet-base-v2": "e8c3b32edf5434bc2275fc9bab85f82640a19130",
}


def pretrained(kind: str, name: str, **options: Any) -> Any:
    """`transformers.<kind>.from_pretrained(name)`, quietly, and with advice if it fails."""
    try:
        import torch  # noqa: F401 (without it, transformers fails only when a model is used)
        import transformers
    except ImportError as error:
        raise AnalysisError(
            'An encoder needs an extra: run `pip install ".[encoder]"` in the checkout.'
        ) from error
    from kb_loaders.hub import without_telemetry

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        revision = REVISIONS.get(name, "main")
        with without_telemetry():
            return getattr(transformers, kind).from_pretrained(name, revision=revision, **options)
    except (OSError, ValueError) as error:
        raise AnalysisError(
            f"Cannot load the model {name}. Give the name of one on huggingface.co, or a folder "
            f"that holds one. ({str(error).splitlines()[0]})"
        ) from error

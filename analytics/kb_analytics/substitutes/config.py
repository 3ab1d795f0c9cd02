"""The choices that decide how substitutes are ranked."""

RANKERS = ("default", "encoder", "addcos", "synvsm")
ENCODER = "sentence-transformers/all-mpnet-base-v2"
LANGUAGE_MODEL = "answerdotai/ModernBERT-base"

"""How common a sense is, before any context is seen."""

from typing import Any


def sense_mass(count: Any, rank: Any) -> Any:
    """A sense's tag count, smoothed by its rank. Its share of the word's mass is P(sense)."""
    return count + 1 / rank

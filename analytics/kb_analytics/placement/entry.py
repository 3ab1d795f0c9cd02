"""A sense to be placed, and a place for it."""

from collections.abc import Sequence
from typing import NamedTuple


class Entry(NamedTuple):
    """What is known of one sense of a word. Its paraphrases are read from the graph."""

    word: str  # its name
    pos: str | None = None
    definition: str = ""
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()


class Place(NamedTuple):
    synset: int
    relation: str  # `synonym`, `kind`, or for an adjective `similar`
    weight: float  # the chance that an editor would accept it

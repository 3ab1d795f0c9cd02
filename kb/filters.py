"""The ways to narrow proposals, which the queue and the exports share."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

Texts = str | Iterable[str]


@dataclass(frozen=True, kw_only=True)
class Filters:
    """Which pairs of a word and a synset to keep.

    Args:
        adds: Only those that add a `word`, a `sense`, or a `twin` of a sense that the word has.
        new_only: Only words that WordNet lacks.
        pos: Only this part of speech: n, v, a or r.
        lexname: Only for synsets of these lexicographer files, such as `noun.food`.
        below: Only for these synsets and all below them.
        words: Only these added words, with or without their hyphens and spaces.
        in_neighbour: True for only the words that a neighbouring synset has already, and
            False for only the others.
    """

    adds: Texts = ()
    new_only: bool = False
    pos: str | None = None
    lexname: Texts = ()
    below: Texts = ()
    words: Texts | None = None
    in_neighbour: bool | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, Iterator):  # proposals and new senses each read it
                object.__setattr__(self, name, list(value))

"""Where a new sense belongs, what a description means, and what a corpus has that is not known."""

from dataclasses import dataclass, field

from kb.results.looking import Synset
from kb.results.table import Table


@dataclass(frozen=True)
class Place:
    """The word is a `synonym` in this synset, a `kind` below it, or an adjective `similar` to it.

    `weight` is the chance that an editor would accept that.
    """

    synset: str
    name: str
    definition: str
    relation: str
    weight: float
    members: list[str]


@dataclass(frozen=True)
class Placement:
    """A sense's places, best first.

    `listed` names the synset in which WordNet has this sense of the word already, if it does.
    `saved` is the id of the new sense, if it was saved. A bad line of a file has only an `error`.
    """

    word: str | None = None
    pos: str | None = None
    places: Table[Place] = field(default_factory=Table)
    listed: str | None = None
    saved: str | None = None
    error: str | None = None


@dataclass(frozen=True)
class FoundSynset(Synset):
    """`score` is the chance that it is the one described, if any is."""

    score: float = field(default=0.0, kw_only=True)


@dataclass(frozen=True)
class GapSense:
    """Uses of a word that seem to have one sense. `count` is estimated from a sample of them."""

    count: int
    sentences: list[str]
    place: Place | None


@dataclass(frozen=True)
class Gap:
    """The knowledge base `lacks` this `word`, or the `sense` that it has in `count` of its uses."""

    word: str
    pos: str
    lacks: str
    count: int
    forms: list[str]
    senses: Table[GapSense]


@dataclass(frozen=True)
class PlaceScore:
    """One measure of one system. `low` and `high` bound it, at 95%."""

    system: str
    measure: str
    entries: int
    score: float
    low: float
    high: float

"""Proposals that wait for a verdict, and the verdicts."""

from dataclasses import dataclass, field

from kb.results.placing import Place
from kb.results.table import Table


@dataclass(frozen=True)
class SenseEntry:
    """A new sense as a reviewer judges it. `source` is its glossary, or `entered` if it has none.

    The `synonyms` are the other words of its synset, if it gets one of its own. `original` is
    the first definition, if a reviewer has changed it.
    """

    id: str
    source: str
    definition: str
    examples: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    original: str | None = None


@dataclass(frozen=True)
class PendingProposal:
    """`via` are the words whose paraphrase it is. `neighbours` are near synsets that have it.

    It is `offensive` if the word would be a slur or an obscenity in this synset. It `adds` a
    `word`, a `sense`, or a `twin` of a sense that the word has.

    A glossary's new `sense` has its `places`. The first is this synset, in this `relation`.
    """

    word: str
    synset: str
    name: str
    weight: float
    model: str
    in_wordnet: bool
    via: list[str]
    neighbours: list[str]
    members: list[str]
    definition: str
    examples: list[str]
    offensive: bool = False
    offensive_members: list[str] = field(default_factory=list)
    adds: str = "word"
    relation: str = "synonym"
    sense: SenseEntry | None = None
    places: Table[Place] = field(default_factory=Table)


class Queue(Table[PendingProposal]):
    """Undecided proposals. `total` counts all that pass the filters, also those past the limit."""

    total: int = 0


@dataclass(frozen=True)
class Review:
    """One reviewer's verdict. `at` is a UTC time, and `key` is a sense key of the synset.

    `form` is the word with the reviewer's capitals, if it has any. `overruled_by` names the
    reviewer whose later and different verdict stands. A verdict on a new sense has that `sense`,
    in the reviewer's words, and its `relation` to the synset, unless it is rejected.
    """

    word: str
    synset: str
    name: str
    verdict: str
    by: str
    at: str
    note: str | None
    key: str | None
    form: str | None = None
    definition: str = ""
    offensive: bool = False
    overruled_by: str | None = None
    relation: str | None = "synonym"
    sense: SenseEntry | None = None


@dataclass(frozen=True)
class Stray:
    """A sheet's verdict that was not recorded."""

    line: int
    word: str
    synset: str
    verdict: str
    reason: str


@dataclass(frozen=True)
class ReviewImport:
    """What became of each row of a sheet that is neither empty nor its header.

    `undecided` rows have no verdict. `passed_over` are titles, comments, repeats of the header,
    and the rows of a workbook's later sheets.
    """

    recorded: int
    unchanged: int
    strays: Table[Stray]
    undecided: int = 0
    passed_over: int = 0

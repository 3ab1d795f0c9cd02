"""Substitutes for a word in its sentence, and how rankers score."""

import html
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kb.results.table import OMITTED, Table

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Edit:
    """text[start:end] of the original, which is `old`, becomes `new`.

    A replacement may take several, as when "a" must become "an". They share its sense and score.
    A new sense has its glossary as `source`.
    """

    start: int
    end: int
    old: str
    new: str
    sense: str | None
    score: float
    source: str | None = field(default=None, metadata={OMITTED: True})


@dataclass(frozen=True)
class Variant:
    """It has `tokens`, and a label for each, if the request had."""

    text: str
    edits: Table[Edit]  # in the order of the text
    tokens: list[str] | None = field(default=None, metadata={OMITTED: True})
    labels: list[str] | None = field(default=None, metadata={OMITTED: True})


@dataclass(frozen=True)
class Augmentation:
    """A text and its distinct variants. A line that could not be read has only an `error`."""

    text: str | None = None
    variants: Table[Variant] = field(default_factory=Table)
    error: str | None = None
    tokens: list[str] | None = field(default=None, metadata={OMITTED: True})
    labels: list[str] | None = field(default=None, metadata={OMITTED: True})


@dataclass(frozen=True)
class Substitute:
    """`form` is the lemma inflected and capitalised to stand in the sentence.

    `sense` names the target's synset that it expresses. `origin` holds any of `wordnet`,
    `paraphrase`, `attachment`, `cluster`, `thesaurus`, `vetted`, `glossary` and `review`, or else
    `given`. `edits` put it into the sentence, in the place of the whole phrase if the word is part
    of one.
    """

    lemma: str
    form: str
    score: float
    sense: str | None
    origin: list[str]
    edits: Table[Edit] = field(default_factory=Table)


@dataclass(frozen=True)
class Substitution:
    """How text[start:end] was read, and its substitutes, best first.

    `sense` names the synset that was chosen, or is the id of a new sense of the glossary `source`.
    A line of a file that could not be read has only an `error`.
    """

    text: str | None = None
    start: int | None = None
    end: int | None = None
    lemma: str | None = None
    pos: str | None = None
    sense: str | None = None
    definition: str | None = None
    substitutes: Table[Substitute] = field(default_factory=Table)
    error: str | None = None
    is_name: bool = False  # a name gets no substitutes, unless a part of speech is given
    missing: float = 0.0  # the chance that no known sense fits, and so no substitute may
    source: str | None = None
    model_written: bool = False

    def to_pandas(self) -> "pandas.DataFrame":
        return self.substitutes.to_pandas()

    def _repr_html_(self) -> str:
        heading = self.error or f"{self.sense or self.lemma}: {self.definition or 'not in WordNet'}"
        return f"<p>{html.escape(heading)}</p>{self.substitutes._repr_html_()}"


@dataclass(frozen=True)
class SubstituteScore:
    """One figure, with its 95% interval.

    `candidates` is `pooled`, `paraphrases` or `own`. `filter` says who picks the inventory's
    cluster, `oracle` or `chosen`, and whether the clusters were `shuffled`. `measure` is `gap`,
    `f_acceptable`, `f_conceivable` or `nmi_correlation`.
    """

    candidates: str
    ranker: str
    inventory: str | None
    filter: str | None
    measure: str
    score: float
    low: float
    high: float
    sentences: int

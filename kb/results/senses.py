"""The senses of a text's words, and how well they are chosen."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kb.results.table import Table

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class TaggedWord:
    """The word or phrase at text[start:end], with its sense and the probability that it is right.

    `synset` is an id, `name` is the synset's name, and `key` is this word's sense key. `spans` are
    the places of its parts: one, or two if an object stands between a verb and its particle.

    A glossary's new sense has its own id as `synset` and `name`, and no `key`. Only it has a
    `source`, and a `hypernym`: the id of the synset that it is placed in or below.
    """

    start: int
    end: int
    lemma: str
    pos: str
    synset: str
    name: str
    key: str | None
    definition: str
    probability: float
    spans: list[tuple[int, int]]
    missing: float  # the chance that no known sense fits, which `probability` allows for
    in_wordnet: bool = True
    source: str | None = None
    model_written: bool = False
    hypernym: str | None = None
    hypernym_name: str | None = None

    def nltk_id(self) -> str:
        """What NLTK's `wordnet.synset` takes. For a new sense, it names the `hypernym`."""
        return self.hypernym_name or self.name

    def wn_id(self, lexicon: str = "omw-en") -> str:
        """What `wn.synset` takes. `omw-en` is its WordNet 3.0, and `oewn` Open English WordNet."""
        is_satellite = self.nltk_id().rsplit(".", 2)[-2:-1] == ["s"]
        return f"{lexicon}-{(self.hypernym or self.synset)[:-1]}{'s' if is_satellite else self.pos}"


@dataclass(frozen=True)
class Disambiguation:
    """A text, without any asterisks that marked a word, and its words in their order.

    A line of a file that could not be read has only an `error`.
    """

    text: str | None = None
    words: Table[TaggedWord] = field(default_factory=Table)
    error: str | None = None

    def to_pandas(self) -> "pandas.DataFrame":
        return self.words.to_pandas()

    def _repr_html_(self) -> str:
        return self.words._repr_html_()


@dataclass(frozen=True)
class SenseScore:
    """One system on some instances. `low` and `high` bound F1, at 95%.

    `given` says what the system was told of each: its `lemma` and part of speech, its `place`, or
    nothing but the raw `text`. `confident` answers have a probability of 0.9 or more.
    `missing_auc` is how well `missing` tells an ambiguous word from itself with its sense hidden.
    """

    system: str
    given: str
    part: str
    instances: int
    precision: float
    recall: float
    f1: float
    low: float
    high: float
    confident: int
    confident_right: float | None
    missing_auc: float | None = None

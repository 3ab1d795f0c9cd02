"""What a look-up finds."""

from dataclasses import dataclass, field

from kb.results.table import Table, plain


@dataclass(frozen=True)
class WeightedWord:
    word: str
    weight: float
    offensive: bool = field(default=False, kw_only=True)


@dataclass(frozen=True)
class Paraphrase(WeightedWord):
    """`entailment` is PPDB's label from the word to this one: `ForwardEntailment` if broader."""

    entailment: str | None = None


@dataclass(frozen=True)
class WeightedSynset:
    id: str
    name: str
    definition: str
    weight: float
    offensive: bool = False  # the word would be, in this synset


@dataclass(frozen=True)
class Rejection:
    """A verdict that stands, and keeps a word out of a synset: `reject` or `related`."""

    word: str
    verdict: str
    by: str
    note: str | None


@dataclass(frozen=True)
class Relation:
    """A pointer to another synset. One that joins two words, as an antonym does, names them."""

    type: str
    id: str
    name: str
    from_word: str | None
    to_word: str | None


@dataclass(frozen=True)
class StandingPlace:
    """Where a new `sense` stands: at the `synset` that a reviewer `accepted`, or else the best.

    `name` is the synset's, and `relation` is `synonym`, `kind` or `similar`.
    """

    sense: str
    word: str
    source: str
    model_written: bool
    synset: str
    name: str
    relation: str
    weight: float
    accepted: bool
    offensive: bool


@dataclass(frozen=True)
class Synset:
    """`members` are WordNet's lemmas and then the `accepted` words. `proposals` are undecided.

    It is `offensive` if all of WordNet's lemmas are slurs or obscenities in this sense.
    `new_senses` are those placed at it. A new sense is shown as a synset of its own, whose `id` is
    also its `name`. Only that has a `source` and a `place`.
    """

    id: str
    name: str
    pos: str
    lexname: str | None
    definition: str
    examples: list[str]
    members: list[str]
    accepted: list[str]
    relations: Table[Relation]
    proposals: Table[WeightedWord]
    rejected: Table[Rejection] = field(default_factory=Table, kw_only=True)
    offensive: bool = field(default=False, kw_only=True)
    offensive_members: list[str] = field(default_factory=list, kw_only=True)
    new_senses: Table[StandingPlace] = field(default_factory=Table, kw_only=True)
    source: str | None = field(default=None, kw_only=True)
    place: StandingPlace | None = field(default=None, kw_only=True)

    def _repr_html_(self) -> str:
        fields = plain(self) | {
            "relations": [f"{relation.type} {relation.name}" for relation in self.relations],
            "proposals": [f"{found.word} {found.weight:.2f}" for found in self.proposals],
            "new_senses": [f"{found.word} {found.weight:.2f}" for found in self.new_senses],
        }
        return Table(
            {"field": name, "value": value} for name, value in fields.items()
        )._repr_html_()


@dataclass(frozen=True)
class Sense(Synset):
    """A synset as one word's sense. An accepted or a new one has no rank, key or count.

    It is `offensive` if this word is so in this sense.
    """

    rank: int | None
    key: str | None
    count: int | None


@dataclass(frozen=True)
class WordCluster:
    """An induced sense: its words, most central first, and the synsets that it is aligned with."""

    inventory: str
    name: str
    words: list[str]
    synsets: list[str]
    offensive_words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Word:
    """It is `offensive` if it is so in every sense."""

    id: str
    name: str
    pos: str
    in_wordnet: bool
    senses: Table[Sense]
    proposed_for: Table[WeightedSynset]
    paraphrases: Table[Paraphrase]
    clusters: Table[WordCluster]
    offensive: bool = False


@dataclass(frozen=True)
class Similarity:
    """`a` and `b` as they were given, and their `score`, or None if they have none.

    `synset_a` and `synset_b` name the senses that are most alike, and `hypernym` their lowest
    common one, if they have any.
    """

    a: str
    b: str
    measure: str
    score: float | None
    synset_a: str | None
    synset_b: str | None
    hypernym: str | None

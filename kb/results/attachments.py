"""Proposed members of synsets, the reasons for them, and how good they are."""

from dataclasses import dataclass, field

from kb.results.table import Table


@dataclass(frozen=True)
class Proposal:
    word: str
    synset: str
    weight: float
    new: bool  # WordNet lacks the word, in this part of speech
    via: list[str]  # the targets that proposed it, best first
    synset_id: str
    members: list[str]
    definition: str
    offensive: bool = False
    adds: str = "word"  # or a `sense`, or a `twin` of a sense that the word has
    relation: str = "synonym"  # a word that WordNet lacks may also be a `kind`, or `similar`


@dataclass(frozen=True)
class Learned:
    """What verdicts added to the weights that ship, under cross-validation by word.

    They are `used` only if they lower the log loss.
    """

    verdicts: int
    used: bool
    auc_before: float
    auc_after: float
    loss_before: float
    loss_after: float


@dataclass(frozen=True)
class Model:
    """All that one name holds, from this run and earlier ones."""

    name: str
    proposals: int
    likely: int  # with a weight of 0.5 or more
    synsets: int
    new_words: int
    learned: Learned | None = None  # by this run


@dataclass(frozen=True)
class Factor:
    """What one topic of features adds to the log-odds, beside those of a typical candidate."""

    topic: str
    effect: float
    description: str


@dataclass(frozen=True)
class Rival:
    synset: str
    weight: float
    member: bool  # WordNet has the word there already
    definition: str


@dataclass(frozen=True)
class Explanation:
    """`weight` is what the model makes of the pair. `withheld` says why it is not proposed."""

    word: str
    synset: str
    definition: str
    members: list[str]
    model: str
    weight: float
    withheld: str | None
    paraphrased_members: list[str]
    paraphrased_gloss_words: list[str]
    paraphrased_neighbours: list[str]
    example: str | None
    factors: Table[Factor]
    rivals: Table[Rival]
    witnesses: list[str] = field(default_factory=list)  # in words that can be cited
    relation: str = "synonym"  # of a place, which may also be `kind` or `similar`
    offensive_words: list[str] = field(default_factory=list)  # of `word` and the lists of words


@dataclass(frozen=True)
class AttachmentScore:
    """One system in one setting. `low` and `high` bound the `headline` measure, at 95%."""

    setting: str
    system: str
    candidates: int
    members: int
    precision: float
    recall: float
    f1: float
    accuracy: float
    average_precision: float | None
    calibration_error: float | None
    headline: str
    low: float
    high: float
    auc: float | None = None


@dataclass(frozen=True)
class AttachmentEvaluation:
    """The last three belong to the paper's experiment, and are empty for the other classifiers."""

    scores: Table[AttachmentScore]
    selected: list[str]
    mcnemar: dict[str, float]  # the p-value of the selected features against each baseline
    ablation: dict[str, float]  # the loss in cross-validated F1 without each family

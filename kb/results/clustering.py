"""Sense inventories, and how they score."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Inventory:
    """An inventory after a run: how many words have clusters in it, and how many clusters."""

    name: str
    words: int
    clusters: int


@dataclass(frozen=True)
class Cluster:
    """One induced sense of `word`, an id such as `bug.n`.

    `words` are the most central first, with their `weights`. `synset` is the id of the word's
    own synset that matches best, if any does, and `definition` is that synset's.
    """

    word: str
    name: str
    words: list[str]
    weights: list[float]
    synset: str | None
    definition: str | None
    offensive_words: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ClusterScore:
    """One figure, a mean over targets, beside the same for shuffled clusters of equal sizes.

    `measure` is `nmi`, `f_score` or `v_measure`. `coverage` is the share of the gold's words that
    the clusters hold, and `scorable` the share of targets where that is two words or more. `dev`
    is the score on the development data.
    """

    data: str
    measure: str
    system: str
    k: str | None
    min_score: float | None
    masks: str | None
    score: float
    shuffled: float
    coverage: float
    scorable: float
    dev: float | None

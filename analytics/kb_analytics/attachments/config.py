"""The choices that decide a weight, and those that decide which weights are kept."""

from dataclasses import dataclass

CLASSIFIERS = ("witnesses", "boosted", "bayes")


@dataclass(frozen=True)
class AttachmentConfig:
    classifier: str = "witnesses"
    vectors: str = "default"
    synset_vectors: str | None = None
    seed: int = 0
    correction: tuple[float, ...] = ()  # of the witnesses' weights, as verdicts taught it


@dataclass(frozen=True)
class CandidateRule:
    """The paper keeps candidates with a score over 2.5 that are in no neighbouring synset."""

    min_weight: float = 0.05
    min_score: float | None = None
    skip_neighbours: bool = False

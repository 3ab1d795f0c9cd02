"""How well one word's clusters agree with gold substitutes or gold clusters.

Either side may put a word in several groups. Words that only one side has are ignored.
Each measure is a function of a table of clusters by gold groups, or of a stack of such tables.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from kb_analytics.sparse import membership

Groups = Sequence[Collection[str]]

SHUFFLES = 20


class Score(NamedTuple):
    value: float
    shuffled: float  # the mean when the scored words trade places, which keeps the clusters' sizes
    coverage: float
    scorable: float  # 1 if the sides share two words or more, without which NMI can only be 0


def substitutability(clusters: Groups, sentences: Groups) -> float:
    """The NMI between clusters and each sentence's substitutes (the paper's 2.2)."""
    return score("nmi", clusters, sentences).value


def score(measure: str, clusters: Groups, gold: Groups, seed: int = 0) -> Score:
    """One of the MEASURES, beside its controls.

    The table counts (word, cluster, gold group) memberships. Pairs can be counted from it only
    if each word has one group, so for the F-score a word counts in its first.
    """
    shared = sorted(set().union(*clusters) & set().union(*gold))
    if not shared:
        return Score(0, 0, 0, 0)
    ours, theirs = membership(shared, clusters), membership(shared, gold)
    if measure == "f_score":
        ours, theirs = (side * (side.cumsum(axis=1) == 1) for side in (ours, theirs))
    orders = np.random.default_rng(seed).random((SHUFFLES, len(shared))).argsort(axis=1)
    values = MEASURES[measure](np.stack([ours, *ours[orders]]).mT @ theirs)
    value, shuffled = float(values[0]), float(values[1:].mean())
    return Score(value, shuffled, coverage(clusters, gold), float(len(shared) > 1))


def coverage(clusters: Groups, gold: Groups) -> float:
    """The share of the gold's words that are in some cluster."""
    wanted = set().union(*gold)
    return len(wanted & set().union(*clusters)) / max(len(wanted), 1)


def nmi(tables: np.ndarray) -> np.ndarray:
    """I(C, B) / sqrt(H(C) H(B)), or 0 where either side is one group (Strehl and Ghosh 2002)."""
    information, ours, theirs = _information(tables)
    return _ratio(information, np.sqrt(ours * theirs), otherwise=0)


def v_measure(tables: np.ndarray) -> np.ndarray:
    """2 I(C, B) / (H(C) + H(B)), or 1 where both are one group (Rosenberg and Hirschberg 2007)."""
    information, ours, theirs = _information(tables)
    return _ratio(2 * information, ours + theirs, otherwise=1)


def paired_f_score(tables: np.ndarray) -> np.ndarray:
    """F1 over the pairs of words that share a group (Manandhar et al. 2010)."""

    def pairs(sizes: np.ndarray) -> np.ndarray:
        return (sizes * (sizes - 1) / 2).sum(axis=-1)

    either = pairs(tables.sum(axis=-1)) + pairs(tables.sum(axis=-2))
    return _ratio(2 * pairs(tables).sum(axis=-1), either, otherwise=0)


MEASURES = {"nmi": nmi, "f_score": paired_f_score, "v_measure": v_measure}


def _information(tables: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Mutual information, the entropy of the rows and the entropy of the columns."""
    total = tables.sum(axis=(-2, -1))[..., None].clip(1)
    rows = entr(tables.sum(axis=-1) / total).sum(axis=-1)
    columns = entr(tables.sum(axis=-2) / total).sum(axis=-1)
    joint = entr(tables / total[..., None]).sum(axis=(-2, -1))
    return np.maximum(rows + columns - joint, 0), rows, columns


def _ratio(above: np.ndarray, below: np.ndarray, otherwise: float) -> np.ndarray:
    return np.divide(above, below, out=np.full_like(below, otherwise), where=below > 0)

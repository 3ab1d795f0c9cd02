"""Fitting the weight of each witness to labels: those that ship, or a reviewer's verdicts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.model_selection import GroupKFold

from kb_analytics.attachments.candidates import in_batches, words_with_targets
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.witnesses.classifier import WitnessClassifier
from kb_analytics.attachments.witnesses.features import FeatureExtractor
from kb_analytics.errors import AnalysisError
from kb_analytics.logistic import expit
from kb_analytics.sparse import Bools, Floats, Ints, entries, from_edges

Label = tuple[str, str, bool]  # the ids of a word and a synset, and whether it belongs there

FOLDS = 5
FEWEST = 20  # verdicts of each kind
PENALTY = 40  # keeps a few verdicts from undoing what thousands of labels taught


class Gain(NamedTuple):
    verdicts: int
    used: bool
    auc_before: float
    auc_after: float
    loss_before: float
    loss_after: float


class Labelled(NamedTuple):
    X: Floats
    y: Bools
    at: Ints  # each row's position among the labels
    extractor: FeatureExtractor


def learn(
    scorer: AttachmentScorer, verdicts: Sequence[Label], seed: int
) -> tuple[tuple[float, ...], Gain]:
    """A correction of the shipped weights, or none if cross-validation finds that it does harm."""
    X, y, at, extractor = labelled(
        scorer, verdicts, WitnessClassifier.shipped(scorer.snapshot.store, []).names
    )
    words = [verdicts[n][0] for n in at.tolist()]
    if min(y.sum(), (~y).sum()) < FEWEST or len(set(words)) < FOLDS:
        raise AnalysisError(
            f"Learning needs {FEWEST} accepted candidates and {FEWEST} that were turned down, "
            f"among {FOLDS} words or more. There are {y.sum()} and {(~y).sum()}: go on with "
            "`kb review`."
        )
    classifier = WitnessClassifier.shipped(scorer.snapshot.store, extractor.present)
    terms, before = classifier.terms(X), classifier.decision_function(X)
    after = before.copy()
    for train, test in GroupKFold(FOLDS, shuffle=True, random_state=seed).split(X, y, words):
        after[test] += terms[test] @ regression(terms[train], y[train], PENALTY, before[train])
    aucs = (round(roc_auc_score(y, odds), 3) for odds in (before, after))
    losses = [round(log_loss(y, expit(odds)), 3) for odds in (before, after)]
    gain = Gain(len(y), losses[1] < losses[0], *aucs, *losses)
    correction = regression(terms, y, PENALTY, before).round(4).tolist()
    return tuple(correction if gain.used else ()), gain


def labelled(scorer: AttachmentScorer, labels: Sequence[Label], names: list[str]) -> Labelled:
    """The features of those pairs that are candidates."""
    snapshot = scorer.snapshot
    words = snapshot.words.positions(word for word, _, _ in labels)
    synsets = snapshot.synsets.positions(synset for _, synset, _ in labels)
    known = np.flatnonzero((words >= 0) & (synsets >= 0))
    numbers = from_edges(words[known], synsets[known], snapshot.senses.shape, 1 + known)
    assert scorer.witnesses
    extractor = scorer.witnesses.extractor(ids := np.unique(words[known]), members=False)
    rows, positions = [np.zeros((0, len(names)), np.float32)], [np.zeros(0, int)]
    for candidates in in_batches(snapshot, words_with_targets(snapshot, ids)):
        number = entries(numbers, candidates.pair_word, candidates.pair_synset).astype(int)
        kept = (number > 0) & ~candidates.is_member
        rows.append(extractor.matrix(scorer.background, candidates, names)[kept])
        positions.append(number[kept] - 1)
    at = np.concatenate(positions)
    return Labelled(np.vstack(rows), np.array([y for _, _, y in labels], bool)[at], at, extractor)


def regression(terms: Floats, y: Bools, penalty: float, offset: Floats | float = 0) -> Floats:
    """Logistic regression on top of given log-odds, which scikit-learn's cannot take.

    The first term is the constant, which is hardly penalised.
    """
    ridge = np.r_[1, np.full(terms.shape[1] - 1, penalty)]

    def loss(weights: Floats) -> tuple[float, Floats]:
        odds = offset + terms @ weights
        total = np.logaddexp(0, odds).sum() - y @ odds + ridge @ weights**2 / 2
        return total, (expit(odds) - y) @ terms + ridge * weights

    return minimize(loss, np.zeros(terms.shape[1]), jac=True, method="L-BFGS-B").x

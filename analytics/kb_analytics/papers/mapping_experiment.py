"""The mapping paper's experiment: its tables 2 and 3, on the closed candidates of some targets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import numpy as np
from scipy.sparse import csr_array
from sklearn.model_selection import KFold, train_test_split

from kb_analytics.attachments import training
from kb_analytics.attachments.candidates import Words, in_batches, words_with_targets
from kb_analytics.attachments.naming import topic
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.training import Examples
from kb_analytics.errors import AnalysisError
from kb_analytics.evaluation.metrics.classification import Outcome, f1, mcnemar
from kb_analytics.papers import families
from kb_analytics.papers.bayes import GaussianBayes, select_features
from kb_analytics.sparse import Bools, Ints, binary, entries

Folds = list[tuple[Ints, Ints]]

FEWEST = 50  # candidates, for ten folds and a test set


@dataclass(frozen=True)
class Findings:
    outcomes: list[Outcome]
    selected: list[str]
    mcnemar: dict[str, float]
    ablation: dict[str, float]


def experiment(scorer: AttachmentScorer, targets: Ints, seed: int) -> Findings:
    words = words_of(scorer, targets)
    data = training.closed_examples(scorer.background, words, extended=True)
    if len(data.y) < FEWEST:
        raise AnalysisError(f"These targets give only {len(data.y)} candidates. Give more targets.")
    train, test = train_test_split(np.arange(len(data.y)), test_size=0.2, random_state=seed)
    ten = [(train[a], train[b]) for a, b in KFold(10, shuffle=True, random_state=seed).split(train)]
    settings = {
        "10-fold": ten,
        "lexical split": list(lexical_splits(train, data.word, seed)),
        "test": [(train, test)],
    }
    every = list(range(len(data.names)))
    selected = select_features(data.X, data.y, data.names, ten)
    matches = np.concatenate(list(score_matches(scorer, words)))

    outcomes = []
    for setting, folds in settings.items():
        held = np.concatenate([rows for _, rows in folds])
        systems = {
            "all negative": np.zeros(len(held)),
            "score match": matches[held].astype(float),
            "all features": held_out(data, every, folds),
            "selected features": held_out(data, selected, folds),
        }
        outcomes += [
            Outcome(setting, system, data.y[held], weights, data.word[held])
            for system, weights in systems.items()
        ]

    def without(pattern: str) -> float:
        columns = [i for i in every if not fnmatchcase(data.names[i], pattern)]
        return f1(outcomes[0].truth, held_out(data, columns, ten))

    *baselines, _, best = outcomes[-4:]
    ablated = {family: f"{family}*" for family in map(topic, data.names)}
    ablated["lesk log-odds"] = "lesk.*.logodds"
    return Findings(
        outcomes,
        [data.names[i] for i in selected],
        {baseline.system: mcnemar(best, baseline) for baseline in baselines},
        {name: without("") - without(pattern) for name, pattern in ablated.items()},
    )


def sample_targets(scorer: AttachmentScorer, size: int, seed: int) -> Ints:
    """Random words with several senses, as the paper's are, and with paraphrases."""
    usable = np.flatnonzero((scorer.background.polysemy > 1) & (scorer.background.degree > 0))
    return np.random.default_rng(seed).permutation(usable)[:size]


def words_of(scorer: AttachmentScorer, targets: Ints) -> Words:
    """The targets' paraphrases, each with only those of its targets that were asked for."""
    links, asked = scorer.snapshot.links, np.zeros(len(scorer.snapshot.words), np.float32)
    asked[targets] = 1
    words = words_with_targets(scorer.snapshot, np.unique(links[targets].indices))
    return replace(words, targets=binary(csr_array(words.targets * asked)))


def held_out(data: Examples, columns: Sequence[int], folds: Folds) -> np.ndarray:
    """The weights of each fold's validation rows, one fold after another."""
    X = data.X[:, columns]
    return np.concatenate(
        [
            GaussianBayes().fit(X[fit], data.y[fit]).predict_proba(X[rows])[:, 1]
            for fit, rows in folds
        ]
    )


def lexical_splits(rows: Ints, word: Ints, seed: int) -> Iterator[tuple[Ints, Ints]]:
    """Twenty times: a twentieth of the rows, and the others that share no word with them.

    After Roller and Erk (2016).
    """
    for _, some in KFold(20, shuffle=True, random_state=seed).split(rows):
        yield rows[~np.isin(word[rows], word[rows[some]])], rows[some]


def score_matches(scorer: AttachmentScorer, words: Words) -> Iterator[Bools]:
    """The paper's baseline: yes for the target's synset with the best score. Ties go by rank."""
    for candidates in in_batches(scorer.snapshot, training.closed(scorer.snapshot, words)):
        score = np.nan_to_num(families.ppdb(scorer.background, candidates)["ppdb.max"])
        rank = entries(scorer.snapshot.ranks, candidates.target, candidates.synset)
        order = np.lexsort((rank, -score, candidates.rivals.index))
        yield np.isin(np.arange(len(score)), order[candidates.first])

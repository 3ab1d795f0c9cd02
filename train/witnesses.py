"""python -m train.witnesses: train the default classifier, and write models/witnesses.npz.

The knowledge base in KB_HOME holds the default data, with the thesaurus and the encoder.
"""

import csv
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import click
import numpy as np
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold

import kb
from kb.api.attachments import attachment_config, attachment_scorer
from kb_analytics.attachments import training
from kb_analytics.attachments.fitting import TYPICAL
from kb_analytics.attachments.naming import topic
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.training import Examples
from kb_analytics.attachments.witnesses.classifier import (
    OPTIONAL,
    PACK,
    WitnessClassifier,
    held_out,
)
from kb_analytics.attachments.witnesses.learning import Label, labelled, regression
from kb_analytics.models import FOLDER, Arrays
from kb_analytics.sparse import Bools, Floats, Ints
from train.network import fit_network

LABELS = Path(__file__).parent / "labels"
EPOCHS = 12
PENALTY = 140
# Few labels are of words that WordNet lacks, so there the network's opinion counts this much more.
NEW_WORD_TRUST = 0.06
UNUSED = ("sense.lexname",)  # its numbers differ between WordNets


@click.command()
@click.option("--seed", default=0)
def main(seed: int) -> None:
    with kb.open() as db:
        scorer = attachment_scorer(db, attachment_config(db))
        arrays, labels = network(hidden_members(scorer, seed), seed), read_labels("attachments.tsv")
        X, y, at, _ = labelled(scorer, labels, WitnessClassifier(arrays, OPTIONAL).names)
    words = np.unique([labels[n][0] for n in at], return_inverse=True)[1]
    np.savez_compressed(FOLDER / "witnesses.npz", **second_stage(arrays, X, y, words))


def second_stage(arrays: Arrays, X: Floats, y: Bools, words: Ints) -> Arrays:
    classifier = WitnessClassifier(arrays, OPTIONAL)
    # The network's own log-odds are the best single term, so they are penalised least.
    arrays["spread"] = np.r_[
        1 / 3, classifier.opinion(classifier.inputs(X))[:, 1:].std(axis=0).clip(0.05)
    ]
    choices = [c for size in range(len(OPTIONAL) + 1) for c in combinations(OPTIONAL, size)]
    terms = np.array([classifier.terms(WitnessClassifier(arrays, c).as_given(X)) for c in choices])
    for present, found in zip(choices, cross_validated(terms, y, words), strict=True):
        click.echo(f"With {' and '.join(present) or 'neither'}: {found}")
    weights = weigh(terms, y)
    # The terms that only a new word has begin with a constant and the network's opinion.
    first = terms.shape[2] - classifier.inputs(X[:1]).shape[1] - 2
    constant, opinion = terms[-1][terms[-1][:, first] > 0, first : first + 2].mean(axis=0)
    weights[first : first + 2] += NEW_WORD_TRUST * np.array([-opinion / constant, 1])
    return arrays | {"weights": weights.astype(np.float32)}


def read_labels(name: str) -> list[Label]:
    with (LABELS / name).open(newline="", encoding="utf-8") as file:
        rows = csv.DictReader(file, dialect="excel-tab")
        return [(row["word"], row["synset"], row["label"] == "right") for row in rows]


def hidden_members(scorer: AttachmentScorer, seed: int) -> Examples:
    """Members and non-members, of known words and of copies that are made to look new."""
    background, snapshot = scorer.background, scorer.snapshot
    words = training.known_words(background, seed)
    assert scorer.witnesses
    extractor = scorer.witnesses.extractor(words.ids, members=True)
    rare = words[np.flatnonzero(background.zipf[words.ids] < training.RARE)]
    known, thinned, absent = (
        training.open_examples(background, [some], seed, extractor.features)
        for some in (
            words,
            training.thinned(words, background, scorer.plausible_new_words, seed),
            replace(rare, unmentioned=np.ones(len(rare), bool)),
        )
    )
    # With its only sense hidden, a known word would give itself away by having none.
    known = known[known.X[:, known.names.index("senses.count")] > 0]
    found = Examples.join([known, thinned, absent])
    names = np.zeros(snapshot.name_numbers.max() + 1, bool)
    names[snapshot.name_numbers] = held_out(snapshot.names)
    found = found[~names[found.word] & ~held_out(snapshot.synsets)[found.synset]]
    return found.only([*(name for name in found.names if name not in (*UNUSED, *PACK)), *PACK])


def network(examples: Examples, seed: int) -> dict[str, np.ndarray]:
    """It does not use translations: those of a hidden member stay in its synset."""
    names, known = examples.names[: -len(PACK)], np.arcsinh(examples.X[:, : -len(PACK)])
    _, flagged = np.unique(np.packbits(np.isnan(known), axis=0), axis=1, return_index=True)
    shares = examples.weight / examples.weight.sum()
    arrays = {
        "names": np.array(names),
        "centre": np.nanmean(known, axis=0),
        "scale": np.nanstd(known, axis=0).clip(0.02),
        "flagged": flagged,
        "typical": examples.X[np.random.default_rng(seed).choice(len(shares), TYPICAL, p=shares)],
    }
    inputs = WitnessClassifier(arrays, OPTIONAL).inputs(examples.X)
    (missing,) = WitnessClassifier(arrays, ()).inputs(np.full_like(examples.X[:1], np.nan))
    topics = np.full(inputs.shape[1], "", object)
    topics[: len(names) + len(flagged)] = [topic(names[n]) for n in np.r_[: len(names), flagged]]
    present = topics != "translations"
    blanked = np.where(topics == "thesaurus", missing, np.nan)
    arrays |= fit_network(inputs[:, present], examples.y, blanked[present], EPOCHS, seed)
    first = np.zeros((len(present), arrays["layer0"].shape[1]), np.float32)
    first[present] = arrays["layer0"]
    return arrays | {"layer0": first}


def weigh(terms: Floats, y: Bools) -> Floats:
    """One set of weights, from each label as it looks under every choice of optional witnesses."""
    return regression(np.vstack(terms), np.tile(y, len(terms)), PENALTY * len(terms))


def cross_validated(terms: Floats, y: Bools, words: Ints) -> Iterator[str]:
    chances = np.zeros(terms.shape[:2])
    for train, test in GroupKFold(5).split(y, y, words):
        chances[:, test] = expit(terms[:, test] @ weigh(terms[:, train], y[train]))
    for some in chances:
        sure = y[some >= 0.7]
        yield f"AUC {roc_auc_score(y, some):.3f}; {sure.mean():.0%} of {len(sure):,} at 0.7 right"


if __name__ == "__main__":
    main()

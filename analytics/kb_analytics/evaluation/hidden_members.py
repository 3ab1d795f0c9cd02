"""Classifiers on words and synsets that they have not seen: closed, open and new."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments import training
from kb_analytics.attachments.candidates import Candidates, Words, in_batches, words_with_targets
from kb_analytics.attachments.fitting import boosted_examples, fit_boosted
from kb_analytics.attachments.model import Classifier
from kb_analytics.attachments.naming import topic
from kb_analytics.attachments.scorer import AttachmentScorer
from kb_analytics.attachments.witnesses.classifier import OPTIONAL, held_out
from kb_analytics.errors import AnalysisError
from kb_analytics.evaluation.metrics.classification import Outcome
from kb_analytics.papers.mapping_experiment import words_of
from kb_analytics.sparse import Bools, Floats, Ints, entries
from kb_analytics.threads import on_one_thread

FOLDS = 5


@dataclass(frozen=True)
class Split:
    """What one model is not trained on, and is tested on."""

    names: Bools  # of words, in every part of speech
    synsets: Bools


def validate(
    scorer: AttachmentScorer,
    targets: Ints | None,
    later: Mapping[str, csr_array],
    without: Collection[str],
) -> list[Outcome]:
    """`later` has, for each later WordNet, the members that it added (words × synsets)."""
    store, background, seed = scorer.snapshot.store, scorer.background, scorer.config.seed
    examples = boosted_examples(background, scorer.plausible_new_words, seed)
    if unknown := set(without) - (topics := set(map(topic, examples.names))):
        raise AnalysisError(
            f"No features are named {min(unknown)}. Use {', '.join(sorted(topics))}."
        )
    examples = examples.only([name for name in examples.names if topic(name) not in without])

    splits = list(_folds(scorer, seed) if targets is None else [_holding_out(scorer, targets)])
    tested = _tested(scorer, targets, with_new=bool(later))
    parts = []
    for number, split in enumerate(splits):
        store.progress("Training and testing", number, len(splits))
        model = _trained_apart(examples, split, seed)
        words = tested[np.flatnonzero(split.names[background.snapshot.name_numbers[tested.ids]])]
        for candidates in in_batches(scorer.snapshot, words):
            parts.append(dict(_outcomes(scorer, model, candidates, split, targets, later)))
    return _joined(parts, "boosted")


def try_witnesses(
    scorer: AttachmentScorer,
    targets: Ints | None,
    later: Mapping[str, csr_array],
    without: Collection[str],
) -> list[Outcome]:
    """The classifier that ships on what it was not trained on, beside `boosted` trained likewise.

    No later addition was a member in training, so those are sought among all candidates.
    """
    store, background, seed = scorer.snapshot.store, scorer.background, scorer.config.seed
    if unknown := set(without) - set(OPTIONAL):
        raise AnalysisError(
            f"The witnesses can do without {' or '.join(OPTIONAL)}, not {min(unknown)}."
        )
    split = Split(
        np.zeros(background.snapshot.name_numbers.max() + 1, bool),
        held_out(scorer.snapshot.synsets),
    )
    split.names[background.snapshot.name_numbers] = held_out(scorer.snapshot.names)
    words = _tested(scorer, targets, with_new=bool(later))
    words = (
        words
        if later
        else words[np.flatnonzero(split.names[background.snapshot.name_numbers[words.ids]])]
    )
    assert scorer.witnesses
    absent: dict[str, Any] = dict.fromkeys(without)
    present = replace(scorer.witnesses, **absent)
    examples = boosted_examples(background, scorer.plausible_new_words, seed)
    models = {
        "witnesses": Classifier.shipped(store, present.extractor(words.ids, members=True)),
        "boosted": _trained_apart(examples, split, seed),
    }
    outcomes = []
    for system, model in models.items():
        store.progress(f"Testing {system}", 0, None)
        batches = in_batches(scorer.snapshot, words)
        outcomes += _joined(
            [dict(_outcomes(scorer, model, some, split, targets, later)) for some in batches],
            system,
        )
    return outcomes


def _trained_apart(examples: training.Examples, split: Split, seed: int) -> Classifier:
    unseen = ~split.names[examples.word] & ~split.synsets[examples.synset]
    with on_one_thread():
        return fit_boosted(training.Examples.join([examples[unseen]]), seed)


def _joined(
    parts: Sequence[Mapping[str, tuple[Bools, Floats, Ints]]], system: str
) -> list[Outcome]:
    outcomes = []
    for setting in parts[0] if parts else ():
        truth, weights, word = map(np.concatenate, zip(*(p[setting] for p in parts), strict=True))
        headline = "f1" if setting == "closed" else "average_precision"
        outcomes.append(Outcome(setting, system, truth, weights, word, headline))
    return outcomes


def _folds(scorer: AttachmentScorer, seed: int) -> Iterator[Split]:
    random = np.random.default_rng(seed + 1)
    names = random.integers(FOLDS, size=scorer.background.snapshot.name_numbers.max() + 1)
    synsets = random.integers(FOLDS, size=len(scorer.snapshot.synsets))
    return (Split(names == fold, synsets == fold) for fold in range(FOLDS))


def _holding_out(scorer: AttachmentScorer, targets: Ints) -> Split:
    name, synsets = scorer.background.snapshot.name_numbers, scorer.snapshot.senses[targets].indices
    return Split(
        np.isin(np.arange(name.max() + 1), name[words_of(scorer, targets).ids]),
        np.isin(np.arange(len(scorer.snapshot.synsets)), synsets),
    )


def _tested(scorer: AttachmentScorer, targets: Ints | None, *, with_new: bool) -> Words:
    links = scorer.snapshot.links
    if targets is None:
        ids = training.known_ids(scorer.background, scorer.config.seed)
        ids = np.union1d(ids, np.flatnonzero(~scorer.snapshot.in_wordnet)) if with_new else ids
    else:
        ids = np.unique(links[targets].indices)
    return words_with_targets(scorer.snapshot, ids)


def _outcomes(
    scorer: AttachmentScorer,
    model: Classifier,
    candidates: Candidates,
    split: Split,
    targets: Ints | None,
    later: Mapping[str, csr_array],
) -> Iterator[tuple[str, tuple[Bools, Floats, Ints]]]:
    """For each setting: the truth, the weights and the words."""
    snapshot, pair, member = scorer.snapshot, candidates.pair, candidates.is_member
    word, synset = candidates.pair_word, candidates.pair_synset
    weights = model.weights(model.features(scorer.background, candidates))
    name, known = scorer.background.snapshot.name_numbers[word], snapshot.in_wordnet[word]
    asked = np.ones(len(pair), bool) if targets is None else np.isin(candidates.target, targets)
    triples = asked & (known & split.names[name])[pair] & split.synsets[candidates.synset]

    # A target with one sense would make the closed question trivial.
    closed = triples & candidates.is_closed & (scorer.background.polysemy[candidates.target] > 1)
    rows = pair[closed]
    yield (
        "closed",
        (member[rows], given_closed(weights, candidates)[closed], name[rows]),
    )

    def among(rows: Ints, truth: Bools = member) -> tuple[Bools, Floats, Ints]:
        return truth[rows], weights[rows], name[rows]

    yield "open", among(np.unique(pair[triples]))
    yield "open, once for each target", among(pair[triples])
    if not later:
        return

    # The screen reads WordNet, so it applies only here, where no member is hidden.
    proposed = np.unique(pair[asked & ~member[pair]])
    weights = weights * [not fault for fault in scorer.screen.faults(word, synset)]
    for version, additions in later.items():
        added = entries(additions, word, synset) > 0
        yield f"new in {version}, known words", among(proposed[known[proposed]], added)
        yield f"new in {version}, new words", among(proposed[~known[proposed]], added)


def given_closed(weights: Floats, candidates: Candidates) -> Floats:
    """P(member | member of one of the target's synsets) = p / (1 − Π (1 − p')), for each triple."""
    p = np.clip(weights[candidates.pair], 1e-7, 1 - 1e-7)
    none = candidates.rivals.sum(np.log1p(-p))[candidates.rivals.index]
    return np.minimum(p / -np.expm1(none), 1)

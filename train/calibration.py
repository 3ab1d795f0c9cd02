"""The sense model's last weights, fitted on documents that its network has not seen."""

from collections.abc import Iterator, Sequence

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

from kb.session import Session
from kb_analytics.doc import Encoding
from kb_analytics.models import widened
from kb_analytics.senses.model import SenseModel, phrase_features
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.weights import Features, weighted
from kb_analytics.threads import on_all_cores
from train.listnet import fit
from train.tagged_text import LabelledSentence, reranked, unseen

FITS, PRIORS = ("text", "prototype", "support"), ("members", "frequency", "rank", "tagged")

Read = Sequence[tuple[LabelledSentence, Encoding]]


def calibrated(
    weights: dict[str, np.ndarray],
    held_out: Sequence[LabelledSentence],
    session: Session,
    large: dict[str, np.ndarray] | None = None,
) -> dict[str, np.ndarray]:
    """The weights, or the `large` ones, with the mix of a sense's features and a phrase's odds."""
    snapshot = session.snapshot
    # The mix is what is being fitted, and the features do not need it.
    model = SenseModel(
        snapshot, session.settings.encoder, widened(weights), large and widened(large)
    )
    read = encoded_sentences(model, held_out)

    names = [*FITS, *(f"large {name}" for name in FITS if large), *PRIORS]
    lists = list(sense_lists(model, read, names))
    mix = fit(lists, names, penalty=1e-5)
    right = np.mean([gold[weighted(features, mix).argmax()] for features, gold in lists])
    click.echo(f"{mix}: {right:.1%} of {len(lists):,} ambiguous words right")
    if large:
        return large | {"mix": np.array([*mix.values()])}

    X, y = map(np.array, zip(*phrases(read, snapshot), strict=True))
    odds = LogisticRegression(fit_intercept=False).fit(X, y)
    click.echo(
        f"Phrases: {odds.score(X, y):.1%} of {len(y):,} right, where {y.mean():.1%} are meant"
    )
    return weights | {"mix": np.array([*mix.values()]), "phrase": odds.coef_[0]}


def encoded_sentences(model: SenseModel, sentences: Sequence[LabelledSentence]) -> Read:
    _ = model.encoder  # loaded here, and not by each thread
    encodings = on_all_cores(model.encode, [tuple(sentence.tokens) for sentence in sentences])
    return list(zip(sentences, encodings, strict=True))


def sense_lists(
    model: SenseModel, read: Read, names: Sequence[str]
) -> Iterator[tuple[Features, Floats]]:
    for sentence, encoded in read:
        for target in sentence.targets:
            if len(senses := reranked(model.snapshot.senses_of(target.word), sentence)) > 1:
                at = list(range(target.start, target.end))
                synsets = np.array([sense.synset for sense in senses])
                fits = model.fits(encoded, [at], 0 * synsets, synsets)
                features = np.hstack([fits, model.prior_features(senses)])
                gold = np.array([sense.synset in target.synsets for sense in senses], float)
                yield dict(zip(names, features.T, strict=True)), gold


def phrases(read: Read, snapshot: Snapshot) -> Iterator[tuple[Floats, bool]]:
    """Each run of tokens that spells a phrase, and whether the annotators took it for one."""
    for sentence, encoded in read:
        tagged = {(target.start, target.end - 1) for target in sentence.targets}
        for at, words in snapshot.phrases.unbroken(sentence.tokens):
            senses = unseen((s for word in words for s in snapshot.senses_of(word)), sentence)
            yield phrase_features(encoded, at, senses), (at[0], at[-1]) in tagged

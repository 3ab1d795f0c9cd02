"""The sense model's last weights, fitted on documents that its network has not seen."""

from collections.abc import Iterator, Sequence

import click
import numpy as np
from sklearn.linear_model import LogisticRegression

from kb.session import Session
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.weights import Features, weighted
from kb_analytics.threads import on_all_cores
from kb_analytics.wsd.inventory import SenseInventory
from kb_analytics.wsd.model import EncodedSentence, EncoderSenseModel, phrase_features
from kb_loaders.english.phrases import PhraseFinder
from train.listnet import fit
from train.tagged_text import LabelledSentence, reranked, unseen

FITS, PRIORS = ("text", "prototype", "support"), ("members", "frequency", "rank", "tagged")

Read = Sequence[tuple[LabelledSentence, EncodedSentence]]


def calibrated(
    weights: dict[str, np.ndarray],
    held_out: Sequence[LabelledSentence],
    session: Session,
    large: dict[str, np.ndarray] | None = None,
) -> dict[str, np.ndarray]:
    """The weights, or the `large` ones, with the mix of a sense's features and a phrase's odds."""
    settings, inventory = session.settings, SenseInventory(session.graph)
    model = EncoderSenseModel(
        weights,
        inventory,
        session.resources().lemmatiser,
        settings.encoder,
        settings.derived,
        large,
    )
    encoded = on_all_cores(model.read, [tuple(sentence.tokens) for sentence in held_out])
    read = list(zip(held_out, encoded, strict=True))
    senses = inventory.senses({target.word for s in held_out for target in s.targets})
    model.prepare((sense.synset for sense in senses), session.progress)

    names = [*FITS, *(f"large {name}" for name in FITS if large), *PRIORS]
    lists = list(sense_lists(model, read, names))
    mix = fit(lists, names, penalty=1e-5)
    right = np.mean([gold[weighted(features, mix).argmax()] for features, gold in lists])
    click.echo(f"{mix}: {right:.1%} of {len(lists):,} ambiguous words right")
    if large:
        return large | {"mix": np.array([*mix.values()])}

    X, y = map(np.array, zip(*phrases(read, session.resources().phrases, inventory), strict=True))
    odds = LogisticRegression(fit_intercept=False).fit(X, y)
    click.echo(
        f"Phrases: {odds.score(X, y):.1%} of {len(y):,} right, where {y.mean():.1%} are meant"
    )
    return weights | {"mix": np.array([*mix.values()]), "phrase": odds.coef_[0]}


def sense_lists(
    model: EncoderSenseModel, read: Read, names: Sequence[str]
) -> Iterator[tuple[Features, Floats]]:
    for sentence, encoded in read:
        for target in sentence.targets:
            if len(senses := reranked(model.inventory.senses([target.word]), sentence)) > 1:
                features = model.features(encoded, list(range(target.start, target.end)), senses)
                gold = np.array([sense.synset in target.synsets for sense in senses], float)
                yield dict(zip(names, features.T, strict=True)), gold


def phrases(
    read: Read, finder: PhraseFinder, inventory: SenseInventory
) -> Iterator[tuple[Floats, bool]]:
    """Each run of tokens that spells a phrase, and whether the annotators took it for one."""
    for sentence, encoded in read:
        tagged = {(target.start, target.end - 1) for target in sentence.targets}
        for at, words in finder.unbroken(sentence.tokens):
            senses = unseen(inventory.senses(words), sentence)
            yield phrase_features(encoded, at, senses), (at[0], at[-1]) in tagged

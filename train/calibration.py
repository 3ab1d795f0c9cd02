"""The sense model's last weights, fitted on text that its network has not seen."""

from collections.abc import Iterator, Sequence

import click
import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.neural_network import MLPClassifier

from kb_analytics.doc import Encoding
from kb_analytics.models import Arrays
from kb_analytics.senses.model import Ambiguity, SenseModel, phrase_features
from kb_analytics.senses.reader import Reader
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.weights import Features, weighted
from kb_analytics.threads import on_all_cores
from train.listnet import fit
from train.tagged_text import LabelledSentence, Target, reranked, unseen

# The share of words that are taken to have a sense that WordNet lacks. It is above the 1.4% of our
# own sentences, which were written for WordNet's senses.
MISSING_SHARE = 0.06
HIDDEN = 16
# The share of their fitted weights that frequencies get. They say less of text from other domains,
# and on the held-out text this is the least that loses nothing.
FREQUENCY_SHARE = 0.7

Read = Sequence[tuple[LabelledSentence, Encoding]]


def calibrate(reader: Reader, read: Read) -> Arrays:
    """Fit the last space's `mix` and `missing`, and `phrase`, and give them to the model too."""
    model, weights = reader.model, reader.model.spaces[-1].weights
    lists = list(sense_lists(model, read))
    mix = fit([(features, gold) for _, features, gold in lists], [*lists[0][1]], penalty=1e-5)
    mix = {name: w * (FREQUENCY_SHARE if "prior" in name else 1) for name, w in mix.items()}
    for source in ("semcor", "labels"):
        right = [gold[weighted(x, mix).argmax()] for its, x, gold in lists if its == source]
        click.echo(f"{source}: {np.mean(right):.1%} of {len(right):,} ambiguous words right")
    weights["mix"] = np.array([*mix.values()])
    of_missing = missing_network(list(doubts(reader, read)))
    weights |= of_missing

    X, y = map(np.array, zip(*phrases(reader, read), strict=True))
    odds = LogisticRegression(fit_intercept=False, max_iter=500).fit(X, y)
    click.echo(f"Phrases: {odds.score(X, y):.1%} of {len(y):,} right; {y.mean():.1%} are meant")
    return of_missing | {"mix": weights["mix"], "phrase": odds.coef_[0]}


def encoded_sentences(model: SenseModel, sentences: Sequence[LabelledSentence]) -> Read:
    _ = model.encoder  # loaded here, and not by each thread
    encodings = on_all_cores(model.encode, [tuple(sentence.tokens) for sentence in sentences])
    return list(zip(sentences, encodings, strict=True))


def sense_lists(model: SenseModel, read: Read) -> Iterator[tuple[str, Features, Floats]]:
    """For each ambiguous word of SemCor and of today's text: the features of its senses."""
    for sentence, encoded in read:
        for target in (target for target in sentence.targets if target.is_natural):
            if len(senses := reranked(model.snapshot.senses_of(target.word), sentence)) > 1:
                vectors = model.word_vectors(encoded, [_places(target)])
                fits = model.fits(
                    [np.repeat(v, len(senses), axis=0) for v in vectors], [tuple(senses)]
                )
                features = {f"fit{n}": x for n, x in enumerate(fits.T)}
                features |= {f"prior{n}": x for n, x in enumerate(model.prior_features(senses).T)}
                gold = np.array([sense.synset in target.synsets for sense in senses], float)
                if gold.any():
                    yield target.source, features, gold


def doubts(reader: Reader, read: Read) -> Iterator[tuple[str, Floats]]:
    """Each word with its sense `known`, with that `hidden`, or in one that is really `lacking`."""
    for sentence, encoded in read:
        cases = []
        for target in (target for target in sentence.targets if target.source != "written"):
            form = " ".join(sentence.tokens[target.start : target.end])
            ids = dict.fromkeys([target.word, *reader.words_of(form)])
            words = [tuple(unseen(reader.snapshot.senses_of(word), sentence)) for word in ids]
            left = [tuple(s for s in some if s.synset not in target.synsets) for some in words]
            if target.synsets and left != words:
                cases.append(("known", Ambiguity(_places(target), words)))
            if any(left):
                kind = "hidden" if target.synsets else "lacking"
                cases.append((kind, Ambiguity(_places(target), left)))
        weighed = reader.model.weigh(encoded, [ambiguity for _, ambiguity in cases])
        yield from ((kind, found.doubts) for (kind, _), found in zip(cases, weighed, strict=True))


def missing_network(cases: Sequence[tuple[str, Floats]]) -> Arrays:
    """It learns from as many missing senses as known ones, and then its odds are lowered."""
    kinds, X = map(np.array, zip(*cases, strict=True))
    centre, scale, is_missing = X.mean(axis=0), X.std(axis=0).clip(1e-3), kinds != "known"
    shares = {"known": 0.5, "hidden": 0.35, "lacking": 0.15}
    weights = sum(
        (kinds == kind) * share / (kinds == kind).mean() for kind, share in shares.items()
    )
    network = MLPClassifier(HIDDEN, alpha=0.1, learning_rate_init=3e-3, random_state=0, tol=1e-3)
    scores = network.fit((X - centre) / scale, is_missing, weights).predict_proba(
        (X - centre) / scale
    )
    for kind in ("hidden", "lacking"):
        some = np.isin(kinds, ["known", kind])
        auc = roc_auc_score(is_missing[some], scores[some, 1])
        click.echo(f"Missing, with {(kinds == kind).sum():,} senses {kind}: AUC {auc:.3f}")
    (hidden, out), (bias, last) = network.coefs_, network.intercepts_
    return {
        "missing.hidden": hidden / scale[:, None],
        "missing.bias": bias - centre / scale @ hidden,
        "missing.out": np.r_[last + np.log(MISSING_SHARE / (1 - MISSING_SHARE)), out[:, 0]],
    }


def phrases(reader: Reader, read: Read) -> Iterator[tuple[Floats, bool]]:
    """Each run of SemCor's tokens that spells a phrase, and whether it was tagged as one."""
    for sentence, encoded in (pair for pair in read if pair[0].document):
        tagged = [_places(target) for target in sentence.targets]
        found = [
            Ambiguity(at, [tuple(unseen(reader.snapshot.senses_of(w), sentence)) for w in words])
            for at, words in reader.snapshot.phrases.unbroken(sentence.tokens)
        ]
        for phrase, weighed in zip(found, reader.model.weigh(encoded, found), strict=True):
            yield phrase_features(encoded, phrase, weighed.missing), phrase.at in tagged


def _places(target: Target) -> list[int]:
    return list(range(target.start, target.end))

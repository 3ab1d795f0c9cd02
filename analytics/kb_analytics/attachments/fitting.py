"""Training `boosted` and `bayes` on the loaded graph, and keeping them in the store."""

from dataclasses import dataclass

import numpy as np
import sklearn
import skops.io
from sklearn.model_selection import KFold

from kb_analytics.attachments import training
from kb_analytics.attachments.background import Background
from kb_analytics.attachments.boosted import Boosted
from kb_analytics.attachments.config import AttachmentConfig
from kb_analytics.attachments.model import Classifier
from kb_analytics.attachments.training import Examples
from kb_analytics.papers.bayes import GaussianBayes, select_features
from kb_analytics.snapshot import Store
from kb_analytics.sparse import Floats, Ints
from kb_analytics.threads import on_one_thread

HELD_OUT = 8  # one word in this many calibrates the trees, and does not train them
TYPICAL = 64


@dataclass(frozen=True)
class Trained:
    """A classifier as a table. Its estimator is in skops's format, which is no pickle."""

    estimator: np.ndarray
    names: list[str]
    typical: Floats


def find_trained(store: Store, config: AttachmentConfig, key: object) -> Classifier | None:
    found = store.find(_name(config), (key, sklearn.__version__), Trained)
    if found is None:
        return None
    data = found.estimator.tobytes()
    kinds = skops.io.get_untrusted_types(data=data)
    ours = [kind for kind in kinds if kind.startswith(("kb_analytics.", "sklearn."))]
    return Classifier(config.classifier, skops.io.loads(data, ours), found.names, found.typical)


def train(background: Background, config: AttachmentConfig, new: Ints, key: object) -> Classifier:
    """Train on the whole graph, whatever targets are wanted. `new` are the plausible new words."""
    store = background.snapshot.store
    with on_one_thread():  # so that the machine's cores do not change the trees
        if config.classifier == "bayes":
            words = training.known_words(background, config.seed)
            model = fit_bayes(training.closed_examples(background, words, extended=False))
        else:
            examples = boosted_examples(background, new, config.seed)
            store.progress("Training", 0, None)
            model = fit_boosted(examples, config.seed)
    data = np.frombuffer(skops.io.dumps(model.estimator), np.uint8)
    table = Trained(data, model.names, model.typical)
    store.put(_name(config), (key, sklearn.__version__), Trained, table)
    return model


def boosted_examples(background: Background, new: Ints, seed: int) -> Examples:
    words = training.known_words(background, seed)
    samples = words, training.thinned(words, background, new, seed)
    return training.open_examples(background, samples, seed)


def fit_boosted(examples: Examples, seed: int) -> Classifier:
    random = np.random.default_rng(seed)
    held_out = (random.integers(HELD_OUT, size=examples.word.max() + 1) == 0)[examples.word]
    estimator = Boosted(seed).fit(examples.X, examples.y, examples.weight, held_out)
    return Classifier("boosted", estimator, examples.names, _typical(examples))


def fit_bayes(examples: Examples) -> Classifier:
    folds = KFold(min(10, len(examples.y)), shuffle=True, random_state=0).split(examples.X)
    columns = select_features(examples.X, examples.y, examples.names, folds)
    estimator = GaussianBayes().fit(examples.X[:, columns], examples.y)
    names = [examples.names[i] for i in columns]
    return Classifier("bayes", estimator, names, _typical(examples)[:, columns])


def _typical(examples: Examples) -> Floats:
    shares = examples.weight / examples.weight.sum()
    return examples.X[np.random.default_rng(0).choice(len(shares), TYPICAL, p=shares)]


def _name(config: AttachmentConfig) -> str:
    return f"Trained.{config.classifier}.{config.vectors}"

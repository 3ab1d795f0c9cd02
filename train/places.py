"""python -m train.places: train the placer, and write models/places.npz.

It works on the knowledge base in KB_HOME, which should hold the default data. It reads definitions
with the sense model, so it comes after `train.senses`.
"""

import random
from collections.abc import Sequence
from zlib import crc32

import click
import numpy as np
import torch
from more_itertools import chunked, map_reduce, partition
from sklearn.linear_model import LogisticRegression
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

import kb
from kb.api.senses import sense_model
from kb_analytics.logistic import softmax
from kb_analytics.models import FOLDER, Arrays
from kb_analytics.placement import Placer, network
from kb_analytics.senses.network import WIDTH
from kb_analytics.sparse import Floats
from kb_loaders.english.ids import PARTS_OF_SPEECH
from train.fitting import FIELDS
from train.place_examples import LABELLED, PlaceExample, examples, from_glossary, from_wordnet

HELD_OUT = 8  # one word in this many, on which the weights are calibrated
EPOCHS, BATCH = 6, 32
# The sources that are most like real entries are shown more often.
REPEATS = {"modern": 2, "modern definition": 2, "term": 3, "gloss": 2, "listed": 2}
WIDTHS = 8, 96, 48  # of a mention's state, and of the hidden layers
FIELD = 16  # dimensions in which a definition meets a lexicographer file
NEVER = -1e4


@click.command()
@click.option("--seed", default=0)
def main(seed: int) -> None:
    with kb.open() as db:
        placer = Placer(sense_model(db), {"names": np.array([])})
        cases = [*from_wordnet(placer, random.Random(seed)), *from_glossary(db.snapshot)]
        found = list(examples(placer, cases))
    np.savez_compressed(FOLDER / "places.npz", **trained(found, seed))


def trained(found: Sequence[PlaceExample], seed: int) -> Arrays:
    train, held_out = map(list, partition(is_held_out, found))
    weights = fit([e for e in train for _ in range(REPEATS.get(e.source, 1))], seed)
    results = [(example, chances(weights, example)) for example in held_out]
    for source, some in sorted(map_reduce(results, lambda pair: pair[0].source).items()):
        ranks = [e.right.any(1)[np.argsort(-p.sum(1))] for e, p in some]
        shares = [f"{np.mean([r[:top].any() for r in ranks]):.1%}" for top in (1, 5, None)]
        click.echo(f"{source}, {len(some)}: first, in five, and at all: {', '.join(shares)}")
    labelled = [pair for pair in results if pair[0].source.startswith(LABELLED)]
    return weights | {
        "calibration": calibration(labelled or results),
        "part_of_speech": parts(found),
    }


def is_held_out(example: PlaceExample) -> bool:
    return crc32(example.word.encode()) % HELD_OUT == 0


def fit(train: Sequence[PlaceExample], seed: int) -> Arrays:
    """A softmax over an entry's places and none. Any right place will do, and the best most."""
    torch.manual_seed(seed)
    names = sorted({name for example in train for name in example.features})
    distinct = {id(example): example for example in train}.items()
    matrices = {key: network.matrix(e.features, names, len(e.synsets)) for key, e in distinct}
    inputs = [torch.from_numpy(matrices[id(example)]) for example in train]
    sample = torch.cat(inputs[::10])
    fixed = {"centre": sample.mean(0), "scale": sample.std(0).clip(0.1)}
    learnt = {name: w.requires_grad_() for name, w in _initial(len(names)).items()}
    optimiser = torch.optim.AdamW(learnt.values(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 4e-3, EPOCHS * -(-len(train) // BATCH)
    )
    for _ in range(EPOCHS):
        for batch in chunked(torch.randperm(len(train)).tolist(), BATCH):
            some = [train[at] for at in batch]
            starts = np.cumsum([0, *(len(example.states) for example in some)])
            rows = np.concatenate(
                [np.add(e.rows, [n, n, 0]) for e, n in zip(some, starts, strict=False)]
            )
            states = torch.tensor(np.vstack([example.states for example in some]))
            x, states = torch.cat([inputs[at] for at in batch]), torch.dropout(states, 0.3, True)
            logits = network.logits(learnt | fixed, x, states, rows)
            _loss(logits, some).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return {"names": np.array(names)} | {n: w.detach().numpy() for n, w in (learnt | fixed).items()}


def _loss(logits: Tensor, some: Sequence[PlaceExample]) -> Tensor:
    each = logits.flatten().split([example.right.size for example in some])
    padded = torch.nn.functional.pad(pad_sequence(each, True, NEVER), (1, 0))  # none comes first
    total = 0
    for labels in [e.right for e in some], [e.best if e.best.any() else e.right for e in some]:
        right = pad_sequence([torch.tensor(np.r_[~y.any(), y.ravel()]) for y in labels], True)
        total += padded.logsumexp(1) - padded.masked_fill(~right, NEVER).logsumexp(1)
    return total.mean()


def _initial(features: int) -> dict[str, Tensor]:
    state, first, second = WIDTHS
    shapes = {"state": (WIDTH, state), "mention": (state, first), "layer0": (features, first)}
    shapes |= {"definition": (WIDTH, FIELD), "field": (len(FIELDS), FIELD)}
    shapes |= {"agreement": (FIELD, first)}
    shapes |= {"layer1": (first, second), "layer2": (second, 2)}
    weights = {name: torch.randn(shape) / shape[0] ** 0.5 for name, shape in shapes.items()}
    return weights | {f"bias{n}": torch.zeros(size) for n, size in enumerate((first, second, 2))}


def chances(weights: Arrays, example: PlaceExample) -> Floats:
    x = network.matrix(example.features, weights["names"].tolist(), len(example.synsets))
    logits = network.logits(weights, x, example.states, example.rows)
    return softmax(np.append(logits, 0).astype(float))[:-1].reshape(-1, 2)


def calibration(results: Sequence[tuple[PlaceExample, Floats]]) -> Floats:
    """Several places can be right, so a softmax is too modest. It is fitted on the first five."""
    terms, labels = [], []
    for example, found in results:
        best = np.argsort(-found.sum(axis=1))[:5]
        terms.append(network.calibration_terms(found[best]))
        labels.append(example.right[best, found[best].argmax(axis=1)])
    return LogisticRegression(fit_intercept=False).fit(np.vstack(terms), np.hstack(labels)).coef_[0]


def parts(found: Sequence[PlaceExample]) -> Floats:
    """The weights that tell a definition's part of speech."""
    defined = {e.opening.tobytes(): e for e in found if e.opening is not None}.values()
    x, y = [e.opening for e in defined], [PARTS_OF_SPEECH.index(e.pos) for e in defined]
    return (
        LogisticRegression(fit_intercept=False, max_iter=200).fit(x, y).coef_.T.astype(np.float32)
    )


if __name__ == "__main__":
    main()

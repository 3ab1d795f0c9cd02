"""The sense model's layers above the encoder: a bi-encoder (Blevins and Zettlemoyer 2020).

    score(sense | word in its sentence) = word vector · sense vector + weights · prior features

These take the arrays of numpy and of torch alike, so training and use run the same lines.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kb_analytics.senses.prior import sense_mass
from kb_analytics.sparse import Floats

Array = Any
HeadWeights = Mapping[str, Array]

PENN_OF = {
    "n": ("NN", "NNS"),
    "v": ("VB", "VBZ", "VBD", "VBN", "VBG"),
    "a": ("JJ", "JJR", "JJS"),
    "r": ("RB", "RBR", "RBS"),
    "name": ("NNP",),
    "other": ("X",),
}
TAGS = tuple(PENN_OF)
PENN = tuple(penn for some in PENN_OF.values() for penn in some)
TAG_OF_PENN = np.array([[penn in PENN_OF[tag] for tag in TAGS] for penn in PENN], np.float32)
SHAPES = ("first", "lower", "title", "upper", "uncased")
TEXT_LENGTH = 8  # a text's unit vector is scaled to about the length of a token's state


def word_vectors(w: HeadWeights, word: Array, sentence: Array) -> Array:
    """From the mean state of the word's tokens, and of all the sentence's."""
    hidden = word @ w["word.own"] + sentence @ w["word.sentence"] + w["word.bias"]
    return _unit(word @ w["word.direct"] + hidden.clip(0) @ w["word.out"])


def sense_vectors(w: HeadWeights, gloss: Array, extended: Array, field: Array) -> Array:
    """From the encoded gloss and extended synset, and the lexicographer file's number."""
    gloss, extended = TEXT_LENGTH * gloss, TEXT_LENGTH * extended
    hidden = gloss @ w["sense.gloss"] + extended @ w["sense.extended"] + w["sense.field"][field]
    return _unit(gloss + w["sense.mix"] * extended + hidden.clip(0) @ w["sense.out"])


def tag_logits(w: HeadWeights, states: Array, shapes: Array) -> Array:
    """For each token: each of PENN, and last whether it goes on with the phrase before it."""
    return (states @ w["tag.own"] + w["tag.shape"][shapes]).clip(0) @ w["tag.out"]


def prior_features(ranks: Floats, counts: Floats, modern: Floats) -> Floats:
    """From a sense's rank and count in WordNet, and its count in today's text."""
    features = np.log1p(modern), np.log(sense_mass(counts + modern, ranks))
    return np.stack(features, -1, dtype=np.float32)


def shapes(tokens: Sequence[str]) -> list[int]:
    """The encoder reads lower case, so capitals come in here. A headline's say nothing."""
    if not any(token[:1].isupper() and token != "I" for token in tokens):
        return [SHAPES.index("uncased")] * len(tokens)
    is_prose = any(token.islower() and len(token) > 3 for token in tokens)
    is_prose |= sum(token[:1].isupper() for token in tokens) <= 2
    first = next((at for at, token in enumerate(tokens) if token[:1].isalnum()), 0)

    def shape(at: int, token: str) -> str:
        if not token[:1].isupper():
            return "first" if at == first else "lower"
        if is_prose and token.isupper() and len(token) > 1:
            return "upper"
        return "title" if is_prose and at > first else "first"

    return [SHAPES.index(shape(at, token)) for at, token in enumerate(tokens)]


def _unit(x: Array) -> Array:
    return x / ((x * x).sum(-1)[..., None] + 1e-9) ** 0.5

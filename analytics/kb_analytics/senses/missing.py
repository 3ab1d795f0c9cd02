"""The chance that a word is used in a sense that the knowledge base lacks.

A small network has learnt it from words whose right sense was hidden. It asks how well the known
senses fit, and whether they are common enough to account for a word that is as frequent as this.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kb_analytics.groups import Groups
from kb_analytics.logistic import expit
from kb_analytics.snapshot import Sense
from kb_analytics.sparse import Floats
from kb_loaders.english.ids import pos_of

TAGGED_ONCE = 3.7  # the Zipf frequency of a word that WordNet's tagged text would have once
COUNTED = 100_000  # tags; a WordNet with fewer is taken to have no counts


class Candidates(NamedTuple):
    """A row for each sense of each token."""

    tokens: Groups
    fits: Floats
    by_context: Floats  # the logit that the fits give
    tag: Floats  # the probability of its part of speech
    share: Floats  # its own, given that one of the token's senses is meant
    facts: Floats


def facts(
    senses: Sequence[Sense], mass: Floats, modern: Floats, zipf: float, *, is_counted: bool
) -> Floats:
    """What is known of a word's senses in any context.

    Senses that nobody counted, such as those added to WordNet, get the counts to be expected.
    """
    shares = [sense.key is None for sense in senses] if is_counted else mass / mass.sum()
    mass = mass + 10 ** (zipf - TAGGED_ONCE) * np.array(shares)
    alike = [zipf, *(pos_of(senses[0].word) == pos for pos in "nva")]
    return np.column_stack([np.log(mass), np.log1p(modern), np.tile(alike, (len(senses), 1))])


def features(candidates: Candidates, covered: Floats) -> Floats:
    """A row for each token. `covered` is the chance that it has a known part of speech."""
    tokens, fits, by_context, tag, share, known = candidates
    part = tag / covered[tokens.index]
    expected = np.column_stack([fits, known, np.log(share + 1e-9)]) * share[:, None]
    summed = (
        np.column_stack([np.exp(by_context), np.exp(known[:, :2]), 0 * part + 1]) * part[:, None]
    )
    sums = np.zeros((tokens.size, expected.shape[1] + summed.shape[1]))
    np.add.at(sums, tokens.index, np.hstack([summed, expected]))
    sums[:, : summed.shape[1]] = np.log(sums[:, : summed.shape[1]] + 1e-9)
    best = [np.nan_to_num(tokens.max(x)) for x in (fits[:, 0], fits[:, 0] + fits[:, 1])]
    return np.column_stack([sums, *best, np.log(covered + 0.01)])


def chances(weights: Mapping[str, Floats], x: Floats) -> Floats:
    """Weights that are still being fitted have no such network, and doubt nothing."""
    if "missing.out" not in weights:
        return np.zeros(len(x))
    hidden = np.maximum(x @ weights["missing.hidden"] + weights["missing.bias"], 0)
    return expit(hidden @ weights["missing.out"][1:] + weights["missing.out"][0])

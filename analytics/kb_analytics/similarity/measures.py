"""The six classic measures, with NLTK's conventions. A pair that has no score gets NaN.

Only nouns have one top. As in NLTK, any other pair meets at a root above all the tops.
"""

from collections.abc import Callable

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.similarity.taxonomy import NONE, Taxonomy
from kb_analytics.sparse import Floats, Ints, binary, entries

INFINITE = 1e300  # NLTK's stand-in, which JSON can hold


class SynsetPairs:
    """The pairs (a[i], b[i]). `content` is each synset's information content."""

    def __init__(self, taxonomy: Taxonomy, a: Ints, b: Ints, content: Floats) -> None:
        self.taxonomy, self.a, self.b, self.content = taxonomy, a, b, content
        self.common = taxonomy.common(a, b)
        self.same_pos = taxonomy.pos[a] == taxonomy.pos[b]
        self.has_root = ~self.same_pos | (taxonomy.pos[a] != "n")

    @cached_property
    def distance(self) -> Floats:
        height = self.taxonomy.height
        by_root = np.where(self.has_root, height[self.a] + height[self.b] + 2, np.nan)
        direct = self.common.distance()
        return np.where(np.isinf(direct), by_root, direct)


def path(pairs: SynsetPairs) -> Floats:
    """1 / (1 + distance)"""
    return 1 / (1 + pairs.distance)


def leacock_chodorow(pairs: SynsetPairs) -> Floats:
    """-log((1 + distance) / 2D), in a taxonomy of depth D. Leacock and Chodorow (1998)."""
    depth = pairs.taxonomy.pos_depth[pairs.a] + pairs.has_root
    return -np.log((1 + pairs.distance) / np.where(pairs.same_pos & (depth > 0), 2 * depth, np.nan))


def wu_palmer(pairs: SynsetPairs, further: Ints | int = 0) -> Floats:
    """2d / (2d + the steps from both to a common hypernym of depth d). Wu and Palmer (1994).

    NLTK chooses the hypernym by its least depth, and takes its greatest. Of equals it prefers the
    first of the pair, and then the root, so the measure is not quite symmetric. A synset with
    itself scores 1, though that choice gives NLTK less if it has a short and a long way up.
    `further` steps are added for new synsets that lie below those of the pair.
    """
    taxonomy, a, b = pairs.taxonomy, pairs.a, pairs.b
    top = pairs.common.deepest(taxonomy.min_depth)
    level = np.where(top == NONE, NONE, taxonomy.min_depth[top])
    is_first = (taxonomy.min_depth[a] == level) & (entries(taxonomy.ancestors, b, a) > 0)
    top = np.where(is_first, a, top)
    is_root = pairs.has_root & (level <= 0) & ~is_first
    steps = taxonomy.common(a, top).distance() + taxonomy.common(b, top).distance()
    steps = np.where(top == NONE, np.nan, steps)
    steps = np.where(is_root, taxonomy.height[a] + taxonomy.height[b] + 2, steps)
    depth = np.where(is_root, 1, taxonomy.max_depth[top] + 1)
    depth, steps = np.where(a == b, taxonomy.max_depth[a] + 1, depth), np.where(a == b, 0, steps)
    return 2 * depth / (2 * depth + steps + further)


def resnik(pairs: SynsetPairs) -> Floats:
    """The greatest information content among the common hypernyms. Resnik (1995)."""
    is_defined = pairs.same_pos & ~np.isnan(pairs.content[pairs.a])
    return np.where(is_defined, pairs.common.greatest(pairs.content, 0), np.nan)


def jiang_conrath(pairs: SynsetPairs) -> Floats:
    """1 / (IC(a) + IC(b) - 2 Resnik). Jiang and Conrath (1997)."""
    a, b = pairs.content[pairs.a], pairs.content[pairs.b]
    gap = a + b - 2 * resnik(pairs)
    inverse = np.divide(1, gap, out=np.full(len(gap), INFINITE), where=gap != 0)
    inverse[((a == 0) | (b == 0)) & pairs.same_pos] = 0
    return np.where(pairs.a == pairs.b, INFINITE, inverse)


def lin(pairs: SynsetPairs) -> Floats:
    """2 Resnik / (IC(a) + IC(b)). Lin (1998)."""
    total = pairs.content[pairs.a] + pairs.content[pairs.b]
    return np.divide(2 * resnik(pairs), total, out=np.ones(len(total)), where=total != 0)


MEASURES: dict[str, Callable[[SynsetPairs], Floats]] = {
    "path": path,
    "wup": wu_palmer,
    "lch": leacock_chodorow,
    "res": resnik,
    "jcn": jiang_conrath,
    "lin": lin,
}


def score(measure: str, taxonomy: Taxonomy, content: Floats, a: Ints, b: Ints) -> Floats:
    return MEASURES[measure](SynsetPairs(taxonomy, a, b, content))


def tagged_counts(taxonomy: Taxonomy) -> tuple[Floats, dict[str, float]]:
    """How often each synset or one below it was tagged, and the totals. Each has one use more."""
    own = taxonomy.counts + 1
    totals = {pos: float(own[taxonomy.pos == pos].sum()) for pos in "nv"}
    return own @ binary(taxonomy.ancestors), totals


def information_content(taxonomy: Taxonomy, counts: Floats, totals: dict[str, float]) -> Floats:
    """-log P(synset), for the parts of speech that have a total."""
    content = np.full(len(counts), np.nan)
    for pos, total in totals.items():
        content[taxonomy.pos == pos] = INFINITE
        seen = (taxonomy.pos == pos) & (counts > 0)
        content[seen] = 0 - np.log(counts[seen] / total)  # never -0.0
    return content

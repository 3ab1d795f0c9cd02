"""A reverse dictionary: the synsets that a description means."""

import numpy as np

from kb_analytics.logistic import softmax
from kb_analytics.placement.entry import Entry
from kb_analytics.placement.evidence import gather
from kb_analytics.placement.placer import Placer

# The placer learnt from model-written descriptions, and is too sure of itself on people's. These
# weights were fitted on both kinds.
PLACER, GLOSS, WORDING = 0.55, 6.3, 2.1


def find(placer: Placer, description: str, pos: str | None, top: int) -> list[tuple[int, float]]:
    """Synsets, best first, each with the chance that it is the one, if any is."""
    found: list[tuple[int, float]] = []
    (evidence,) = gather(placer.index, [Entry("", pos, description)])
    for candidates, logits, share in placer.scored(evidence):
        assert evidence.by_gloss is not None and candidates.by_wording is not None
        nearness = GLOSS * evidence.by_gloss + WORDING * candidates.by_wording
        chances = share * softmax(PLACER * logits[:, 0] + nearness[candidates.synsets])
        found += zip(candidates.synsets.tolist(), chances.tolist(), strict=True)
    found.sort(key=lambda pair: -pair[1])
    return [(synset, float(np.round(chance, 3))) for synset, chance in found[:top]]

"""A thesaurus as a witness. It has no senses, so it is asked about each word around the synset."""

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import Bag, unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.sparse import Floats, entries, row_sizes
from kb_analytics.thesaurus import Thesaurus


def linked_to(thesaurus: Thesaurus, candidates: Candidates, bag: Bag) -> Floats:
    """The link between each word of a bag and its candidate. NaN if either is not listed."""
    own, other = thesaurus.entry[candidates.words.ids], thesaurus.entry[bag.words]
    # scipy bisects the rows of a small matrix, but scans those of a large one.
    links = entries(thesaurus.links[own], bag.rows, other).astype(np.float32)
    return np.where((own[bag.rows] > 0) & (other > 0), links, np.nan)


def features(thesaurus: Thesaurus, background: Background, candidates: Candidates) -> Features:
    bag = unpack(candidates.snapshot.member_shares, candidates)
    pairs, links = bag.pairs, linked_to(thesaurus, candidates, bag)
    linked, overlap = np.minimum(links, 1), _overlap(thesaurus, candidates, bag) + 0 * links
    sizes = row_sizes(thesaurus.links).astype(np.float32)
    found = {
        "members": pairs.sum(linked) + 0 * pairs.max(linked),
        "mutual": pairs.mean(np.maximum(links - 1, 0)),
        "overlap": pairs.mean(overlap),
        "overlap_max": pairs.max(overlap),
        "overlap_sense": pairs.mean(overlap, bag.weights),
        "word_size": sizes[thesaurus.entry[candidates.pair_word]],
        "member_size": pairs.mean(sizes[thesaurus.entry[bag.words]]),
    }
    below = unpack(background.bags["hyponyms"], candidates)
    found["hyponyms"] = below.pairs.mean(np.minimum(linked_to(thesaurus, candidates, below), 1))
    return {f"thesaurus.{name}": x for name, x in found.items()}


def _overlap(thesaurus: Thesaurus, candidates: Candidates, bag: Bag) -> Floats:
    """How far the same headwords list both."""
    word, other = thesaurus.entry[candidates.words.ids[bag.rows]], thesaurus.entry[bag.words]
    distinct, at = np.unique(word.astype(np.int64) << 32 | other, return_inverse=True)
    both = thesaurus.profiles[distinct >> 32] * thesaurus.profiles[distinct & 0xFFFFFFFF]
    return both.sum(axis=1)[at]

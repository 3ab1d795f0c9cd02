"""The members that a later WordNet added to the loaded one's synsets."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import from_edges


def additions(
    snapshot: Snapshot, synset_of: Mapping[str, str], later: Iterable[tuple[str, str, str]]
) -> csr_array:
    """words × synsets, from the later (word, synset, sense key)s and our synset for each key.

    Offsets change between versions, so a later synset continues the one of ours that holds most
    of its sense keys. A sense with a key of ours has moved, and is no addition.
    """
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    fresh = []
    for word, synset, key in later:
        if key in synset_of:
            votes[synset][synset_of[key]] += 1
        elif word in snapshot.words:
            fresh.append((word, synset))
    found = [
        (snapshot.words.find(word), snapshot.synsets.find(votes[synset].most_common(1)[0][0]))
        for word, synset in fresh
        if synset in votes
    ]
    words, synsets = np.array(found, int).reshape(-1, 2).T
    return from_edges(words, synsets, snapshot.senses.shape)

"""Features of the word, the sense and the targets on their own, before they are compared."""

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.sparse import entries, row_sizes
from kb_loaders.english.ids import PARTS_OF_SPEECH


def word(background: Background, candidates: Candidates) -> Features:
    """What corpora and paraphrases say of the word. WordNet is not asked."""
    snapshot, ids = background.snapshot, candidates.words.ids
    names = [snapshot.names[word] for word in ids.tolist()]
    frequency, zipf = background.zipf[ids], snapshot.frequencies.of_forms
    found = {
        "frequency": frequency,
        "length": np.array([len(name) for name in names]),
        "paraphrases": row_sizes(candidates.words.links),
        "synsets": candidates.by_word.count(),
        "pos": np.array([PARTS_OF_SPEECH.find(pos) for pos in snapshot.pos[ids]]),
        "pos_share": background.pos_share[ids],
        # This tells how often it is an adjective.
        "ly": zipf([name + "ly" for name in names]) - frequency,
    }
    return {f"word.{name}": x[candidates.pair_row] for name, x in found.items()}


def sense(background: Background, candidates: Candidates) -> Features:
    """Large and common synsets draw more words."""
    snapshot, synset = background.snapshot, candidates.pair_synset
    members = unpack(snapshot.members, candidates)
    tagged = entries(snapshot.counts, members.words, synset[members.pairs.index])
    return {
        "sense.size": members.pairs.count(),
        "sense.tagged": members.pairs.sum(tagged),
        "sense.frequency": members.pairs.mean(background.zipf[members.words]),
        "sense.polysemy": members.pairs.mean(background.polysemy[members.words]),
        "sense.lexname": background.lexname[synset],
        "sense.satellite": snapshot.satellite[synset],
        "sense.siblings": row_sizes(background.relatives["siblings"])[synset],
        "sense.gloss_length": row_sizes(background.glosses)[synset],
        "sense.share": candidates.best(
            entries(snapshot.member_shares, candidates.synset, candidates.target)
        ),
    }


def targets(background: Background, candidates: Candidates) -> Features:
    """A target with few paraphrases and senses means more by each. The most telling counts."""
    target = candidates.target
    found = {
        "rarer": background.zipf[target] - background.zipf[candidates.word],
        "frequency": background.zipf[target],
        "few_paraphrases": -background.degree[target],
        "few_senses": -background.polysemy[target],
        "pos_share": background.pos_share[target],
    }
    best: Features = {f"target.{name}": candidates.best(x) for name, x in found.items()}
    return best | {"target.count": np.bincount(candidates.pair, minlength=len(candidates))}

"""The word's own senses as a witness: how near they come to the synset, and how they are related.

A word that belongs in a synset mostly has a sense that WordNet has cut a little differently. But a
sense just above or below the synset says that the word is broader or narrower.
"""

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.attachments.witnesses.encodings import Encodings
from kb_analytics.embeddings.table import dots
from kb_analytics.groups import Groups, ratio
from kb_analytics.sparse import Bools, Floats, entries, expand, from_edges, row_sizes

SHARPNESS = 12  # of a soft maximum over cosines


def features(background: Background, encodings: Encodings, candidates: Candidates) -> Features:
    pairs, own, share = candidates.other_senses
    cosine, gloss = cosines(encodings, candidates)
    nearest = pairs.argmax(cosine + gloss)
    found = {
        "count": pairs.count(),
        "cosine": pairs.max(cosine),
        "cosine_soft": pairs.mean(cosine, share * np.exp(SHARPNESS * (cosine - 1))),
        "gloss": pairs.max(gloss),
        "nearest_share": pairs.pick(share, nearest),
        "nearest_size": pairs.pick(row_sizes(candidates.snapshot.members)[own], nearest),
    }
    for name, related in relations(background, candidates).items():
        found[name] = pairs.mean(related, share)
        found[f"nearest_{name}"] = pairs.pick(related, nearest)
    found["runner_up"] = pairs.max(np.where(np.isin(np.arange(len(own)), nearest), np.nan, cosine))
    found |= _synonyms_elsewhere(candidates)
    found |= {"explained_share": _explained(candidates, nearest >= 0)}
    return {f"senses.{name}": x for name, x in found.items()}


def name_features(encodings: Encodings, candidates: Candidates) -> Features:
    """The word by itself beside the synset, which is all there is of one that WordNet lacks."""
    names, found = encodings.names, {}
    for name, space in ("gloss", encodings.glosses), ("sense", encodings.senses):
        shown, hidden = (
            dots(names.table, names.rows[candidates.pair_word], space.table, rows)
            for rows in (space.rows[candidates.pair_synset], encodings.rows(candidates))
        )
        # A rival synset that holds the word is read with it.
        lead = candidates.best(candidates.rivals.lead(shown[candidates.pair]))
        found[f"name.{name}"] = hidden
        found[f"name.{name}.rivals"] = lead + hidden - shown
        found[f"name.{name}.lead"] = candidates.by_word.lead(shown) + hidden - shown
    return found


def cosines(encodings: Encodings, candidates: Candidates) -> list[Floats]:
    """Between each of the word's senses and the synset: of their vectors, and of their glosses."""
    pairs, own, _ = candidates.other_senses
    rows = encodings.rows(candidates)[pairs.index]
    return [
        dots(space.table, rows, space.table, space.rows[own])
        for space in (encodings.senses, encodings.glosses)
    ]


def relations(background: Background, candidates: Candidates) -> dict[str, Floats]:
    """How each of the word's senses stands to the synset beside it."""
    snapshot, above = candidates.snapshot, background.relatives["hypernyms"]
    pairs, own, _ = candidates.other_senses
    word, synset = candidates.pair_word[pairs.index], candidates.pair_synset[pairs.index]
    itself = from_edges(np.arange(len(word)), word, (len(word), len(snapshot.words)))
    members, others = (m - m * itself for m in (snapshot.members[synset], snapshot.members[own]))
    shared, bags = row_sizes(members * others), background.bags
    glosses = bags["gloss"][synset], bags["gloss"][own]
    found = {
        "above": entries(above, synset, own),
        "below": entries(above, own, synset),
        "beside": row_sizes(above[own] * above[synset]) > 0,
        "same_field": background.lexname[own] == background.lexname[synset],
        "shares_member": shared > 0,
        "shared_members": ratio(shared, row_sizes(others)),
        "defined_by_member": row_sizes(glosses[1] * members) > 0,
        "same_wording": ratio(
            row_sizes(glosses[0] * glosses[1]), row_sizes(glosses[0] + glosses[1])
        ),
    }
    return {name: x.astype(np.float32) for name, x in found.items()}


def _synonyms_elsewhere(candidates: Candidates) -> Features:
    """How many of the members the word already stands beside, in any synset."""
    (pairs, own, _), members = candidates.other_senses, candidates.snapshot.members
    bag = unpack(candidates.snapshot.member_shares, candidates)
    together = entries(pairs.matrix() @ members[own], bag.pairs.index, bag.words).clip(0, 1)
    known = np.where(pairs.count() > 0, 1, np.nan)
    return {
        "synonyms_share": known * bag.pairs.mean(together),
        "synonyms_sense": known * bag.pairs.mean(together, bag.weights),
    }


def _explained(candidates: Candidates, has_senses: Bools) -> Floats:
    """The share of the targets' other senses that hold the word, and so explain the paraphrase."""
    triple, rival, share = expand(candidates.snapshot.sense_shares, candidates.target)
    holds = entries(candidates.snapshot.senses, candidates.word[triple], rival)
    others = Groups(triple, len(candidates.pair)).sum(
        holds * share * (rival != candidates.synset[triple])
    )
    return np.where(has_senses, candidates.mean(others), np.nan)

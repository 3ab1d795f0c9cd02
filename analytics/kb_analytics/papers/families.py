"""The mapping paper's four families of features (its section 4), one value for each triple."""

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.embeddings.table import cosines, dots, present
from kb_analytics.groups import Groups, ratio
from kb_analytics.papers import addcos
from kb_analytics.sparse import Floats, Ints, binary, entries, expand

TOP_SCORE = 5  # a weight of 1, as a PPDB 2.0 score
ALPHA = 0.01  # smooths the log-odds; the paper gives no value


def ppdb(background: Background, candidates: Candidates) -> Features:
    """The greatest and the mean score between the word and the extended synset.

    The target is in all of its synsets, so its own score would make the greatest the same for each.
    """
    triple, other, _ = expand(background.extended, candidates.synset)
    kept = (other != candidates.target[triple]) & (other != candidates.word[triple])
    scores = TOP_SCORE * entries(candidates.words.links, candidates.row[triple[kept]], other[kept])
    return {
        "ppdb.max": Groups(triple[kept], len(candidates.synset)).max(scores),
        "ppdb.avg": _overlap(background.extended, candidates)["avg"],
    }


def lesk(background: Background, candidates: Candidates) -> Features:
    """The scores between the word and D, the content words of the gloss."""
    return {f"lesk.{name}": x for name, x in _overlap(background.glosses, candidates).items()}


def extended_lesk(background: Background, candidates: Candidates) -> Features:
    """The same, with the paraphrases of those content words added to D."""
    wanted = np.zeros((background.glosses.shape[0], 1), np.float32)
    wanted[candidates.pair_synset] = 1
    glosses = binary(background.glosses * wanted)
    found = _overlap(binary(glosses + glosses @ background.strong_links), candidates)
    return {f"lesk.extended.{name}": x for name, x in found.items()}


def _overlap(bags: csr_array, candidates: Candidates) -> Features:
    bag = unpack(bags, candidates)
    scores = TOP_SCORE * entries(candidates.words.links, bag.rows, bag.words)
    size, count = bag.pairs.count(), bag.pairs.sum(scores > 0)
    found = {
        "max": bag.pairs.max(scores),
        "avg": ratio(bag.pairs.sum(scores), size),
        "cnt": count,
        "pct": ratio(count, size),
    }
    return {name: values[candidates.pair] for name, values in found.items()}


def distributional(background: Background, candidates: Candidates) -> Features:
    """cos(v(s), v(w)), where v(s) is loaded, or else is Σ score(t, l) v(l) over the members l.

    A member that is no paraphrase of the target counts 1.
    """
    spaces, size = background.spaces, len(candidates.synset)
    triple, member, _ = expand(background.snapshot.members, candidates.synset)
    scores = TOP_SCORE * entries(background.snapshot.links, candidates.target[triple], member)
    weights = np.where(scores > 0, scores, 1) * (member != candidates.word[triple])
    synsets = spaces.words.sums(
        csr_array((weights, (triple, member)), shape=(size, len(background.snapshot.words)))
    )
    loaded = spaces.synsets.has(candidates.synset)
    synsets[loaded] = spaces.synsets[candidates.synset[loaded]]
    return {"distrib": cosines(background.vectors(candidates.words), candidates.row, synsets)}


def substitutability(background: Background, candidates: Candidates) -> Features:
    """The word's greatest and mean AddCos, over sentences with the target in this sense."""
    triple, usage, _ = expand(background.usages.of_synset, candidates.synset)
    of_target = background.usages.member[usage] == candidates.target[triple]
    triple, usage = triple[of_target], usage[of_target]
    triples = Groups(triple, len(candidates.synset))
    fits = fit_in(background, candidates, candidates.row[triple], usage)
    return {"addcos.max": triples.max(fits), "addcos.avg": triples.mean(fits)}


def fit_in(background: Background, candidates: Candidates, rows: Ints, usage: Ints) -> Floats:
    """AddCos of each candidate word in a usage. Missing if the sentence would reveal the word."""
    usages = background.usages
    distinct, position = np.unique(usage, return_inverse=True)
    contexts, members = background.spaces.contexts, usages.member[distinct]
    tokens = usages.context[distinct]
    sizes = contexts.has(tokens).sum(axis=1)
    slots = addcos.blend(background.spaces.words[members], contexts.row_sums(tokens), sizes)
    words = background.vectors(candidates.words)
    known = present(words)[rows] & (background.spaces.words.has(members) | (sizes > 0))[position]
    known &= ~usages.reveal(usage, candidates.words.ids[rows])
    return np.where(known, dots(words, rows, slots, position), np.nan)


def softmax(x: Floats, rivals: Groups) -> Floats:
    """exp(x) / Σ exp(x'), over the target's synsets.

    The paper writes the sum over the word's own synsets, which would be the label.
    """
    powers = np.exp(x - rivals.max(x)[rivals.index])
    return ratio(powers, rivals.sum(powers)[rivals.index])


def log_odds(x: Floats, rivals: Groups) -> Floats:
    """ln((x + α) / Σ (x' + α)), over the target's other synsets. A negative cosine counts 0."""
    smoothed = np.maximum(x, 0) + np.float32(ALPHA)
    others = rivals.sum(smoothed)[rivals.index] - smoothed
    return np.log(ratio(smoothed, np.where(others > ALPHA / 2, others, 0)))


def features(background: Background, candidates: Candidates, *, extended: bool = True) -> Features:
    """Every feature in its three forms. Extended Lesk costs the most, so it can be left out."""
    found: Features = {}
    for measure in (ppdb, distributional, lesk, *[extended_lesk] * extended, substitutability):
        for name, x in measure(background, candidates).items():
            found[name] = x
            found[f"{name}.softmax"] = softmax(x, candidates.rivals)
            found[f"{name}.logodds"] = log_odds(x, candidates.rivals)
    return found

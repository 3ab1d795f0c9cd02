"""The words that describe each candidate's synset, with the candidate itself hidden."""

from typing import NamedTuple

from scipy.sparse import csr_array

from kb_analytics.attachments.candidates import Candidates
from kb_analytics.groups import Groups
from kb_analytics.sparse import Floats, Ints, expand


class Bag(NamedTuple):
    """The words in one bag of each pair's synset, laid end to end, without the candidate."""

    pairs: Groups
    words: Ints
    weights: Floats
    rows: Ints  # the candidate's row in `Candidates.words`


def unpack(bags: csr_array, candidates: Candidates) -> Bag:
    pair, words, weights = expand(bags, candidates.pair_synset)
    visible = words != candidates.pair_word[pair]
    pair = pair[visible]
    pairs = Groups(pair, len(candidates))
    return Bag(pairs, words[visible], weights[visible], candidates.pair_row[pair])

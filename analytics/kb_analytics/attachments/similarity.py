"""Features of meaning: how near a word is to a sense, by paraphrases, vectors and sentences."""

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.bags import unpack
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.naming import Features
from kb_analytics.embeddings.table import cosines
from kb_analytics.embeddings.vectors import unit
from kb_analytics.groups import Groups
from kb_analytics.papers import families
from kb_analytics.sparse import entries, expand

EXAMPLES = 2  # more cost a third of the time, and gained nothing


class SimilarityFeatures:
    def __init__(self, background: Background, candidates: Candidates) -> None:
        self.background = background
        self.space = background.spaces.words
        self.candidates = candidates
        self.links = candidates.words.links
        self.vectors = self.background.vectors(candidates.words)
        profiles = background.profile(self.links)
        # The cosine between the word's paraphrases and those of every other word.
        self.shared = (profiles @ background.profiles_by_paraphrase).sorted_indices()
        # The mean vector of its paraphrases, which a word with no vector has too.
        self.smoothed = unit(self.space.sums(profiles))

    def features(self) -> Features:
        found = self.members() | self.targets() | self.examples()
        for name in self.background.bags:
            found |= self.bag(name)
        return found

    def bag(self, name: str) -> Features:
        """Against one bag of words that describes the sense, such as its gloss or hypernyms."""
        background, rows = self.background, self.candidates.pair_row
        bag = unpack(background.bags[name], self.candidates)
        weighted = background.sif_weights[bag.words], bag.words, bag.pairs.offsets
        centres = self.space.sums(csr_array(weighted, shape=(len(rows), len(background.degree))))
        found = {
            "linked": bag.pairs.sum(entries(self.links, bag.rows, bag.words)),
            "cosine": cosines(self.vectors, rows, centres),
            "smoothed": cosines(self.smoothed, rows, centres),
        }
        if name in ("members", "gloss", "hypernyms"):  # the small ones
            each = self.space.cosines(self.vectors, bag.rows, bag.words)
            found |= {"cosine_max": bag.pairs.max(each), "cosine_mean": bag.pairs.mean(each)}
        return {f"{name}.{measure}": x for measure, x in found.items()}

    def members(self) -> Features:
        """Against the members, each counting as much as this synset is its usual sense."""
        bag = unpack(self.background.snapshot.member_shares, self.candidates)
        pairs, share, degree = bag.pairs, bag.weights, self.background.degree[bag.words]
        linked = entries(self.links, bag.rows, bag.words)
        shared = entries(self.shared, bag.rows, bag.words)
        cosine = self.space.cosines(self.vectors, bag.rows, bag.words)
        return {
            "members.sense_linked": pairs.sum(linked * share),
            "members.sense_linked_rare": pairs.sum(linked * share / np.sqrt(degree + 1)),
            "members.sense_unlinked": pairs.sum((linked == 0) * share * np.log1p(degree)),
            "members.sense_shared": pairs.mean(shared, share * (degree > 0)),
            "members.sense_cosine": pairs.mean(cosine, share),
            "members.shared": pairs.max(shared),
        }

    def targets(self) -> Features:
        """Against the targets that propose the word, of which the best counts."""
        candidates = self.candidates
        row, target = candidates.row[candidates.first], candidates.target[candidates.first]
        cosine = self.space.cosines(self.vectors, row, target)
        found = {
            "weight": entries(self.links, row, target),
            "shared": entries(self.shared, row, target),
            "cosine": cosine,
            "cosine_above_usual": cosine - self.background.spaces.usual_cosine[target],
        }
        distrib = families.distributional(self.background, candidates)["distrib"]
        return {"members.distrib": candidates.best(distrib)} | {
            f"target.{name}": candidates.best(x[candidates.rivals.index])
            for name, x in found.items()
        }

    def examples(self) -> Features:
        """AddCos in the first few sentences that use any member in this sense."""
        candidates, usages = self.candidates, self.background.usages
        pair, usage, _ = expand(usages.of_synset, candidates.pair_synset)
        visible = ~usages.reveal(usage, candidates.pair_word[pair])
        pair, usage = pair[visible], usage[visible]
        every = Groups(pair, len(candidates))
        few = np.arange(len(pair)) - every.offsets[pair] < EXAMPLES
        fits = families.fit_in(
            self.background, candidates, candidates.pair_row[pair[few]], usage[few]
        )
        return {
            "examples.addcos": Groups(pair[few], len(candidates)).mean(fits),
            "examples.count": every.count(),
        }

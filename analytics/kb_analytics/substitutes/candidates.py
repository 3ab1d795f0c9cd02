"""What the graph offers for a target: WordNet, paraphrases, attachments, clusters and reviews."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.senses.prior import sense_mass
from kb_analytics.snapshot import NewSense, Overlay, Sense
from kb_analytics.snapshot.results import SenseCluster
from kb_analytics.sparse import Floats, Ints
from kb_analytics.substitutes.listings import Listings
from kb_analytics.substitutes.neighbourhood import Neighbourhood
from kb_analytics.substitutes.strict import StrictSynonyms
from kb_loaders.english.ids import word_name

# How a word can be tied to one of the target's senses, and how closely that ties it.
LINKS = {
    "synonym": 1.0,
    "similar": 0.6,
    "hypernym": 0.5,
    "related": 0.4,
    "hyponym": 0.3,
    "sibling": 0.2,
    "attachment": 0.8,
    "cluster": 0.3,
    "strict": 1.0,
}
KINDS = {kind: number for number, kind in enumerate(LINKS)}
PLACE_LINKS = {"kind": "hypernym", "similar": "similar", "synonym": "related"}
MOST_INDIRECT = 40  # paraphrases of paraphrases
CACHED_ENTRIES = 2_000


@dataclass(frozen=True, eq=False)
class TargetEntry:
    """A target's senses and the lemmas around them."""

    word: str  # its id
    senses: list[int]  # positions of synsets
    prior: Floats  # P(sense)
    links: Mapping[str, int]  # the row of each lemma that is tied to a sense
    strengths: Floats  # rows × LINKS × senses, where row 0 is for the other lemmas
    paraphrases: Mapping[str, float]
    indirect: Mapping[str, float]  # the cosine of the two words' lists of paraphrases
    clusters: Sequence[SenseCluster]
    accepted: frozenset[str]
    rejected: frozenset[tuple[str, int]]  # a lemma, and a position in `senses`
    antonyms: frozenset[str]
    around: frozenset[int]  # the synsets that `links` come from
    listed: Sequence[str]  # with it in a thesaurus
    own: Sequence[Sense]  # those whose synsets are `senses`
    new: Mapping[int, NewSense]  # by position in `senses`, where each has its place

    @cached_property
    def glossed(self) -> dict[str, str]:
        """The synonyms that glossaries give it, each with its spelling."""
        return {lemma: spelt for one in self.new.values() for lemma, spelt in one.strict.items()}

    @cached_property
    def drawn(self) -> list[str]:
        """Every candidate."""
        indirect = sorted(self.indirect, key=lambda lemma: (-self.indirect[lemma], lemma))
        further = *indirect[:MOST_INDIRECT], *self.clustered, *self.listed
        return sorted({*self.links, *self.paraphrases, *further})

    @cached_property
    def clustered(self) -> frozenset[str]:
        return frozenset(lemma for cluster in self.clusters for lemma in cluster.lemmas)

    @cached_property
    def close(self) -> set[str]:
        """Its synonyms in any sense, and its paraphrases."""
        return self.synonyms() | self.paraphrases.keys()

    def origin(self, lemma: str) -> list[str]:
        """Where a candidate comes from."""
        ties, is_new = self.ties([lemma])[0], np.isin(range(len(self.senses)), [*self.new])
        tied = ties[:, ~is_new].sum(axis=1)
        sources = {
            "review": lemma in self.accepted,
            "wordnet": lemma not in self.accepted and tied[: KINDS["attachment"]].any(),
            "paraphrase": lemma in self.paraphrases,
            "attachment": tied[KINDS["attachment"]],
            "cluster": lemma in self.clustered,
            "thesaurus": lemma in self.listed,
            "vetted": tied[KINDS["strict"]],
            "glossary": ties[:, is_new].any(),
        }
        found = [source for source in sources if sources[source]]
        return found or ["paraphrase" if lemma in self.indirect else "given"]

    def synonyms(self, senses: Sequence[int] | slice = slice(None)) -> set[str]:
        """The members of the senses at these positions."""
        return set(compress(self.links, self.strengths[1:, KINDS["synonym"], senses].sum(axis=1)))

    def closeness(self, lemmas: Sequence[str]) -> Floats:
        """lemmas × senses: the closest tie."""
        return self._closeness[self._rows(lemmas)]

    def ties(self, lemmas: Sequence[str]) -> Floats:
        """lemmas × LINKS × senses"""
        return self.strengths[self._rows(lemmas)]

    @cached_property
    def _closeness(self) -> Floats:
        return (self.strengths * np.array([*LINKS.values()])[:, None]).max(axis=1)

    def _rows(self, lemmas: Sequence[str]) -> Ints:
        return np.array([self.links.get(lemma, 0) for lemma in lemmas], int)


class CandidateSource:
    """The neighbourhood with what runs and reviewers have added."""

    def __init__(
        self,
        overlay: Overlay,
        neighbourhood: Neighbourhood,
        listings: Listings | None,
        strict: StrictSynonyms,
        inventory: str,
    ) -> None:
        self.overlay, self.snapshot, self.inventory = overlay, overlay.snapshot, inventory
        self.neighbourhood, self.listings, self.strict = neighbourhood, listings, strict
        self.entry = lru_cache(CACHED_ENTRIES)(self._entry)

    def _members(self, synset: int) -> dict[str, float]:
        added = *self.overlay.accepted(synset), *self.overlay.new_senses.members.get(synset, ())
        return {word_name(one.word): 1.0 for one in added} | self.neighbourhood.members(synset)

    def _entry(self, target: str) -> TargetEntry:
        own = self.overlay.senses_of(target)
        senses = [sense.synset for sense in own]
        clusters = self.overlay.clusters(target).get(self.inventory, [])
        links: dict[str, int] = {}
        cells: dict[tuple[int, int, int], float] = {}
        new = {at: self.overlay.new_senses[s.new] for at, s in enumerate(own) if s.new >= 0}
        judged, strict = [], self.strict.lists(target, senses, new)
        for sense, synset in enumerate(senses):
            is_member = sense not in new or new[sense].is_likely_member
            decided = self.overlay.decided(synset) if is_member else {}
            judged += [(lemma, sense, verdict) for lemma, verdict in decided.items()]
            ties = chain(
                self._ties(synset, clusters) if is_member else self._ties_of_place(new[sense]),
                (("strict", lemma, 1.0) for lemma in strict[sense]),
                (("synonym", lemma, 1.0) for lemma in strict[sense] if sense in new),
            )
            for kind, lemma, strength in ties:
                if decided.get(lemma, "accept") == "accept":
                    cell = links.setdefault(lemma, len(links) + 1), KINDS[kind], sense
                    cells[cell] = max(cells.get(cell, 0), strength)
        strengths = np.zeros((len(links) + 1, len(LINKS), len(senses)), np.float32)
        strengths[*np.array([*cells], int).reshape(-1, 3).T] = [*cells.values()]

        opposites = {opposite for s in senses for opposite in self.neighbourhood.opposites(s)}
        word = self.snapshot.words.find(target)
        prior = np.array([sense_mass(sense.frequency, sense.rank) for sense in own], np.float32)
        return TargetEntry(
            target,
            senses=senses,
            prior=prior / max(prior.sum(), 1e-9),
            links=links,
            strengths=strengths,
            paraphrases={} if word < 0 else self.neighbourhood.direct(word),
            indirect={} if word < 0 else self.neighbourhood.indirect(word),
            clusters=clusters,
            accepted=frozenset(lemma for lemma, _, verdict in judged if verdict == "accept"),
            rejected=frozenset((lemma, s) for lemma, s, verdict in judged if verdict != "accept"),
            antonyms=frozenset(w for s in opposites - set(senses) for w in self._members(s)),
            around=frozenset(near for s in senses for near in self.neighbourhood.around(s)),
            listed=self.listings.drawn(target) if self.listings else (),
            own=own,
            new=new,
        )

    def _ties_of_place(self, sense: NewSense) -> Iterator[tuple[str, str, float]]:
        """For a new sense that is no member of its synset."""
        for lemma, share in self._members(sense.synset).items():
            yield PLACE_LINKS[sense.relation], lemma, (share * sense.weight) ** 0.5

    def _ties(
        self, synset: int, clusters: Sequence[SenseCluster]
    ) -> Iterator[tuple[str, str, float]]:
        for kind, synsets in self.neighbourhood.neighbours(synset).items():
            for neighbour in synsets:
                # A word is a poor substitute in a sense that it seldom has.
                members = self._members(neighbour)
                yield from ((kind, lemma, share**0.5) for lemma, share in members.items())
        for word, weight in self.overlay.proposed_words(synset, "default").items():
            yield "attachment", self.snapshot.names[word], weight
        for cluster in clusters:
            if share := cluster.aligned.get(self.snapshot.synsets[synset]):
                yield from (("cluster", lemma, share) for lemma in cluster.lemmas)

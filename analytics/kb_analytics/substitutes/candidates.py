"""What the graph offers for a target: WordNet, paraphrases, attachments, clusters and reviews."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, compress
from typing import Any

import numpy as np

from kb_analytics.clusters.inventory import SenseCluster, read_clusters
from kb_analytics.sparse import Floats, Ints
from kb_analytics.substitutes.listings import Listings
from kb_analytics.substitutes.neighbourhood import Neighbourhood
from kb_analytics.substitutes.vetted import VettedSynonyms
from kb_cypher import Graph
from kb_cypher.graph import Commit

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
    "vetted": 1.0,
}
KINDS = {kind: number for number, kind in enumerate(LINKS)}
MOST_INDIRECT = 40  # paraphrases of paraphrases
CACHED_ENTRIES = 2_000


@dataclass(frozen=True, eq=False)
class TargetEntry:
    """A target's senses and the lemmas around them."""

    target: str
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

    @cached_property
    def drawn(self) -> list[str]:
        """Every candidate."""
        indirect = sorted(self.indirect, key=lambda lemma: (-self.indirect[lemma], lemma))
        further = *indirect[:MOST_INDIRECT], *self.clustered, *self.listed
        return sorted({*self.links, *self.paraphrases, *further})

    @cached_property
    def clustered(self) -> frozenset[str]:
        return frozenset(lemma for cluster in self.clusters for lemma in cluster.lemmas)

    def origin(self, lemma: str) -> list[str]:
        """Where a candidate comes from."""
        tied = self.ties([lemma])[0].sum(axis=1)
        sources = {
            "review": lemma in self.accepted,
            "wordnet": lemma not in self.accepted and tied[: KINDS["attachment"]].any(),
            "paraphrase": lemma in self.paraphrases,
            "attachment": tied[KINDS["attachment"]],
            "cluster": lemma in self.clustered,
            "thesaurus": lemma in self.listed,
            "vetted": tied[KINDS["vetted"]],
        }
        found = [source for source in sources if sources[source]]
        return found or ["paraphrase" if lemma in self.indirect else "given"]

    def synonyms(self, senses: Sequence[int] | slice = slice(None)) -> set[str]:
        """The members of the senses at these positions."""
        return set(compress(self.links, self.strengths[1:, KINDS["synonym"], senses].sum(axis=1)))

    def closeness(self, lemmas: Sequence[str]) -> Floats:
        """lemmas × senses: the closest tie."""
        return self._closeness[self._rows(lemmas)]

    def tie_to(self, belief: Floats) -> dict[str, float]:
        """Each linked lemma's closeness to the senses, as far as each is believed."""
        return dict(zip(self.links, (self._closeness[1:] @ belief).tolist(), strict=True))

    def ties(self, lemmas: Sequence[str]) -> Floats:
        """lemmas × LINKS × senses"""
        return self.strengths[self._rows(lemmas)]

    @cached_property
    def _closeness(self) -> Floats:
        return (self.strengths * np.array([*LINKS.values()])[:, None]).max(axis=1)

    def _rows(self, lemmas: Sequence[str]) -> Ints:
        return np.array([self.links.get(lemma, 0) for lemma in lemmas], int)


class CandidateSource:
    """The neighbourhood with what runs and reviewers have added.

    It remembers what it has read, so it serves only while `commit` is the graph's last.
    """

    def __init__(
        self,
        graph: Graph,
        commit: Commit,
        neighbourhood: Neighbourhood,
        listings: Listings | None,
        vetted: VettedSynonyms,
        inventory: str,
    ) -> None:
        self.commit, self.listings, self.vetted = commit, listings, vetted
        self.graph, self.neighbourhood, self.inventory = graph, neighbourhood, inventory
        self.lexicon = neighbourhood.lexicon
        self.entry = lru_cache(CACHED_ENTRIES)(self._entry)
        self._accepted: dict[str, list[str]] = {}
        self._senses: dict[str, dict[int, float]] = {}
        self._attached: dict[int, dict[str, float]] = {}  # by synset, then lemma
        self._verdicts: dict[int, dict[str, str]] = {}
        self._clusters: dict[str, list[SenseCluster]] = {}

    def up_to_date(self) -> "CandidateSource":
        """This one, or a new one if the graph has changed."""
        if (commit := self.graph.last_commit()) == self.commit:
            return self
        fixed = self.neighbourhood, self.listings, self.vetted, self.inventory
        return CandidateSource(self.graph, commit, *fixed)

    def accepted(self, words: Iterable[str]) -> dict[str, list[str]]:
        """The ids of the synsets that each word id was accepted for, if any."""
        ids = set(words)
        if new := [word for word in ids if word not in self._accepted]:
            found = dict(self.graph.one("substitutes/accepted", words=new)["accepted"])
            self._accepted |= {word: found.get(word, []) for word in new}
        return {word: synsets for word in ids if (synsets := self._accepted[word])}

    def prepare(self, targets: Iterable[str]) -> None:
        """Ask the graph about a batch of targets, so that `entry` can make that of any."""
        if not (new := {target for target in targets if target not in self._senses}):
            return
        accepted = self.accepted(new)
        senses = {target: self._senses_of(target, accepted.get(target, [])) for target in new}
        own = {sense for found in senses.values() for sense in found}
        around = own.union(*map(self.neighbourhood.around, own))
        self._attached |= self._by_synset("attachments", own)
        self._verdicts |= self._by_synset("verdicts", around)
        self._clusters |= read_clusters(self.graph, self.inventory, new)
        self._senses |= senses  # last, as another thread takes it to mean that all is read

    def _by_synset(self, what: str, synsets: Iterable[int]) -> dict[int, dict[str, Any]]:
        """The weight of each lemma's attachment, or its verdict, in each of some synsets."""
        ids = [self.lexicon.synsets[synset] for synset in sorted(synsets)]
        found: dict[int, dict[str, Any]] = defaultdict(dict)
        for synset, lemma, value in self.graph.one(f"substitutes/{what}", synsets=ids)[what]:
            found[self.lexicon.synsets.position[synset]][lemma] = value
        return found

    def _senses_of(self, target: str, accepted: Iterable[str]) -> dict[int, float]:
        """The target's synsets, the commonest first. One that a reviewer added is a rare one."""
        known = self.neighbourhood.senses(target)
        added = self.lexicon.synsets.positions(accepted).tolist()
        senses = dict.fromkeys(added, min(known.values(), default=1)) | known
        return dict(sorted(senses.items(), key=lambda sense: -sense[1]))

    def _members(self, synset: int) -> dict[str, float]:
        decided = self._verdicts.get(synset, {})
        accepted = {lemma: 1.0 for lemma in decided if decided[lemma] == "accept"}
        return accepted | self.neighbourhood.members(synset)

    def _entry(self, target: str) -> TargetEntry:
        senses, clusters = self._senses[target], self._clusters.get(target, [])
        links: dict[str, int] = {}
        cells: dict[tuple[int, int, int], float] = {}
        judged, vetted = [], self.vetted.lists(target, list(senses))
        for sense, synset in enumerate(senses):
            decided = self._verdicts.get(synset, {})
            judged += [(lemma, sense, verdict) for lemma, verdict in decided.items()]
            ties = chain(self._ties(synset, clusters), (("vetted", w, 1.0) for w in vetted[sense]))
            for kind, lemma, strength in ties:
                if decided.get(lemma, "accept") == "accept":
                    cell = links.setdefault(lemma, len(links) + 1), KINDS[kind], sense
                    cells[cell] = max(cells.get(cell, 0), strength)
        strengths = np.zeros((len(links) + 1, len(LINKS), len(senses)), np.float32)
        strengths[*np.array([*cells], int).reshape(-1, 3).T] = [*cells.values()]

        opposites = {opposite for s in senses for opposite in self.neighbourhood.opposites(s)}
        word = self.lexicon.words.position.get(target)
        prior = np.array([*senses.values()], np.float32)
        return TargetEntry(
            target,
            senses=list(senses),
            prior=prior / max(prior.sum(), 1e-9),
            links=links,
            strengths=strengths,
            paraphrases={} if word is None else self.neighbourhood.direct(word),
            indirect={} if word is None else self.neighbourhood.indirect(word),
            clusters=clusters,
            accepted=frozenset(lemma for lemma, _, verdict in judged if verdict == "accept"),
            rejected=frozenset((lemma, s) for lemma, s, verdict in judged if verdict != "accept"),
            antonyms=frozenset(w for s in opposites - set(senses) for w in self._members(s)),
            around=frozenset(near for s in senses for near in self.neighbourhood.around(s)),
            listed=self.listings.drawn(target) if self.listings else (),
        )

    def _ties(
        self, synset: int, clusters: Sequence[SenseCluster]
    ) -> Iterator[tuple[str, str, float]]:
        for kind, synsets in self.neighbourhood.neighbours(synset).items():
            for neighbour in synsets:
                # A word is a poor substitute in a sense that it seldom has.
                members = self._members(neighbour)
                yield from ((kind, lemma, share**0.5) for lemma, share in members.items())
        attached = self._attached.get(synset, {})
        yield from (("attachment", lemma, weight) for lemma, weight in attached.items())
        for cluster in clusters:
            if weight := cluster.aligned.get(self.lexicon.synsets[synset]):
                yield from (("cluster", lemma, weight) for lemma in cluster.lemmas)

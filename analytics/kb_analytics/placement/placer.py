"""Ranking the places of a new sense: as a synonym in a synset, or as a new kind below one."""

from collections.abc import Iterator, Sequence

import numpy as np

from kb_analytics.logistic import expit, softmax
from kb_analytics.models import Arrays, shipped_arrays
from kb_analytics.placement import network, reasons
from kb_analytics.placement.candidates import Candidates
from kb_analytics.placement.entry import Entry, Place
from kb_analytics.placement.evidence import Evidence, gather
from kb_analytics.placement.index import SynsetIndex
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.model import SenseModel
from kb_analytics.sparse import Floats
from kb_analytics.threads import without_blas_threads
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.spelling import normalise, skeleton

BELOW = {"n": "kind", "v": "kind", "a": "similar", "r": "synonym"}  # adverbs have no taxonomy
PLAUSIBLE = 0.05  # the least chance of a part of speech that is tried
LISTED = 0.3  # the least weight with which a word's own synset is taken for the entry's sense


class Placer:
    def __init__(self, model: SenseModel, weights: Arrays | None = None) -> None:
        self.snapshot, self.index = model.snapshot, SynsetIndex(model)
        self.taxonomy = self.index.taxonomy
        self.weights = weights or shipped_arrays(self.snapshot.store, "places")

    @without_blas_threads()
    def places(self, entries: Sequence[Entry], top: int = 5) -> list[list[Place]]:
        """Each entry's, best first. One of which nothing is known has none."""
        return [self._best(evidence, top) for evidence in gather(self.index, entries)]

    def listed(self, entry: Entry, places: Sequence[Place]) -> int | None:
        """The synset in which WordNet has this sense of the word already, if it does."""
        for synset, relation, weight in places:
            is_member = skeleton(entry.word) in map(skeleton, self.snapshot.lemmas[synset])
            if is_member and relation == "synonym" and weight >= max(LISTED, places[0].weight / 2):
                return synset
        return None

    def reasons(self, entry: Entry, place: Place) -> list[str]:
        """What speaks for a place, in words."""
        (evidence,), pos = gather(self.index, [entry]), str(self.taxonomy.pos[place.synset])
        return list(reasons.of_place(self.candidates(evidence, pos), place.synset))

    def candidates(self, evidence: Evidence, pos: str) -> Candidates:
        return Candidates(self.index, evidence, pos)

    def scored(self, evidence: Evidence) -> Iterator[tuple[Candidates, Floats, float]]:
        """For each likely part of speech: its candidates, their `logits`, and its own chance."""
        for pos, share in self._parts_of_speech(evidence).items():
            if share >= PLAUSIBLE and len((candidates := self.candidates(evidence, pos)).synsets):
                yield candidates, self.logits(candidates), share

    def logits(self, candidates: Candidates) -> Floats:
        names, size = self.weights["names"].tolist(), len(candidates.synsets)
        x = network.matrix(candidates.features(), names, size)
        return network.logits(self.weights, x, *candidates.states())

    def _best(self, evidence: Evidence, top: int) -> list[Place]:
        places = []
        for candidates, logits, share in self.scored(evidence):
            chances = softmax(np.append(logits, 0).astype(float))[:-1].reshape(-1, 2)
            weights = share * expit(
                network.calibration_terms(chances) @ self.weights["calibration"]
            )
            relations = "synonym", BELOW[candidates.pos]
            places += [
                Place(int(candidates.synsets[at]), relations[chances[at].argmax()], weights[at])
                for at in np.argsort(-weights, kind="stable")[:top]
            ]
        places.sort(key=lambda place: -place.weight)
        return [place._replace(weight=round(float(place.weight), 3)) for place in places[:top]]

    def _parts_of_speech(self, evidence: Evidence) -> dict[str, float]:
        """As given, or as its definition, its examples or else its paraphrases suggest."""
        if evidence.entry.pos in tuple(PARTS_OF_SPEECH):
            return {str(evidence.entry.pos): 1.0}
        odds = np.ones(len(PARTS_OF_SPEECH))
        if evidence.definition:
            odds *= softmax(opening(evidence) @ self.weights["part_of_speech"])
        if evidence.use_tags is not None:
            odds *= evidence.use_tags[[TAGS.index(pos) for pos in PARTS_OF_SPEECH]] + 0.01
        elif not evidence.definition:
            name, found = normalise(evidence.entry.word), self.snapshot.words
            votes = (self.candidates(evidence, pos).votes for pos in PARTS_OF_SPEECH)
            odds *= [
                some["paraphrases"][1].sum() + some["synonyms"][1].sum() + 1e-3 for some in votes
            ]
            odds *= [1 + 9 * (f"{name}.{pos}" in found) for pos in PARTS_OF_SPEECH]
        return dict(zip(PARTS_OF_SPEECH, (odds / odds.sum()).tolist(), strict=True))


def opening(evidence: Evidence) -> Floats:
    """The states of a definition's first token and of all, which tell its part of speech."""
    assert evidence.definition
    states = evidence.definition.states[0]
    return np.r_[states[0], states.mean(axis=0), 1]

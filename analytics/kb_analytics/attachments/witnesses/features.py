"""All the witnesses that a knowledge base can call."""

from dataclasses import dataclass

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.candidates import Candidates
from kb_analytics.attachments.features import graph_features
from kb_analytics.attachments.naming import Features, matrix
from kb_analytics.attachments.witnesses import own_senses, thesaurus
from kb_analytics.attachments.witnesses.classifier import OPTIONAL
from kb_analytics.attachments.witnesses.encodings import Encodings, encode
from kb_analytics.attachments.witnesses.translations import Translations
from kb_analytics.senses.model import SenseModel
from kb_analytics.sparse import Floats, Ints, entries
from kb_analytics.thesaurus import Thesaurus


@dataclass(frozen=True)
class FeatureExtractor:
    """The witnesses, ready to be asked about some words. It can be sent to a worker."""

    encodings: Encodings
    thesaurus: Thesaurus | None
    translations: Translations | None

    @property
    def present(self) -> list[str]:
        return [name for name in OPTIONAL if getattr(self, name)]

    def matrix(self, background: Background, candidates: Candidates, names: list[str]) -> Floats:
        """A row for each pair. What a witness that is not there would have said is missing."""
        found, missing = self.features(background, candidates), np.full(len(candidates), np.nan)
        return matrix({name: found.get(name, missing) for name in names})

    def features(self, background: Background, candidates: Candidates) -> Features:
        """The boosted classifier's, and what each witness that is there has to say."""
        found = graph_features(background, candidates) | pack_features(candidates)
        found |= own_senses.features(background, self.encodings, candidates)
        found |= own_senses.name_features(self.encodings, candidates)
        if self.thesaurus:
            found |= thesaurus.features(self.thesaurus, background, candidates)
        if self.translations:
            found |= self.translations.features(candidates)
        return found


@dataclass(frozen=True)
class Witnesses:
    """What a `FeatureExtractor` is made from."""

    sense_model: SenseModel
    thesaurus: Thesaurus | None
    translations: Translations | None

    def extractor(self, words: Ints, *, members: bool) -> FeatureExtractor:
        """For these candidates; with `members`, in the synsets that hold them too."""
        encodings = encode(self.sense_model, words, members=members)
        return FeatureExtractor(encodings, self.thesaurus, self.translations)


def pack_features(candidates: Candidates) -> Features:
    """The best score and label that PPDB gives the word with a member, if it gives any."""
    snapshot, word, target = candidates.snapshot, candidates.word, candidates.target
    score = candidates.best(entries(snapshot.scores, word, target))
    is_labelled = is_equivalent = np.zeros(len(candidates), bool)
    for label, edges in snapshot.entailments.items():
        has_it = candidates.best(entries(edges, word, target) + entries(edges, target, word)) > 0
        is_labelled = is_labelled | has_it
        is_equivalent = is_equivalent | (has_it & label.lower().startswith("equiv"))
    return {
        "pack.score": np.where(score > 0, score, np.nan),
        "pack.equivalent": np.where(is_labelled, is_equivalent, np.nan),
    }

"""All that is needed to weigh candidates under one configuration."""

import numpy as np

from kb_analytics.attachments.background import Background
from kb_analytics.attachments.config import AttachmentConfig
from kb_analytics.attachments.model import Classifier
from kb_analytics.attachments.oov_filter import NO_LEMMAS, oov_faults
from kb_analytics.attachments.screening import Screen
from kb_analytics.attachments.witnesses.features import Witnesses
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.errors import AnalysisError
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Ints


class Untrained(AnalysisError):
    """The classifier must be trained first, and may not be."""


class AttachmentScorer:
    """Once made it never changes, so threads may share it. Only `witnesses` has witnesses.

    A word that a user's own table has `listed`, or that a glossary has `defined`, is never junk.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        config: AttachmentConfig,
        vectors: Vectors,
        synset_vectors: Vectors,
        witnesses: Witnesses | None,
        listed: Ints,
        defined: Ints,
    ) -> None:
        self.snapshot, self.config, self.witnesses = snapshot, config, witnesses
        faults = oov_faults(snapshot, vectors).waived(listed, NO_LEMMAS)
        self.screen = Screen(snapshot, faults.waived(defined))
        self.is_junk = self.screen.oov.codes > 0
        # Its tables are kept for the snapshot, which no glossary changes.
        self.background = Background(snapshot, vectors, synset_vectors, faults.codes > 0)
        self._key = snapshot.digest, config, vectors.checksum, synset_vectors.checksum

    @property
    def plausible_new_words(self) -> Ints:
        is_paraphrase = self.background.degree > 0
        return np.flatnonzero(~self.snapshot.in_wordnet & ~self.is_junk & is_paraphrase)

    def classifier(self, words: Ints, *, members: bool = False, train: bool = True) -> Classifier:
        """One that can weigh these words; with `members`, in the synsets that hold them too."""
        store = self.snapshot.store
        if self.witnesses:
            extractor = self.witnesses.extractor(words, members=members)
            return Classifier.shipped(store, extractor, self.config.correction)
        from kb_analytics.attachments import fitting  # scikit-learn is slow to import

        if found := fitting.find_trained(store, self.config, self._key):
            return found
        if not train:
            raise Untrained("The classifier must be trained again, which takes minutes.")
        return fitting.train(self.background, self.config, self.plausible_new_words, self._key)

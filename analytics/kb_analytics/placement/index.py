"""What placing knows of every synset before it sees an entry."""

from dataclasses import dataclass

import numpy as np
from more_itertools import sliced
from scipy.sparse import csr_array

from kb_analytics.caching import cached_property
from kb_analytics.groups import Groups
from kb_analytics.placement.wording import Wording, stems
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.space import in_bytes
from kb_analytics.senses.text_vectors import CHUNK
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.snapshot.columns import hashed
from kb_analytics.sparse import Floats, Ints, binary, expand
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.spelling import americanised, unaccented

OPENING = 4  # content words of a definition, among which its genus stands


@dataclass(frozen=True)
class SynsetIndex:
    model: SenseModel

    @property
    def snapshot(self) -> Snapshot:
        return self.model.snapshot

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.snapshot)

    @cached_property
    def finder(self) -> MemberFinder:
        return MemberFinder(self.snapshot.lemmatiser)

    @cached_property
    def of_pos(self) -> dict[str, Ints]:
        """The synsets of each part of speech."""
        return {pos: np.flatnonzero(self.taxonomy.pos == pos) for pos in PARTS_OF_SPEECH}

    @stored
    def glosses(self) -> Ints:
        """The direction of every synset's gloss, as the published encoder reads it."""
        texts = self.model.texts
        codes = sliced(texts.synset_codes(self._gloss_texts()), CHUNK)
        return np.vstack([in_bytes(texts.quantiser.vectors(some)) for some in codes])

    @stored
    def wording(self) -> Wording:
        return Wording.of(list(map(stems, self._gloss_texts())))

    @stored
    def openings(self) -> Wording:
        return Wording.of([stems(text)[:OPENING] for text in self.snapshot.definitions])

    def _gloss_texts(self) -> list[str]:
        return SynsetTexts(self.snapshot).glosses(np.arange(len(self.snapshot.synsets)))

    @stored
    def parents(self) -> csr_array:
        """synsets × synsets: hypernyms, and a satellite adjective's head."""
        return binary(self.snapshot.hypernyms + self.snapshot.heads)

    @stored
    def children(self) -> csr_array:
        return self.parents.T.tocsr()

    @stored
    def fields(self) -> Ints:
        return self.model.space.fields(np.arange(len(self.snapshot.synsets))).astype(np.int8)

    @stored
    def traits(self) -> dict[str, Floats]:
        """The features that a synset has whatever the entry."""
        snapshot, size = self.snapshot, len(self.snapshot.synsets)
        firsts = ["".join(lemmas[:1]) for lemmas in snapshot.lemmas]
        member, _, shares = expand(snapshot.member_shares, np.arange(size))
        found = {
            "depth": np.log1p(self.taxonomy.min_depth),
            "count": np.log1p(self.taxonomy.counts),
            "members": np.log(np.diff(snapshot.lemmas.offsets).clip(1)),
            "frequency": snapshot.frequencies.of_forms(map(str.lower, firsts)),
            "usual": np.nan_to_num(Groups(member, size).max(shares)),
            "is_instance": snapshot.is_instance,
            "is_capitalised": np.array([not first.islower() for first in firsts]),
            "is_satellite": snapshot.satellite,
        }
        return {name: x.astype(np.float16) for name, x in found.items()}

    @stored
    def spellings(self) -> np.ndarray:
        """A hash of each word, closed up."""
        return hashed(map(_closed_up, self.snapshot.names))

    def spelt_as(self, name: str) -> list[str]:
        """The names that differ from one only in accents, hyphens, spaces or a British ending."""
        own, american = hashed([_closed_up(name), americanised(_closed_up(name))])
        words = np.flatnonzero((self.spellings == own) | (self.spellings == american))
        return sorted(set(self.snapshot.names.take(words)))


def _closed_up(name: str) -> str:
    return unaccented(name).replace("-", "").replace(" ", "") or name

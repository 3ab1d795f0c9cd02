"""The vectors of the senses that WordNet lacks, made as a synset's are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import sliced

from kb_analytics.embeddings.vectors import unit
from kb_analytics.models import FOLDER
from kb_analytics.senses.network import WIDTH
from kb_analytics.senses.space import Prototypes, SenseSpace, in_bytes
from kb_analytics.senses.text_vectors import CHUNK, Quantiser
from kb_analytics.senses.texts import SynsetTexts
from kb_analytics.senses.uses import MOST, forms, located
from kb_analytics.snapshot.columns import search
from kb_analytics.snapshot.new_senses import NewSense, NewSenses
from kb_analytics.sparse import Bools, Floats, Ints
from kb_loaders.english.ids import word_name
from kb_loaders.english.members import MemberFinder

SHIPPED = FOLDER / "modern.npz"


@dataclass(frozen=True)
class Encoded:
    """A row for each sense."""

    fingerprints: np.ndarray  # sorted, in the store
    texts: Ints
    prototypes: Ints
    uses: Floats

    def take(self, rows: Ints | Bools) -> "Encoded":
        return Encoded(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True)
class NewSenseVectors:
    """Both are found by a sense's position in `NewSenses`."""

    table: Ints
    prototypes: Prototypes

    @classmethod
    def of(cls, space: SenseSpace, senses: NewSenses) -> "NewSenseVectors":
        """Only the senses that are new or changed since the last time are encoded."""
        store, name = space.snapshot.store, "NewSenseVectors.encoded"
        key = space.snapshot.digest, space.key
        kept = store.find(name, key, Encoded)
        if kept is None or (search(kept.fingerprints, senses.fingerprints) < 0).any():
            kept = store.put(name, key, Encoded, _completed(space, senses, kept))
        rows = search(kept.fingerprints, senses.fingerprints)
        return cls(kept.texts, Prototypes(rows, kept.prototypes, kept.uses, kept.uses))

    def vectors(self, senses: Ints) -> Floats:
        return unit(self.table[self.prototypes.rows[senses]].astype(np.float32))


def _completed(space: SenseSpace, senses: NewSenses, kept: Encoded | None) -> Encoded:
    """The senses' rows: those that ship, those that were kept, and the others encoded."""
    wanted = senses.fingerprints
    parts = [shipped(space, wanted)]
    if kept:
        parts.append(
            kept.take(np.isin(kept.fingerprints, np.setdiff1d(wanted, parts[0].fingerprints)))
        )
    lacking = ~np.isin(wanted, np.concatenate([part.fingerprints for part in parts]))
    for some in sliced(np.flatnonzero(lacking), CHUNK):
        parts.append(encoded(space, [senses[at] for at in some], wanted[some]))
    whole = Encoded(
        *map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True))
    )
    return whole.take(np.argsort(whole.fingerprints))


def shipped(space: SenseSpace, fingerprints: np.ndarray) -> Encoded:
    """Those of the senses that `modern` has in WordNet 3.0, if these weights made its vectors."""
    quantiser = Quantiser.of(space.weights)
    with np.load(SHIPPED) as arrays:
        rows = np.isin(arrays["fingerprints"], fingerprints) & (arrays["key"] == space.key)
        return Encoded(
            fingerprints=arrays["fingerprints"][rows],
            texts=in_bytes(quantiser.vectors(arrays["texts"][rows])),
            prototypes=in_bytes(quantiser.vectors(arrays["prototypes"][rows])),
            uses=arrays["uses"][rows],
        )


def encoded(space: SenseSpace, senses: Sequence[NewSense], fingerprints: np.ndarray) -> Encoded:
    """The words around a sense are taken to be those around its place."""
    snapshot, texts, size = space.snapshot, space.texts, len(senses)
    sums = np.zeros((size, WIDTH), np.float32)
    places = np.array([sense.synset for sense in senses])
    glosses = texts.encode([_gloss(sense, snapshot.lemmas[sense.synset]) for sense in senses])
    around = texts.of_synset_texts(SynsetTexts(snapshot).extended(places))
    vectors = space.from_texts(places, glosses.astype(np.float32), around.astype(np.float32))

    finder = MemberFinder(snapshot.lemmatiser)
    uses = [
        use
        for number, sense in enumerate(senses)
        for example in sense.examples[:MOST]
        for use in located(finder, forms(example), {word_name(sense.word): number})
    ]
    owner = np.array([use.sense for use in uses], int)
    space.add_uses(uses, sums, owner)
    counts = np.bincount(owner, minlength=size).astype(np.float32)
    return Encoded(fingerprints, in_bytes(vectors), in_bytes(sums), counts)


def _gloss(sense: NewSense, place: Sequence[str]) -> str:
    """As `SynsetTexts.glosses` words a synset's."""
    members = ", ".join([sense.form, *sense.synonyms[:3]])
    return f"{members}{f' ({place[0]})' if place else ''}: {sense.definition}"

"""Words and their own senses as the sense model reads them, in a form that a worker can be sent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from kb_analytics.clusters.dictionary import heads
from kb_analytics.lexicon import Index
from kb_analytics.resources import Resources
from kb_analytics.sparse import Floats, Ints
from kb_analytics.wsd.model import EncoderSenseModel
from kb_loaders.english.ids import word_name


@dataclass(frozen=True)
class WordSenses:
    words: Index
    names: Floats  # each word by itself
    offsets: Ints  # where each word's senses start in the next two, and the last ends
    rows: Ints  # of a sense's synset
    priors: Floats  # the log of its share of the word's uses
    synsets: Index
    vectors: Floats

    @classmethod
    def of(cls, resources: Resources, model: EncoderSenseModel, ids: Iterable[str]) -> Self:
        """A phrase that WordNet lacks has the senses of its rarest token."""
        words, inventory = Index(sorted(set(ids))), model.inventory
        lemmas = [heads(word, resources.lemmatiser)[:1] for word in words]
        senses = inventory.senses(lemma for some in lemmas for lemma in some)
        sizes = [len(inventory.senses(some)) for some in lemmas]
        owner = np.repeat(np.arange(len(words)), sizes)
        mass = np.array([sense.frequency + 1 / sense.rank for sense in senses])
        synsets = Index(sorted({sense.synset for sense in senses}))
        return cls(
            words,
            model.text_vectors(list(map(word_name, words)), resources.progress),
            np.cumsum([0, *sizes]),
            synsets.positions(sense.synset for sense in senses),
            np.log(mass / np.bincount(owner, mass)[owner]),
            synsets,
            model.embed(inventory.read(synsets), resources.progress)[1],
        )

    def of_names(self, words: Sequence[str]) -> Floats:
        return _rows(self.names, self.words.positions(words))

    def of_synsets(self, synsets: Iterable[str]) -> Floats:
        return _rows(self.vectors, self.synsets.positions(synsets))

    def own(self, word: str) -> tuple[Floats, Floats]:
        """The vectors of a word's senses, and their priors."""
        at = self.words.position.get(word)
        span = slice(0) if at is None else slice(*self.offsets[at : at + 2])
        return self.vectors[self.rows[span]].astype(np.float32), self.priors[span]


def _rows(table: Floats, rows: Ints) -> Floats:
    """Zeros for what was not encoded, such as a word that was loaded meanwhile."""
    found = np.zeros((len(rows), table.shape[1]), np.float32)
    found[rows >= 0] = table[rows[rows >= 0]]
    return found

"""What the classifiers know of words and synsets before they see a candidate."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.attachments.candidates import Words
from kb_analytics.attachments.glosses import gloss_words, stems
from kb_analytics.attachments.usages import Usages, find_usages
from kb_analytics.caching import cached_property
from kb_analytics.embeddings.table import Embedding
from kb_analytics.embeddings.vectors import Vectors
from kb_analytics.groups import Groups, ratio
from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import (
    Bools,
    Floats,
    Ints,
    binary,
    expand,
    from_edges,
    row_sizes,
    strongest,
)
from kb_loaders.english.ids import pos_of

# Second-order overlaps follow only this many of a word's paraphrases, so hubs cost no more.
STRONGEST = 48
# Larger bags say little of a sense: "person" has four hundred hyponyms.
MOST_RELATIVES = 40
DERIVATIONS = ("DERIVATION", "PERTAINYM", "PARTICIPLE")


@dataclass(frozen=True)
class Spaces:
    """Vectors for the snapshot's items."""

    words: Embedding
    contexts: Embedding  # of `Usages.tokens`
    synsets: Embedding  # such as NASARI; usually there are none
    usual_cosine: Floats  # each word's mean cosine with its strongest paraphrases


@dataclass(frozen=True)
class Derivations:
    """Pointers from a `word` of a synset to the `derived` synset of a related word."""

    of_synset: csr_array  # synsets × those pointers
    word: Ints
    derived: Ints


class Background:
    """`is_junk` marks the words that may not be proposed."""

    def __init__(
        self, snapshot: Snapshot, vectors: Vectors, synsets: Vectors, is_junk: Bools
    ) -> None:
        self.snapshot = snapshot
        key = snapshot.digest, vectors.checksum, synsets.checksum
        self.spaces = snapshot.store.table(
            "Spaces", key, Spaces, lambda: self._spaces(vectors, synsets, is_junk)
        )

    def _spaces(self, vectors: Vectors, synsets: Vectors, is_junk: Bools) -> Spaces:
        # A phrasal pack has millions of fragments, and each would get the mean of its words.
        ids = zip(self.snapshot.words, is_junk.tolist(), strict=True)
        words = Embedding.of(
            [".x" if junk and " " in id else id for id, junk in ids], vectors.of_words
        )
        word, paraphrase, _ = expand(self.profiles, np.arange(len(self.degree)))
        cosines = words.cosines(words.table, words.rows[word], paraphrase)
        return Spaces(
            words,
            Embedding.of(
                list(self.usages.tokens), lambda some: vectors.of_tokens(some, context=True)
            ),
            Embedding.of(list(self.snapshot.synsets), synsets.of_keys),
            Groups(word, len(self.degree)).mean(cosines),
        )

    def vectors(self, words: Words) -> Floats:
        return self.spaces.words[words.ids] * ~words.vectorless[:, None]

    @stored
    def glosses(self) -> csr_array:
        """synsets × words"""
        self.snapshot.store.progress("Reading glosses and examples", 0, None)
        return gloss_words(self.snapshot)

    @stored
    def usages(self) -> Usages:
        self.snapshot.store.progress("Reading glosses and examples", 0, None)
        return find_usages(self.snapshot)

    @stored
    def stems(self) -> Ints:
        """The same number for words of one family: derive, derivation."""
        return stems(self.snapshot)

    @cached_property
    def strong_links(self) -> csr_array:
        """Gloss words are the hubs of a large pack, so extended Lesk follows only their best."""
        return strongest(self.snapshot.links, 200)

    @stored
    def extended(self) -> csr_array:
        """synsets × words: the query `extended-synset`, for every synset."""
        members, above = self.snapshot.members, self.snapshot.hypernyms
        return binary(members + (above + above.T) @ members).sorted_indices()

    @stored
    def relatives(self) -> dict[str, csr_array]:
        """synsets × synsets, for each kind of neighbour."""
        snapshot = self.snapshot
        # An adjective's satellites stand to their head as hyponyms do to a hypernym.
        satellites = snapshot.related("SIMILAR_TO") * ~snapshot.satellite[:, None]
        above = binary(snapshot.hypernyms + snapshot.heads)
        below = strongest(binary(snapshot.related("HYPONYM") + satellites), MOST_RELATIVES)
        beside = binary(above @ below)
        beside.setdiag(0)
        return {"hypernyms": above, "hyponyms": below, "siblings": binary(beside)}

    @stored
    def bags(self) -> dict[str, csr_array]:
        """synsets × words, for each bag of words that describes a sense."""
        members = self.snapshot.members
        bags = {"members": members, "gloss": self.glosses}
        return bags | {name: binary(synsets @ members) for name, synsets in self.relatives.items()}

    @cached_property
    def degree(self) -> Floats:
        return row_sizes(self.snapshot.links).astype(np.float32)

    @stored
    def profiles(self) -> csr_array:
        """words × words: each word's strongest paraphrases, as a unit vector."""
        return self.profile(self.snapshot.links)

    @stored
    def profiles_by_paraphrase(self) -> csr_array:
        return strongest(self.profiles.T.tocsr(), 4 * STRONGEST)

    def profile(self, links: csr_array) -> csr_array:
        """A paraphrase of everything tells little, so each counts less as its degree grows."""
        damped = strongest(csr_array(links * (1 / np.log2(self.degree + 2))), STRONGEST)
        lengths = np.sqrt((damped * damped).sum(axis=1))
        return csr_array(damped * (1 / np.maximum(lengths, 1e-9))[:, None])

    @cached_property
    def polysemy(self) -> Floats:
        return row_sizes(self.snapshot.ranks).astype(np.float32)

    @stored
    def zipf(self) -> Floats:
        return self.snapshot.frequencies.of_forms(self.snapshot.names)

    @stored
    def sif_weights(self) -> Floats:
        """A word's weight in a sum of vectors."""
        return self.snapshot.frequencies.sif_weights(self.snapshot.names)

    @stored
    def lexname(self) -> Ints:
        return numbered(self.snapshot.lexnames)

    @stored
    def pos_share(self) -> Floats:
        """The share of a name's paraphrases that it has in this part of speech."""
        name = self.snapshot.name_numbers
        return ratio(self.degree, np.bincount(name, self.degree)[name])

    @stored
    def glossed(self) -> csr_array:
        """words × synsets: the word is in the gloss."""
        return self.glosses.T.tocsr()

    @stored
    def parts(self) -> csr_array:
        """words × words: the words of a phrase, in the phrase's part of speech."""
        words = self.snapshot.words
        found = [
            (phrase, words.find(f"{part}.{pos_of(id)}"))
            for phrase, (id, name) in enumerate(zip(words, self.snapshot.names, strict=True))
            if " " in name
            for part in name.split()
        ]
        phrases, parts = np.array(found, np.int32).reshape(-1, 2).T
        return from_edges(phrases[parts >= 0], parts[parts >= 0], (len(words),) * 2)

    @stored
    def derivations(self) -> Derivations:
        snapshot, pointers = self.snapshot, self.snapshot.pointers
        at = np.flatnonzero(pointers.of_type(*DERIVATIONS) & pointers.joins_words)
        starts = zip(
            pointers.from_words.take(at), snapshot.synsets.take(pointers.source[at]), strict=True
        )
        return Derivations(
            from_edges(pointers.source[at], np.arange(len(at)), (len(snapshot.synsets), len(at))),
            snapshot.words.positions(f"{name}.{pos_of(synset)}" for name, synset in starts),
            pointers.target[at],
        )

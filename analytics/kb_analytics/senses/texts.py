"""The two texts that a synset's vector is made from: its gloss, and the words around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kb_analytics.snapshot import Snapshot, stored
from kb_analytics.snapshot.snapshot import HYPERNYMS
from kb_analytics.sparse import Ints, expand, runs
from kb_loaders.english.spelling import normalise

MEMBERS = 4  # in a gloss
NEIGHBOURS = 10  # words in an extended text
AROUND = 12  # synsets that they are taken from
# The synsets that tell most of its meaning come first. Hypernyms of hypernyms are the third.
NEAREST = (*HYPERNYMS, "DOMAIN_TOPIC", "ATTRIBUTE", "PERTAINYM", "ENTAILS", "CAUSES")
NEAR = ("DERIVATION", "VERB_GROUP", "ALSO_SEE", "PART_HOLONYM", "MEMBER_HOLONYM")
FARTHEST = ("SIMILAR_TO", "HYPONYM", "INSTANCE_HYPONYM", "PART_MERONYM")


@dataclass(frozen=True)
class SynsetTexts:
    snapshot: Snapshot

    @stored
    def genus(self) -> Ints:
        """Each synset's hypernym, or a satellite's head: of several, the first by name. Or -1."""
        below, above = (self.snapshot.hypernyms + self.snapshot.heads).nonzero()
        last_first = np.argsort(-self.snapshot.name_order[above])
        genus = np.full(len(self.snapshot.name_order), -1, np.int32)
        genus[below[last_first]] = above[last_first]
        return genus

    def glosses(self, synsets: Ints, hidden: Sequence[str] | None = None) -> list[str]:
        """Members, genus and definition, as they would be without each `hidden` member."""
        lemmas, definitions = (
            self._lemmas(self.genus[synsets]),
            self.snapshot.definitions.take(synsets),
        )
        genera = (lemmas.get(genus, ()) for genus in self.genus[synsets].tolist())
        return [
            f"{', '.join(members[:MEMBERS])}{f' ({genus[0]})' if genus else ''}: {definition}"
            for members, genus, definition in zip(
                self._members(synsets, hidden), genera, definitions, strict=True
            )
        ]

    def extended(self, synsets: Ints, hidden: Sequence[str] | None = None) -> list[str]:
        """The words of the synsets around each, likewise."""
        around = self._around(synsets, hidden)
        lemmas = self._lemmas(np.concatenate([synsets[:0], *around]))
        return [
            _extended(members, [lemmas[other] for other in near.tolist()])
            for members, near in zip(self._members(synsets, hidden), around, strict=True)
        ]

    def _members(self, synsets: Ints, hidden: Sequence[str] | None) -> list[list[str]]:
        members = [self.snapshot.lemmas[synset] for synset in synsets.tolist()]
        if hidden is None:
            return members
        pairs = zip(members, hidden, strict=True)
        return [[lemma for lemma in some if normalise(lemma) != name] for some, name in pairs]

    def _lemmas(self, synsets: Ints) -> dict[int, list[str]]:
        return {at: self.snapshot.lemmas[at] for at in np.unique(synsets[synsets >= 0]).tolist()}

    def _around(self, synsets: Ints, hidden: Sequence[str] | None) -> list[Ints]:
        """The synsets around each, the nearest first, less those that the hidden word points to."""
        pointers, above = self.snapshot.pointers, self.snapshot.hypernyms
        owner, at = runs(pointers.offsets, synsets)
        kinds = [np.isin(pointers.types, types) for types in (NEAREST, NEAR, FARTHEST)]
        distance = np.select(kinds, [1, 2, 4])[pointers.type[at]]
        if hidden:
            pairs = zip(owner.tolist(), pointers.from_words.take(at), strict=True)
            distance[np.array([word == hidden[n] for n, word in pairs], bool) & (distance < 4)] = 0
        child, parent, _ = expand(above, synsets)
        through, grandparent, _ = expand(above, parent)
        owner = np.concatenate([owner[distance > 0], child[through]])
        other = np.concatenate([pointers.target[at][distance > 0], grandparent])
        distance = np.concatenate([distance[distance > 0], np.full(len(through), 3)])
        keys = owner.astype(np.int64) << 32 | distance << 28 | self.snapshot.name_order[other]
        _, order = np.unique(keys, return_index=True)
        bounds = np.searchsorted(owner[order], np.arange(len(synsets) + 1)).tolist()
        other = other[order]
        return [other[start:end][:AROUND] for start, end in pairwise(bounds)]


def _extended(members: list[str], around: list[list[str]]) -> str:
    """The three nearest synsets give up to three words each, and the others one."""
    words = (word for at, some in enumerate(around) for word in some[: 3 if at < 3 else 1])
    others = [word for word in dict.fromkeys(words) if word not in members]
    return ", ".join(others[:NEIGHBOURS] or members)

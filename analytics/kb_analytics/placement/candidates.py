"""The synsets that an entry might belong in or below, and what speaks for each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.groups import Groups
from kb_analytics.logistic import softmax
from kb_analytics.placement.evidence import Evidence
from kb_analytics.placement.index import SynsetIndex
from kb_analytics.placement.mentions import Mention, mentions, positions
from kb_analytics.senses.network import WIDTH
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Floats, Ints, expand, row
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.spelling import normalise

NEAREST = {"gloss": 60, "wording": 25, "use": 25}  # synsets
SHARPNESS = 20  # of the softmax with which those vote
USUAL_PARENTS = 8
PARAPHRASES = 20  # the strongest
SHORTEST_HEAD = 3  # letters, of a compound

Features = dict[str, Floats]
Votes = tuple[Ints, Floats]  # synsets, which may repeat, and a weight for each


@dataclass
class Candidates:
    """For one part of speech. Training has some synsets `hidden`, or the word's own senses."""

    index: SynsetIndex
    evidence: Evidence
    pos: str
    hidden: Ints = field(default_factory=lambda: np.zeros(0, int))
    is_unlisted: bool = False

    @property
    def snapshot(self) -> Snapshot:
        return self.index.snapshot

    @property
    def taxonomy(self) -> Taxonomy:
        return self.index.taxonomy

    @cached_property
    def synsets(self) -> Ints:
        """In order."""
        direct = np.concatenate([synsets for synsets, _ in self.votes.values()])
        near = np.concatenate([self.votes[name][0] for name in (*NEAREST, "synonyms")])
        return np.setdiff1d(np.r_[direct, expand(self.index.parents, near)[1]], self.hidden)

    @cached_property
    def votes(self) -> dict[str, Votes]:
        """The synsets that each kind of evidence points to."""
        entry, name = self.evidence.entry, normalise(self.evidence.entry.word)
        found = {
            "gloss": self._nearest(self.evidence.by_gloss, NEAREST["gloss"]),
            "wording": self._nearest(self.by_wording, NEAREST["wording"]),
            "use": self._nearest(self.evidence.by_use, NEAREST["use"]),
            "mention": (self._mentioned[1], self._mentioned[2]),
            "same_genus": self._of_same_genus(),
            "own": self._senses(() if self.is_unlisted else self.index.spelt_as(name)),
            "head": self._senses(self.head[:1]),
            "synonyms": self._senses(map(normalise, entry.synonyms)),
            "paraphrases": self._senses(self.paraphrases, [*self.paraphrases.values()]),
        }
        shown = {name: ~np.isin(synsets, self.hidden) for name, (synsets, _) in found.items()}
        return {name: (s[shown[name]], w[shown[name]]) for name, (s, w) in found.items()}

    @cached_property
    def head(self) -> list[str]:
        """The words that it ends in, as "smartphone" does in "phone", the longest first."""
        name = normalise(self.evidence.entry.word)
        first, _, particle = name.partition(" ")
        ends = [name[at:] for at in range(1, len(name) - SHORTEST_HEAD + 1)]
        ends = [first] if particle and self.pos == "v" else ends
        return [end for end in ends if f"{end}.{self.pos}" in self.snapshot.wordnet_words]

    @cached_property
    def paraphrases(self) -> dict[str, float]:
        snapshot, name = self.snapshot, normalise(self.evidence.entry.word)
        found: dict[str, float] = {}
        for word in snapshot.words.positions([f"{name}.x", f"{name}.{self.pos}"]).tolist():
            others, weights = row(snapshot.links, word) if word >= 0 else (self.hidden[:0],) * 2
            best = np.argsort(-weights, kind="stable")[:PARAPHRASES]
            found.update(
                zip(snapshot.names.take(others[best]), weights[best].tolist(), strict=True)
            )
        return {other: weight for other, weight in found.items() if other != name}

    @cached_property
    def mentions(self) -> list[Mention]:
        definition = self.evidence.definition
        return mentions(self.index.model, definition, self.pos) if definition else []

    @cached_property
    def mention_of(self) -> Ints:
        """For each synset: its likeliest early mention, as a position in `_mentioned`, or -1."""
        number, synsets, probabilities, _ = self._mentioned
        order = np.argsort(probabilities / (1 + number), kind="stable")
        best = dict(zip(synsets[order].tolist(), order.tolist(), strict=True))
        return np.array([best.get(synset, -1) for synset in self.synsets.tolist()], int)

    def mention(self, at: int) -> Mention | None:
        """Of the synset at a position."""
        row = self.mention_of[at]
        return self.mentions[self._mentioned[0][row]] if row >= 0 else None

    def states(self) -> tuple[Floats, Ints]:
        """The encoder's state of each mention, of none, and of the whole definition.

        With them, for each synset: the row of its mention, the definition's row, and its field.
        """
        definition, nothing = self.evidence.definition, np.zeros((1, WIDTH))
        tokens = definition.states[0] if definition else nothing
        spans = [*(tokens[mention.at] for mention in self.mentions), nothing, tokens]
        states = np.array([span.mean(axis=0) for span in spans], np.float32)
        mention = np.append(self._mentioned[0], len(self.mentions))[self.mention_of]
        whole = np.full(len(mention), len(states) - 1)
        return states, np.column_stack([mention, whole, self.index.fields[self.synsets]])

    def features(self) -> Features:
        return {
            **self._of_entry(),
            **self._of_synsets(),
            **self._of_votes(),
            **self._of_mentions(),
            **self._of_genus(),
            **self._of_cosines("gloss", self.evidence.by_gloss),
            **self._of_cosines("use", self.evidence.by_use),
            **self._of_cosines("wording", self.by_wording),
        }

    def _of_entry(self) -> Features:
        definition, entry = self.evidence.definition, self.evidence.entry
        found = {
            "entry.length": np.log1p(len(definition.forms) if definition else 0),
            "entry.head": len(self.head[0]) / len(entry.word) if self.head else 0,
            "entry.word": bool(entry.word),
            "entry.compound": " " in entry.word or "-" in entry.word,
            **{f"entry.{name}": len(synsets) > 0 for name, (synsets, _) in self.votes.items()},
            **{f"entry.{pos}": pos == self.pos for pos in PARTS_OF_SPEECH},
        }
        return {name: np.full(len(self.synsets), x, float) for name, x in found.items()}

    def _of_synsets(self) -> Features:
        found = {name: x[self.synsets] for name, x in self.index.traits.items()}
        found["children"] = np.log1p(np.bincount(self._children[0], minlength=len(self.synsets)))
        return {f"synset.{name}": x for name, x in found.items()}

    def _of_votes(self) -> Features:
        """For the synset itself, its children, its parents, all that is below it, and its field."""
        found = {}
        for name, (synsets, weights) in self.votes.items():
            found[f"{name}.itself"] = self._tally(synsets, weights)
            found[f"{name}.count"] = self._tally(synsets, 0 * weights + 1)
            found[f"{name}.field"] = self._field_tally(synsets, weights)
            matrices = self.index.parents, self.index.children, self.taxonomy.ancestors
            for relatives, matrix in zip(("children", "parents", "below"), matrices, strict=True):
                voter, reached, _ = expand(matrix, synsets)
                found[f"{name}.{relatives}"] = self._tally(reached, weights[voter])
        return {name: np.sqrt(x) for name, x in found.items()}

    def _of_mentions(self) -> Features:
        number, _, probabilities, ranks = self._mentioned
        if not self.mentions:
            return {}
        sizes = np.array([len(mention.senses) for mention in self.mentions])
        of_word = self._positions | {"senses": np.log(sizes), "is_genus": self._genus_chances}
        found = {name: x[number] for name, x in of_word.items()}
        found |= {"odds": np.log(probabilities + 1e-3) - np.log(1e-3), "rank": 1 / ranks}
        return {f"mention.{name}": np.append(x, 0)[self.mention_of] for name, x in found.items()}

    def _of_genus(self) -> Features:
        """How far each synset is the kind of thing that the definition's genus names."""
        if not self.mentions:
            return {}
        number, synsets, probabilities, _ = self._mentioned
        genus = self._tally(synsets, probabilities * self._genus_chances[number])
        below, above, _ = expand(self.taxonomy.ancestors, self.synsets)
        at = np.searchsorted(self.synsets, above).clip(max=len(genus) - 1)
        inherited = genus[at] * (self.synsets[at] == above) * (at != below)
        return {
            "genus.itself": np.sqrt(genus),
            "genus.above": np.sqrt(np.bincount(below, inherited, len(genus))),
            "genus.field": np.sqrt(self._field_tally(self.synsets, genus)),
        }

    def _of_cosines(self, name: str, cosines: Floats | None) -> Features:
        if cosines is None:
            return {}
        own, (parent, child) = cosines[self.synsets], self._children
        children = Groups(parent, len(own))
        below, above, _ = expand(self.index.parents, self.synsets)
        number = np.append(self._mentioned[0], -1)[self.mention_of]
        rivals = np.where(number == number[:, None], own, -1).max(axis=1)
        found = {
            "cosine": own,
            "behind": own.max() - own,
            "rank": np.log1p((own > own[:, None]).sum(axis=1)),
            "behind_other_senses": (rivals - own) * (number >= 0),
            "nearest_child": children.max(cosines[child]),
            "usual_child": children.mean(cosines[child]),
            "parent": Groups(below, len(own)).max(cosines[above]),
        }
        return {f"{name}.{measure}": np.where(np.isnan(x), own, x) for measure, x in found.items()}

    @cached_property
    def _positions(self) -> Features:
        assert self.evidence.definition
        word = self.evidence.entry.word
        return positions(self.evidence.definition, self.mentions, word, self.pos)

    @cached_property
    def _genus_chances(self) -> Floats:
        """P(a mention is the genus), which is mostly the first head of a phrase."""
        odds = self._positions["is_head"] * np.exp(-3 * self._positions["heads_before"])
        return odds / (odds.sum() + 0.01)

    def _of_same_genus(self) -> Votes:
        """The usual parents of the synsets whose definitions begin with the same genus."""
        if not (self.evidence.definition and self.mentions):
            return np.zeros(0, int), np.zeros(0)
        at, forms = self.mentions[self._genus_chances.argmax()].at, self.evidence.definition.forms
        alike = self.index.openings.cosines(" ".join(forms[n] for n in at)) ** 2
        alike[self.hidden] = 0
        own = self.index.of_pos[self.pos]
        own = own[alike[own] > 0]
        child, parents, _ = expand(self.index.parents, own)
        parents, place = np.unique(parents, return_inverse=True)
        shares = np.bincount(place, alike[own][child]) / (alike[own].sum() + 1)
        best = np.argsort(-shares, kind="stable")[:USUAL_PARENTS]
        return parents[best], shares[best]

    @cached_property
    def by_wording(self) -> Floats | None:
        definition = self.evidence.entry.definition
        return self.index.wording.cosines(definition) if self.evidence.definition else None

    @cached_property
    def _mentioned(self) -> tuple[Ints, Ints, Floats, Ints]:
        """For each sense of each mention: the mention's number, the synset, its chance and rank."""
        rows = [
            (number, sense.synset, probability, max(sense.rank, 1))
            for number, mention in enumerate(self.mentions)
            for sense, probability in zip(mention.senses, mention.probabilities, strict=True)
        ]
        number, synsets, probabilities, ranks = np.array(rows).reshape(-1, 4).T
        return number.astype(int), synsets.astype(int), probabilities, ranks.astype(int)

    @cached_property
    def _children(self) -> tuple[Ints, Ints]:
        """A position in `synsets`, and a child of that synset."""
        parent, child, _ = expand(self.index.children, self.synsets)
        shown = ~np.isin(child, self.hidden)
        return parent[shown], child[shown]

    def _nearest(self, cosines: Floats | None, most: int) -> Votes:
        if cosines is None:
            return np.zeros(0, int), np.zeros(0)
        is_allowed = cosines > 0
        is_allowed[self.hidden] = False
        allowed = self.index.of_pos[self.pos]
        allowed = allowed[is_allowed[allowed]]
        if len(allowed) > most:
            allowed = allowed[np.argpartition(-cosines[allowed], most)[:most]]
        return allowed, softmax(SHARPNESS * cosines[allowed])

    def _senses(self, names: Iterable[str], weights: list[float] | None = None) -> Votes:
        words = self.snapshot.words.positions(f"{name}.{self.pos}" for name in names)
        known = np.flatnonzero(words >= 0)
        owner, synsets, shares = expand(self.snapshot.sense_shares, words[known])
        return synsets, np.sqrt(shares) * (np.array(weights)[known[owner]] if weights else 1)

    def _tally(self, synsets: Ints, weights: Floats) -> Floats:
        """The sum of the weights that fall to each candidate."""
        at = np.searchsorted(self.synsets, synsets).clip(max=len(self.synsets) - 1)
        weights = weights * (self.synsets[at] == synsets)
        return np.bincount(at, weights, len(self.synsets)).astype(float)

    def _field_tally(self, synsets: Ints, weights: Floats) -> Floats:
        """The sum of the weights that fall in each candidate's lexicographer file."""
        own = self.index.fields[self.synsets]
        sums = np.bincount(self.index.fields[synsets], weights, own.max(initial=0) + 1)
        return sums[own].astype(float)

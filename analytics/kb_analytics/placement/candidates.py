"""The synsets that an entry might belong in or below, and what speaks for each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from kb_analytics.caching import cached_property
from kb_analytics.groups import Groups
from kb_analytics.logistic import softmax
from kb_analytics.placement.evidence import Evidence, SynsetIndex
from kb_analytics.placement.mentions import Mention, mentions, positions
from kb_analytics.senses.network import WIDTH
from kb_analytics.similarity.taxonomy import Taxonomy
from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import Floats, Ints, expand, row
from kb_loaders.english.ids import PARTS_OF_SPEECH
from kb_loaders.english.spelling import normalise, skeleton

NEAREST = {"gloss": 60, "wording": 25, "use": 25}  # synsets
SHARPNESS = 20  # of the softmax with which those vote
PARAPHRASES = 20  # the strongest
SHORTEST_HEAD = 3  # letters, of a compound

Features = dict[str, Floats]
Votes = tuple[Ints, Floats]  # synsets, which may repeat, and a weight for each


@dataclass
class Candidates:
    """For one part of speech. Training has some synsets `hidden`, or the word's own senses."""

    index: SynsetIndex
    taxonomy: Taxonomy
    evidence: Evidence
    pos: str
    hidden: Ints = field(default_factory=lambda: np.zeros(0, int))
    is_unlisted: bool = False

    @property
    def snapshot(self) -> Snapshot:
        return self.index.snapshot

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
            "wording": self._nearest(self._by_wording, NEAREST["wording"]),
            "use": self._nearest(self.evidence.by_use, NEAREST["use"]),
            "mention": (self._mentioned[1], self._mentioned[2]),
            "own": self._senses(() if self.is_unlisted else [name]),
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
        """The encoder's state of each mention and of none, and each synset's row of those."""
        definition = self.evidence.definition
        rows = [definition.states[0][m.at].mean(axis=0) for m in self.mentions if definition]
        states = np.array([*rows, np.zeros(WIDTH)], np.float32)
        return states, np.append(self._mentioned[0], len(rows))[self.mention_of]

    def features(self) -> Features:
        of_mentions = self._of_mentions()
        return {
            **self._of_entry(),
            **self._of_synsets(),
            **self._of_votes(),
            **of_mentions,
            **of_genus(self.taxonomy, self.synsets, of_mentions),
            **self._of_cosines("gloss", self.evidence.by_gloss),
            **self._of_cosines("use", self.evidence.by_use),
            **self._of_cosines("wording", self._by_wording),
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
        synsets, snapshot, size = self.synsets, self.snapshot, len(self.synsets)
        name, zipf = normalise(self.evidence.entry.word), snapshot.frequencies.zipf
        lemmas = [snapshot.lemmas[synset] for synset in synsets.tolist()]
        member, _, shares = expand(snapshot.member_shares, synsets)
        is_respelt = [not self.is_unlisted and _has_spelling(some, name) for some in lemmas]
        return {
            "synset.children": np.log1p(np.bincount(self._children[0], minlength=size)),
            "synset.depth": np.log1p(self.taxonomy.min_depth[synsets]),
            "synset.count": np.log1p(self.taxonomy.counts[synsets]),
            "synset.members": np.log([len(some) or 1 for some in lemmas]),
            "synset.frequency": np.array([zipf(some[0].lower()) if some else 0 for some in lemmas]),
            "synset.usual": np.nan_to_num(Groups(member, size).max(shares)),
            "synset.is_instance": snapshot.is_instance[synsets],
            "synset.is_capitalised": np.array([not "".join(some[:1]).islower() for some in lemmas]),
            "synset.is_satellite": snapshot.satellite[synsets],
            "synset.spelling": np.array(is_respelt),
        }

    def _of_votes(self) -> Features:
        """For the synset itself, its children, its parents, and all that is below it."""
        found = {}
        for name, (synsets, weights) in self.votes.items():
            found[f"{name}.itself"] = self._tally(synsets, weights)
            found[f"{name}.count"] = self._tally(synsets, 0 * weights + 1)
            matrices = self.index.parents, self.index.children, self.taxonomy.ancestors
            for relatives, matrix in zip(("children", "parents", "below"), matrices, strict=True):
                voter, reached, _ = expand(matrix, synsets)
                found[f"{name}.{relatives}"] = self._tally(reached, weights[voter])
        return {name: np.sqrt(x) for name, x in found.items()}

    def _of_mentions(self) -> Features:
        number, _, probabilities, ranks = self._mentioned
        definition = self.evidence.definition
        if not (definition and self.mentions):
            return {}
        sizes = np.array([len(mention.senses) for mention in self.mentions])
        of_word = positions(definition, self.mentions, self.pos) | {"senses": np.log(sizes)}
        found = {name: x[number] for name, x in of_word.items()}
        found |= {"odds": np.log(probabilities + 1e-3) - np.log(1e-3), "rank": 1 / ranks}
        return {f"mention.{name}": np.append(x, 0)[self.mention_of] for name, x in found.items()}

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
    def _by_wording(self) -> Floats | None:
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
        is_allowed = (self.taxonomy.pos == self.pos) & (cosines > 0)
        is_allowed[self.hidden] = False
        allowed = np.flatnonzero(is_allowed)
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


def of_genus(taxonomy: Taxonomy, synsets: Ints, features: Features) -> Features:
    """How far each synset is the kind of thing that the definition's first head names."""
    if "mention.odds" not in features:
        return {}
    odds, is_head, before = (
        features[f"mention.{name}"].astype(float) for name in ("odds", "is_head", "heads_before")
    )
    genus = np.expm1(odds) * is_head * np.exp(-3 * before)
    genus /= genus.sum() + 10
    below, above, _ = expand(taxonomy.ancestors, synsets)
    at = np.searchsorted(synsets, above).clip(max=len(synsets) - 1)
    inherited = genus[at] * (synsets[at] == above) * (at != below)
    fields = numbered(taxonomy.snapshot.lexnames.take(synsets))
    return {
        "genus.itself": np.sqrt(genus),
        "genus.above": np.sqrt(np.bincount(below, inherited, len(synsets))),
        "genus.field": np.sqrt(np.bincount(fields, genus)[fields]),
    }


def _has_spelling(lemmas: Iterable[str], name: str) -> bool:
    alike = (lemma for lemma in lemmas if lemma[:1].lower() == name[:1])
    return any(skeleton(lemma) == skeleton(name) for lemma in alike)

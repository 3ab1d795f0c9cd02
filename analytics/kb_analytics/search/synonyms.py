"""Which senses of which words mean the same: strict synonyms, both ways, and the added words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from kb_analytics.caching import cached_property
from kb_analytics.snapshot import Overlay, Sense
from kb_analytics.sparse import binary, row
from kb_analytics.substitutes.strict import written_lists
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.respelling import is_respelling
from kb_loaders.english.spelling import normalise
from kb_loaders.english.tokens import parts

THINGS = ("noun.artifact", "noun.food", "noun.substance", "noun.plant", "noun.animal")
MOST_KINDS = 16  # of a synset that is still narrow enough to stand for each of them
UNLISTED = 0  # the rank of a sense that a list of synonyms gives a word, and the graph lacks


class Addition(NamedTuple):
    """A word id that a reviewer has accepted for a synset, or that is only proposed."""

    word: str
    synset: int
    is_accepted: bool


class Link(NamedTuple):
    """A search for the word of `query`, in that sense, should find the word of `term` in that."""

    query: Sense
    term: Sense
    is_ordinary: bool  # the query was listed as a word that a reader would take in this sense
    is_accepted: bool = False  # one of the two is a reviewer's word for this sense


class Synonyms:
    """The links between senses that mean the same. If `loose`, all of a synset's members do.

    Documents show which sense a term has. So `for_documents` they also count for a concrete thing
    that has no list, and if `loose` so do the nouns directly above and below it.
    """

    def __init__(
        self, overlay: Overlay, additions: Iterable[Addition], *, loose: bool, for_documents: bool
    ) -> None:
        self.overlay, self.snapshot = overlay, overlay.snapshot
        self.is_loose, self._for_documents = loose, for_documents
        self._added: dict[int, list[Addition]] = defaultdict(list)
        self._added_to: dict[str, list[Addition]] = defaultdict(list)
        for addition in additions:
            self._added[addition.synset].append(addition)
            self._added_to[addition.word].append(addition)

        self._lists = dict(self._written())
        self._listing: dict[str, list[Sense]] = defaultdict(list)  # by word, who lists it
        for sense, listed in self._lists.items():
            for word in listed:
                self._listing[word].append(sense)

        above = self.snapshot.related("HYPERNYM")
        self._kind_counts = above.sum(axis=0)
        narrow = binary(above * (self._kind_counts <= MOST_KINDS))
        self._kinds = binary(narrow + narrow.T)
        self._above = binary(above + self.snapshot.heads + self.snapshot.related("VERB_GROUP"))
        self.senses_of, self._group = cache(self._senses_of), cache(self._group_of)
        self._matching, self.ancestors = cache(self._matching_senses), cache(self._ancestors)
        self._respelt = cache(self._respelt_senses)

    @cached_property
    def words(self) -> set[str]:
        """The ids of the words that may have a synonym."""
        others = self.snapshot.wordnet_words if self.is_loose else ()
        added = (sense.word for synset in self._added for sense in self._members(synset))
        listed, new = (sense.word for sense in self._lists), self.overlay.new_senses.words
        return {*self._listing, *listed, *self._added_to, *added, *others, *new}

    def links(self, term: str) -> Iterator[Link]:
        """The links that lead to a word id."""
        own = self.overlay.senses_of(term)
        for head in (*filter(self._lists.__contains__, own), *self._listing.get(term, ())):
            group = self._group(head)
            for sense in (sense for sense in group if sense.word == term):
                # Two synonyms of one noun name the same thing. Those of other words drift apart.
                queries = group if sense == head or pos_of(term) == "n" else [head]
                # A writer may give `cover` for `cloak`, but a search for that must not find it.
                if sense.synset == head.synset or self._kind_counts[sense.synset] <= MOST_KINDS:
                    yield from (Link(query, sense, query != head) for query in queries)
        for sense in self.snapshot.senses_of(term):
            yield from self._links_in_wordnet(sense)
        for sense in (sense for sense in own if sense.new >= 0):
            yield from self._links_from_place(sense)
        for addition in self._added_to.get(term, ()):
            sense, synset = self._added_sense(addition), addition.synset
            for query in (*self._members(synset), *map(self._added_sense, self._added[synset])):
                yield Link(query, sense, False, addition.is_accepted)

    def _ancestors(self, synset: int, steps: int) -> set[int]:
        """Itself, and those up to so many steps above it."""
        found = {synset}
        for _ in range(steps):
            found.update(*[row(self._above, one)[0].tolist() for one in found])
        return found

    def _links_in_wordnet(self, term: Sense) -> Iterator[Link]:
        yield from (Link(query, term, True) for query in self._respelt(term))
        yield from (Link(query, term, False) for query in self._fellow_members(term))
        for addition in self._added.get(term.synset, ()):
            # A proposal for a word that has senses already is seldom what a search for it means.
            if addition.is_accepted or not self.snapshot.senses_of(addition.word):
                yield Link(self._added_sense(addition), term, True, addition.is_accepted)
        if self.is_loose and self._for_documents and pos_of(term.word) == "n":
            for near in row(self._kinds, term.synset)[0].tolist():
                yield from (Link(query, term, False) for query in self._members(near))

    def _fellow_members(self, term: Sense) -> list[Sense]:
        if self.is_loose:
            return self._members(term.synset)
        if not self._for_documents or self.snapshot.lexnames[term.synset] not in THINGS:
            return []
        members, name = self._members(term.synset), word_name(term.word)
        if any(member in self._lists for member in members):
            return []
        return [member for member in members if name not in parts(word_name(member.word))]

    def _links_from_place(self, term: Sense) -> Iterator[Link]:
        """The links to a new sense from its place, if a reviewer or its definition bears it out."""
        new, members = self.overlay.new_senses[term.new], self._members(term.synset)
        if self.is_loose or (new.verdict and new.relation == "synonym"):
            yield from (Link(query, term, False) for query in members)
        elif self._for_documents and self.snapshot.lexnames[term.synset] in THINGS:
            # A name that WordNet has no finer kinds of still covers a new one: sweatshirt, hoodie.
            for query in () if self._kind_counts[term.synset] else members:
                if f" {word_name(query.word)} " in f" {new.definition} ":
                    yield Link(query, term, False)

    def _written(self) -> Iterator[tuple[Sense, list[str]]]:
        """Each sense that has strict synonyms, with their ids. The graph need not have those."""
        written, edges, words = written_lists(), self.snapshot.memberships, self.snapshot.words
        pairs = {(_lemma(key), name) for key, (listed, _) in written.items() for name in listed}
        for at, key in enumerate(edges.keys):
            listed, confirmed = written.get(key, ([], []))
            if not (listed or confirmed):
                continue
            word, synset = words[edges.word[at]], edges.synset.item(at)
            # Beyond the names of things, one list alone is often loose.
            if not (self.is_loose or self.snapshot.lexnames[synset] in THINGS):
                listed = [name for name in listed if (name, word_name(word)) in pairs]
            if names := dict.fromkeys([*listed, *(name.partition("/")[0] for name in confirmed)]):
                sense = Sense(word, synset, key, edges.rank.item(at), edges.count.item(at))
                yield sense, [f"{name}.{pos_of(word)}" for name in names]
        for word in self.overlay.new_senses.words:
            for sense in (sense for sense in self.overlay.senses_of(word) if sense.new >= 0):
                if listed := self.overlay.new_senses[sense.new].synonyms:
                    yield sense, [f"{normalise(name)}.{pos_of(word)}" for name in listed]

    def _group_of(self, head: Sense) -> list[Sense]:
        """A sense, and those in which the words of its list mean the same."""
        group, verdicts = [head], self.overlay.verdicts_by_synset.get(head.synset, ())
        refused = {verdict.word for verdict in verdicts if verdict.verdict != "accept"}
        for word in (word for word in self._lists[head] if word not in refused):
            group += self._matching(word, head) or [self._unlisted(word)]
        return [*group, *(other for sense in group for other in self._respelt(sense))]

    def _matching_senses(self, word: str, head: Sense) -> list[Sense]:
        """The senses that are meant where a word is listed as a synonym of `head`."""
        senses, lexnames = self.overlay.senses_of(word), self.snapshot.lexnames
        if same := [sense for sense in senses if sense.synset == head.synset]:
            return same
        if len(senses) == 1 and lexnames[senses[0].synset] == lexnames[head.synset]:
            return list(senses)
        return [
            sense
            for sense in senses
            if head.word in self._lists.get(sense, ()) or self._are_near(sense.synset, head.synset)
        ]

    def _are_near(self, one: int, other: int) -> bool:
        """Whether they are sisters, or one is at most two steps above the other."""
        if one in self.ancestors(other, 2) or other in self.ancestors(one, 2):
            return True
        return not self.ancestors(one, 1).isdisjoint(self.ancestors(other, 1))

    def _senses_of(self, word: str) -> list[Sense]:
        """Its senses in the graph, and one more if it is a synonym in some other."""
        senses = list(self.overlay.senses_of(word))
        synsets = [h.synset for h in self._listing.get(word, ()) if not self._matching(word, h)]
        known = {sense.synset for sense in senses if sense.new < 0}
        synsets += [one.synset for one in self._added_to.get(word, ()) if one.synset not in known]
        return [*senses, Sense(word, synsets[0], None, UNLISTED, 0)] if synsets else senses

    def _unlisted(self, word: str) -> Sense:
        return self.senses_of(word)[-1]

    def _added_sense(self, addition: Addition) -> Sense:
        senses = (sense for sense in self.senses_of(addition.word) if sense.new < 0)
        own = (sense for sense in senses if sense.synset == addition.synset)
        return next(own, None) or self._unlisted(addition.word)

    def _members(self, synset: int, among: Collection[str] | None = None) -> list[Sense]:
        words = self.snapshot.words.take(row(self.snapshot.members, synset)[0])
        wanted = (word for word in words if among is None or word_name(word) in among)
        senses = (sense for word in wanted for sense in self.snapshot.senses_of(word))
        return [sense for sense in senses if sense.synset == synset]

    def _respelt_senses(self, sense: Sense) -> list[Sense]:
        """The same sense in WordNet's other spellings of its word."""
        name, names = word_name(sense.word), map(str.lower, self.snapshot.lemmas[sense.synset])
        others = [other for other in names if other != name and is_respelling(name, other)]
        return self._members(sense.synset, others) if others else []


def _lemma(key: str) -> str:
    return key.partition("%")[0].replace("_", " ")

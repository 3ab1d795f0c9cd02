"""A text that has been read once, and its words. Every job that works on text starts from these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kb_analytics.caching import cached_property
from kb_analytics.senses.heads import PENN, TAGS
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.sparse import Floats
from kb_loaders.english.forms import possible_tags
from kb_loaders.english.inflection import head_of
from kb_loaders.english.sentences import TextToken
from kb_loaders.english.spelling import normalise
from kb_loaders.english.tokens import SENTENCE_START

NAME = TAGS.index("name")
HAVE = frozenset({"have", "has", "had", "'ve"})
REACH = 400  # characters of `left` and `right`


class Span(NamedTuple):
    """The characters text[start:end], that a caller asks about, and what it knows of them."""

    text: str
    start: int
    end: int
    pos: str | None = None
    lemma: str | None = None
    alone: bool = False  # it is not to be read as a part of a phrase


class Encoding(NamedTuple):
    """What the encoders make of a sentence. Each array has a row for each of its forms."""

    forms: tuple[str, ...]
    states: Sequence[Floats]  # from each encoder
    tags: Floats  # the probability of each of TAGS
    penn: Floats  # and of each of PENN
    joins: Floats  # the log-odds that it goes on with the phrase before it

    def tags_at(self, at: Sequence[int]) -> Floats:
        return self.tags[at[0]] if len(at) == 1 else self.tags[at].mean(axis=0)

    def is_name(self, at: Sequence[int]) -> bool:
        """Names come in runs, so a word beside one needs less to be part of it."""
        return bool(self.tags_at(at)[NAME] > (0.2 if self.is_beside_name(at) else 0.5))

    def is_beside_name(self, at: Sequence[int]) -> bool:
        beside = [n for n in (at[0] - 1, at[-1] + 1) if 0 <= n < len(self.forms)]
        return any(self.tags[n, NAME] > 0.5 for n in beside)


@dataclass(frozen=True, eq=False)
class Token:
    """A word or phrase in its sentence. Of "called it off", text[start:end] is the verb alone."""

    text: str = field(repr=False)
    start: int
    end: int
    lemma: str
    pos: str
    senses: Sequence[Sense] = field(repr=False)  # of every word that the form may be
    probabilities: Floats = field(repr=False)  # of those, given that it has one of them
    missing: float  # the probability that it has none of them
    vector: Floats = field(repr=False)  # in the sense space
    as_phrase: float  # the probability that several forms are meant as one word
    at: list[int]  # its positions among the sentence's forms
    places: Sequence[TextToken] = field(repr=False)  # of all those in the text
    sentence: Encoding = field(repr=False)
    snapshot: Snapshot = field(repr=False)
    spellings: Sequence[str] = ()  # of its word in glossaries

    @property
    def word(self) -> str:
        """Its id."""
        return f"{self.lemma}.{self.pos}"

    @property
    def form(self) -> str:
        return self.text[self.start : self.end]

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Where it stands: in one place, unless an object parts a verb from its particle."""
        later = self.places[self.at[-1]]
        is_split = self.at[-1] - self.at[0] >= len(self.at)
        return [(self.start, self.end), *([(later.start, later.end)] if is_split else [])]

    # Its sense

    @cached_property
    def belief(self) -> Floats:
        """P(sense | context), over the senses of its own word."""
        own = self.probabilities[[sense.word == self.word for sense in self.senses]]
        return own / own.sum() if len(own) else own

    @cached_property
    def sense(self) -> Sense | None:
        """The likeliest, or None if its word has none."""
        word = self.word
        own = [sense for sense in self.senses if sense.word == word]
        return own[self.belief.argmax()] if own else None

    @property
    def probability(self) -> float:
        """That `sense` is the right one. Two lemmas of a form may share its synset."""
        meant = self.sense and (self.sense.synset, self.sense.new)
        pairs = zip(self.senses, self.probabilities.tolist(), strict=True)
        share = sum(p for sense, p in pairs if (sense.synset, sense.new) == meant)
        return self.as_phrase * (1 - self.missing) * share

    # Its context

    @property
    def left(self) -> str:
        return self.text[max(self.start - REACH, 0) : self.start]

    @property
    def right(self) -> str:
        return self.text[self.end : self.end + REACH]

    @cached_property
    def before(self) -> list[str]:
        """The forms before it in its sentence, in lower case."""
        return [form.lower() for form in self.sentence.forms[: self.at[0]]]

    @cached_property
    def after(self) -> list[str]:
        last = self.at[0] if len(self.spans) > 1 else self.at[-1]
        return [form.lower() for form in self.sentence.forms[last + 1 :]]

    @property
    def starts_sentence(self) -> bool:
        return bool(SENTENCE_START.search(self.left))

    # Its grammar

    @cached_property
    def tags(self) -> dict[str, float]:
        """The probability of each part of speech, of a name, and of any other word."""
        return dict(zip(TAGS, self.sentence.tags_at(self.at).tolist(), strict=True))

    @cached_property
    def tag(self) -> str:
        """The Penn tag of its inflection, or "" for none."""
        forms = self.sentence.forms
        words = [(at, normalise(forms[at])) for at in self.at if forms[at] not in ("-", "'s")]
        places, names = zip(*words or [(self.at[0], self.lemma)], strict=True)
        odds = dict(zip(PENN, self.sentence.penn[places[head_of(names, self.pos)]], strict=True))
        possible = possible_tags(" ".join(names), self.lemma.replace("'s", ""), self.pos)
        if "VBN" in possible and self._goes_on_with_a_perfect():
            return "VBN"
        tag = max(possible, key=odds.__getitem__)
        return tag if len(tag) > 2 else ""

    def _goes_on_with_a_perfect(self) -> bool:
        """As "started" does in "have picked a date and started", which the tagger misses."""
        before = self.before
        tags = [PENN[tag] for tag in self.sentence.penn[: len(before)].argmax(axis=1)]
        last = max((at for at, tag in enumerate(tags) if tag.startswith("VB")), default=0)
        is_perfect = not HAVE.isdisjoint(before[max(last - 2, 0) : last]) and tags[last] == "VBN"
        return is_perfect and before[-1] in ("and", "or") and self.form.lower() != self.lemma

    @cached_property
    def has_own_capitals(self) -> bool:
        """Whether its capitals are the word's, as in "TV", and so say nothing of its place."""
        if any(self.form.startswith(own) for own in self.spellings if not own.islower()):
            return True
        if (word := self.snapshot.words.find(self.word)) < 0:
            return False
        if self.snapshot.is_acronym[word] and self.form[:2].isupper():
            return True
        spelling = self.snapshot.capitalised[word]
        return bool(spelling) and self.form.startswith(spelling)

    @property
    def is_name(self) -> bool:
        """A word that WordNet always capitalises, such as "Friday", is none by itself."""
        if not self.sentence.is_name(self.at):
            return False
        return self.sentence.is_beside_name(self.at) or not self.has_own_capitals


@dataclass(frozen=True)
class Doc:
    """`tokens` are a text's content words and phrases, or the one that a `Span` asked about."""

    text: str
    tokens: list[Token] = field(default_factory=list)
    unknown: list[Token] = field(default_factory=list)  # content words that have no sense at all

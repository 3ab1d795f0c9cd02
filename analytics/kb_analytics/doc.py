"""A text that has been read once, and its words. Every job that works on text starts from these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kb_analytics.caching import cached_property
from kb_analytics.senses.heads import TAGS
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.sparse import Floats
from kb_loaders.english.function_words import AUXILIARIES
from kb_loaders.english.inflection import is_countable, is_plural, penn_tag
from kb_loaders.english.sentences import TextToken
from kb_loaders.english.spelling import normalise
from kb_loaders.english.tokens import SENTENCE_START

REACH = 400  # characters of `left` and `right`
CALLED = re.compile(r",|\s+and\s+(?:[A-Z]|me\b)")  # "Dick, come here", "Hope and I"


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
    joins: Floats  # the log-odds that it goes on with the phrase before it

    def tags_at(self, at: Sequence[int]) -> Floats:
        return self.tags[at[0]] if len(at) == 1 else self.tags[at].mean(axis=0)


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
    as_phrase: float  # the probability that several forms are meant as one word
    at: list[int]  # its positions among the sentence's forms
    places: Sequence[TextToken] = field(repr=False)  # of all those in the text
    sentence: Encoding = field(repr=False)
    snapshot: Snapshot = field(repr=False)
    has_given_pos: bool = False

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
        """That `sense` is the right synset. Two lemmas of a form may share it."""
        synset = self.sense and self.sense.synset
        pairs = zip(self.senses, self.probabilities.tolist(), strict=True)
        return self.as_phrase * sum(p for sense, p in pairs if sense.synset == synset)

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

    @property
    def precedes_verb(self) -> bool:
        """Whether a finite verb comes next, as it does after a subject."""
        forms, after = self.sentence.forms, self.at[-1] + 1
        following = forms[after].lower() if after < len(forms) else ""
        if following in AUXILIARIES or following.endswith("ed"):
            return True
        is_verb = following.isalpha() and self.sentence.tags[after, TAGS.index("v")] > 0.5
        return bool(is_verb) and not following.endswith("ing")

    # Its grammar

    @cached_property
    def tags(self) -> dict[str, float]:
        """The probability of each part of speech, of a name, and of any other word."""
        return dict(zip(TAGS, self.sentence.tags_at(self.at).tolist(), strict=True))

    @cached_property
    def tag(self) -> str:
        """The Penn tag of its inflection, or "" for none."""
        return penn_tag(normalise(self.form), self.lemma, self.pos, self.before)

    @cached_property
    def has_own_capitals(self) -> bool:
        """Whether its capitals are the word's, as in "TV", and so say nothing of its place."""
        if (word := self.snapshot.words.find(self.word)) < 0:
            return False
        if self.snapshot.is_acronym[word] and self.form[:2].isupper():
            return True
        spelling = self.snapshot.capitalised[word]
        return bool(spelling) and self.form.startswith(spelling)

    @cached_property
    def is_name(self) -> bool:
        """A capital says little at the start of a sentence. But a bare count noun is no subject."""
        is_capitalised = self.form.istitle() or (self.form.isupper() and self.starts_sentence)
        if not is_capitalised or self.has_given_pos or self.has_own_capitals:
            return False
        form, tags = self.form.lower(), self.tags
        if tags["name"] > 0.5:
            return True
        is_singular = not form.endswith(("s", "ing")) and not is_plural(form)
        is_bare = is_singular and is_countable(form, self.snapshot.frequencies.zipf)
        is_irregular = form != self.lemma and tags["n"] > 0.5
        is_irregular &= not form.endswith(("s", "en", "ple"))
        is_noun = tags["r"] + tags["other"] < 0.5 and " " not in self.lemma
        is_called = self.starts_sentence and tags["n"] + tags["name"] > 0.5
        is_called &= bool(CALLED.match(self.right))
        return (is_bare or is_irregular) and is_noun and (is_called or self.precedes_verb)


@dataclass(frozen=True)
class Doc:
    """`tokens` are a text's content words and phrases, or the one that a `Span` asked about."""

    text: str
    tokens: list[Token]

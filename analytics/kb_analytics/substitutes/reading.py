"""Reading a span as a word: its lemma, its part of speech, and how to fit another in its place."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from kb_analytics.substitutes.slots import Slot
from kb_analytics.substitutes.tagging import Tagger
from kb_analytics.wsd.disambiguator import Disambiguator, Mention
from kb_analytics.wsd.heads import TAGS
from kb_analytics.wsd.model import EncoderSenseModel
from kb_analytics.wsd.spans import Mark, Span
from kb_cypher import Graph
from kb_loaders.english.function_words import AUXILIARIES, FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.inflection import inflect, is_countable, is_plural, penn_tag
from kb_loaders.english.spelling import normalise
from kb_loaders.english.tokens import SENTENCE_START

CALLED = re.compile(r",|\s+and\s+(?:[A-Z]|me\b)")  # "Dick, come here", "Hope and I"


@dataclass(frozen=True)
class Capitals:
    """By word id: the spelling of those that always have capitals, and which may be acronyms."""

    names: Mapping[str, str]
    acronyms: frozenset[str]

    @classmethod
    def read(cls, graph: Graph) -> Self:
        found = graph.one("substitutes/capitals")
        return cls(dict(found["names"]), frozenset(found["acronyms"]))

    def explain(self, word: str, form: str) -> bool:
        """Whether a form's capitals are its own, as in "TV", and so say nothing of its place."""
        if word in self.acronyms and form[:2].isupper():
            return True
        return word in self.names and form.startswith(self.names[word])


@dataclass(frozen=True)
class Reader:
    tagger: Tagger
    disambiguator: Disambiguator
    capitals: Capitals
    accepted: Callable[[Iterable[str]], Collection[str]]  # which word ids reviewers brought in

    @property
    def hears(self) -> bool:
        """Whether there is an encoder, which tells the part of speech better."""
        return isinstance(self.disambiguator.model, EncoderSenseModel)

    def slots(self, marks: Sequence[Mark]) -> list[Slot]:
        """What a mark does not give is found from its form and its neighbours."""
        guesses, forms = self.tagger.readings.lemmatiser.guesses, {normalise(m.form) for m in marks}
        words = (
            f"{g}.{pos}" for form in forms for pos in PARTS_OF_SPEECH for g in guesses(form, pos)
        )
        accepted = self.accepted(words)
        return [self._read(mark, accepted) for mark in marks]

    def _read(self, mark: Mark, accepted: Collection[str]) -> Slot:
        if not (mark.lemma or mark.alone) and (phrase := self.disambiguator.phrase(mark)):
            word = max(phrase.words, key=lambda word: phrase.tags[pos_of(word)])
            return self.slot(Span(mark.text, *phrase.spans[0]), phrase, word)
        mention = self.disambiguator.locate(mark)
        word = f"{mark.lemma}.{mark.pos}" if mark.lemma else self._word(mark, mention, accepted)
        slot = self.slot(mark, mention, word)
        return replace(slot, is_name=False) if mark.pos else slot

    def slot(self, span: Span, mention: Mention, word: str) -> Slot:
        """A span whose word id is known."""
        form, lemma, pos = normalise(span.form), word_name(word), pos_of(word)
        tag, casing = penn_tag(form, lemma, pos, span.before), span.form
        if has_own_capitals := self.capitals.explain(word, span.form):
            casing = form.title() if SENTENCE_START.search(span.left) else form
        is_name = not has_own_capitals and _is_name(span, mention, lemma)
        place = span.text, span.start, span.end
        return Slot(*place, lemma, pos, tag, casing, is_name, mention, self.capitals.names)

    def lemma(self, text: str, pos: str) -> str:
        """The lemma of a candidate, which may have been given inflected."""
        return self.tagger.readings.lemmatiser.lemma(normalise(text), pos)

    def _word(self, span: Mark, mention: Mention, accepted: Collection[str]) -> str:
        """WordNet's and the reviewers' words come first, then paraphrases, then the bare form."""
        lexicon, pos, form = self.tagger.lexicon, span.pos, normalise(span.form)
        if self.hears and not pos and form in FUNCTION_WORDS and mention.tags["other"] > 0.5:
            return f"{form}.x"  # as "like" is in "it tastes like chicken"
        parts = pos if pos and pos in PARTS_OF_SPEECH else PARTS_OF_SPEECH

        def among(words: Collection[str]) -> dict[str, float]:
            lemmas = self.tagger.readings.lemmatiser.among(words).lemmas
            return {f"{lemma}.{part}": 1.0 for part in parts for lemma in lemmas(form, part)}

        found = among(accepted) | self.tagger.readings.of(form, parts) or among(lexicon.words)
        # WordNet lists "bigger" beside "big", but its substitutes must be comparatives too.
        degrees = (
            inflect(word_name(w), tag) for w in found if pos_of(w) == "a" for tag in ("JJR", "JJS")
        )
        if sum(pos_of(word) == "a" for word in found) > 1 and form in degrees:
            found.pop(f"{form}.a", None)
        if (pos == "x" or not found) and f"{form}.x" in lexicon.words:
            return f"{form}.x"
        found = found or {f"{form}.{part}": 1.0 for part in parts}
        if not self.hears:
            return self.tagger.choose(span, found)
        best = max(found, key=lambda word: (mention.tags[pos_of(word)], found[word]))
        rivals = [word for word in found if pos_of(word) == pos_of(best)]  # to see, or to saw
        if not (senses := self.disambiguator.inventory.senses(rivals) if len(rivals) > 1 else []):
            return best
        belief = self.disambiguator.model.weigh(mention.sentence, mention.at, senses)
        return senses[belief.argmax()].word


def _is_name(span: Span, mention: Mention, lemma: str) -> bool:
    """A capital says little at the start of a sentence. But a bare count noun is no subject."""
    is_first = bool(SENTENCE_START.search(span.left))
    if not (span.form.istitle() or (span.form.isupper() and is_first)):
        return False
    if mention.tags["name"] > 0.5:
        return True
    form, tags = span.form.lower(), mention.tags
    is_bare = not form.endswith(("s", "ing")) and not is_plural(form) and is_countable(form)
    is_irregular = form != lemma and tags["n"] > 0.5 and not form.endswith(("s", "en", "ple"))
    is_noun = tags["r"] + tags["other"] < 0.5 and " " not in lemma
    is_called = is_first and tags["n"] + tags["name"] > 0.5 and CALLED.match(span.right)
    return (is_bare or is_irregular) and is_noun and bool(is_called or precedes_verb(mention))


def precedes_verb(mention: Mention) -> bool:
    """Whether a finite verb comes next, as it does after a subject."""
    tokens, after = mention.sentence.tokens, mention.at[-1] + 1
    following = tokens[after].lower() if after < len(tokens) else ""
    if following in AUXILIARIES or following.endswith("ed"):
        return True
    is_verb = following.isalpha() and mention.sentence.tags[after, TAGS.index("v")] > 0.5
    return is_verb and not following.endswith("ing")

"""From raw text to its words and phrases, each with its sense."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kb_analytics.sparse import batches
from kb_analytics.threads import on_all_cores
from kb_analytics.wsd.heads import TAGS
from kb_analytics.wsd.inventory import SenseInventory, SynsetText, WordSense
from kb_analytics.wsd.model import EncodedSentence, SenseModel
from kb_analytics.wsd.spans import Mark, Span
from kb_cypher import Progress, silent
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.phrases import PhraseFinder, PhraseMatch
from kb_loaders.english.sentences import TextToken, sentence_around, sentences
from kb_loaders.english.spelling import normalise, unaccented

NAME, OTHER = TAGS.index("name"), TAGS.index("other")
AT_ONCE = 100_000  # characters whose states are held together
IMPLAUSIBLE = 0.02  # a part of speech this much less likely than the best is not weighed


class Mention(NamedTuple):
    """Some tokens of a sentence that are one word, and the ids of those that it may be."""

    tokens: Sequence[TextToken]
    sentence: EncodedSentence
    at: list[int]
    words: list[str]
    as_one: float = 1.0  # the probability that several tokens are meant as one word

    @property
    def tags(self) -> dict[str, float]:
        """The probability of each part of speech, of a name, and of any other word."""
        return dict(zip(TAGS, self.sentence.tags[self.at].mean(axis=0).tolist(), strict=True))

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Where it stands: in one place, unless an object parts a verb from its particle."""
        starts = (self.tokens[n].start for n in self.at if n - 1 not in self.at)
        ends = (self.tokens[n].end for n in self.at if n + 1 not in self.at)
        return list(zip(starts, ends, strict=True))


class SenseChoice(NamedTuple):
    spans: list[tuple[int, int]]
    sense: WordSense
    synset: SynsetText
    probability: float
    mention: Mention


class Disambiguator:
    def __init__(
        self,
        model: SenseModel,
        inventory: SenseInventory,
        lemmatiser: Lemmatiser,
        phrases: PhraseFinder,
    ) -> None:
        self.model, self.inventory = model, inventory
        self.lemmatiser, self.phrases = lemmatiser, phrases
        self._words = lru_cache(100_000)(self._words_of)

    def tag(
        self, requests: Sequence[str | Mark], progress: Progress = silent
    ) -> list[list[SenseChoice]]:
        """For each text its content words, and for each mark its word, if WordNet has it."""
        sizes = [len(r) if isinstance(r, str) else min(len(r.text), 500) for r in requests]
        groups = batches(np.array(sizes, int), AT_ONCE)
        return [found for group in groups for found in self._tag(requests[group], progress)]

    def _tag(self, requests: Sequence[str | Mark], progress: Progress) -> list[list[SenseChoice]]:
        parts = [
            (number, request, tokens)
            for number, request in enumerate(requests)
            for tokens in (
                sentences(request) if isinstance(request, str) else [sentence_of(request)]
            )
        ]
        distinct = list({_forms(tokens) for *_, tokens in parts})
        encoded = dict(zip(distinct, on_all_cores(self.model.read, distinct), strict=True))
        matches = {forms: list(self.phrases.unbroken(forms)) for forms in distinct}
        self.inventory.senses(word for some in matches.values() for m in some for word in m.words)

        found: list[tuple[int, Mention]] = []
        for number, request, tokens in parts:
            sentence = encoded[forms := _forms(tokens)]
            phrases = list(self._meant(tokens, sentence, matches[forms]))
            if isinstance(request, str):
                mentions = self._content_words(tokens, sentence, phrases)
            else:
                mentions = [self._marked(request, tokens, sentence, phrases)]
            found += [(number, _plausible(mention)) for mention in mentions if mention.words]

        self.prepare((word for _, mention in found for word in mention.words), progress)
        choices: list[list[SenseChoice]] = [[] for _ in requests]
        for number, mention in found:
            choice = self._choose(mention)
            is_name = choice.synset.is_instance and mention.tokens[mention.at[0]].form[0].isupper()
            if not (is_name and isinstance(requests[number], str)):
                choices[number].append(choice)
        return choices

    def prepare(self, words: Iterable[str], progress: Progress) -> None:
        """Get ready to weigh the senses of these word ids, which is quicker for many at once."""
        senses = self.inventory.senses(set(words))
        self.inventory.synsets(sense.synset for sense in senses)
        sizes = Counter(sense.word for sense in senses)
        self.model.prepare((sense.synset for sense in senses if sizes[sense.word] > 1), progress)

    def locate(self, span: Span) -> Mention:
        """A span among the tokens of its sentence."""
        tokens = sentence_of(span)
        return Mention(tokens, self.model.read(_forms(tokens)), _within(span, tokens), [])

    def phrase(self, mark: Mark) -> Mention | None:
        """The phrase that a marked word is meant as a part of, if any."""
        tokens, sentence, at, *_ = self.locate(mark)
        phrases = self._meant(tokens, sentence, list(self.phrases.unbroken(sentence.tokens)))
        return _around(at, phrases, mark)

    def _choose(self, mention: Mention) -> SenseChoice:
        senses = self.inventory.senses(mention.words)
        probabilities = self.model.weigh(mention.sentence, mention.at, senses)
        best = senses[probabilities.argmax()]
        # Two lemmas of a form may share the synset.
        probability = probabilities[[sense.synset == best.synset for sense in senses]].sum()
        (synset,) = self.inventory.synsets([best.synset])
        return SenseChoice(
            mention.spans, best, synset, float(probability) * mention.as_one, mention
        )

    def _meant(
        self, text: Sequence[TextToken], sentence: EncodedSentence, matches: Sequence[PhraseMatch]
    ) -> Iterator[Mention]:
        """The phrases that are meant as such. Of two that overlap, the longer is, or the first."""
        tokens, tags = sentence.tokens, sentence.tags
        spelt = (Mention(text, sentence, *m, self._as_one(sentence, m)) for m in matches)
        meant = [phrase for phrase in spelt if phrase.as_one > 0.5]
        verb = TAGS.index("v")
        for match in self.phrases.split_verbs(tokens):
            first, last = match.at
            # A bare noun after the particle would make it a preposition: "put them in boxes".
            is_preposition = tokens[last].lower() in ("in", "on", "about", "over") and (
                tags[last + 1 : last + 2, OTHER].sum() < 0.5 and last + 1 < len(tokens)
            )
            if (
                tags[first, verb] >= tags[first].max()
                and (tags[first + 1 : last, verb] < 0.5).all()
                and not is_preposition
            ):
                meant.append(Mention(text, sentence, *match))
        taken: set[int] = set()
        for phrase in sorted(meant, key=lambda phrase: (-len(phrase.at), phrase.at)):
            if taken.isdisjoint(phrase.at):
                taken.update(phrase.at)
                yield phrase

    def _as_one(self, sentence: EncodedSentence, match: PhraseMatch) -> float:
        if all(sentence.tokens[at] == "-" for at in match.at[1::2]):
            return 1.0
        return self.model.is_phrase(sentence, match.at, self.inventory.senses(match.words))

    def _content_words(
        self, tokens: Sequence[TextToken], sentence: EncodedSentence, phrases: Sequence[Mention]
    ) -> list[Mention]:
        taken = {at for phrase in phrases for at in phrase.at}
        alone = (
            Mention(tokens, sentence, [at], self._words(token.form))
            for at, token in enumerate(tokens)
            if at not in taken and not _is_negated_auxiliary(sentence.tokens, at)
        )
        return sorted(filter(_is_content, [*phrases, *alone]), key=lambda mention: mention.at)

    def _marked(
        self,
        mark: Mark,
        tokens: Sequence[TextToken],
        sentence: EncodedSentence,
        phrases: Sequence[Mention],
    ) -> Mention:
        """The marked word, or the phrase that it is part of."""
        at = _within(mark, tokens)
        if mark.lemma:
            word = f"{mark.lemma}.{mark.pos}"
            return Mention(tokens, sentence, at, [word] if word in self.lemmatiser.words else [])
        if phrase := _around(at, phrases, mark):
            return phrase
        words = _fitting(self._words(mark.form), mark) or _fitting(
            self.phrases.words(sentence.tokens[n] for n in at), mark
        )
        if not words and len(at) == 2 and sentence.tokens[at[1]].lower() == "'s":
            at, words = at[:1], _fitting(self._words(sentence.tokens[at[0]]), mark)
        return Mention(tokens, sentence, at, words)

    def _words_of(self, form: str) -> list[str]:
        for name in (normalise(form), unaccented(normalise(form))):
            lemmas = ((pos, self.lemmatiser.lemmas(name, pos)) for pos in PARTS_OF_SPEECH)
            if words := [f"{lemma}.{pos}" for pos, some in lemmas for lemma in some]:
                return words
        return []


def sentence_of(span: Span) -> list[TextToken]:
    return sentence_around(span.text, span.start, span.end)


def _fitting(words: Sequence[str], mark: Mark) -> list[str]:
    return [word for word in words if mark.pos in (None, pos_of(word))]


def _around(at: Sequence[int], phrases: Iterable[Mention], mark: Mark) -> Mention | None:
    for phrase in phrases:
        if set(at) < set(phrase.at) and (words := _fitting(phrase.words, mark)):
            return phrase._replace(words=words)
    return None


def _within(span: Span, tokens: Sequence[TextToken]) -> list[int]:
    return [at for at, t in enumerate(tokens) if t.start < span.end and t.end > span.start]


def _forms(tokens: Sequence[TextToken]) -> tuple[str, ...]:
    return tuple(token.form for token in tokens)


def _is_negated_auxiliary(tokens: Sequence[str], at: int) -> bool:
    """What "can't" and "ain't" leave before "n't" is no word."""
    return at + 1 < len(tokens) and tokens[at + 1].lower() == "n't"


def _is_content(mention: Mention) -> bool:
    """Whether it is neither a name nor a function word. "The can" and "I like it" are content."""
    forms = [mention.sentence.tokens[at] for at in mention.at]
    tags = mention.sentence.tags[mention.at].mean(axis=0)
    if tags[NAME] > 0.5 and forms[0][0].isupper():
        return False
    if len(forms) > 1:
        return not all(form.lower() in FUNCTION_WORDS for form in forms)
    if forms[0].lower() in FUNCTION_WORDS:
        parts = {pos_of(word) for word in mention.words} & {"n", "v"}
        return "be.v" not in mention.words and any(tags[TAGS.index(pos)] > 0.5 for pos in parts)
    return len(forms[0]) > 1 and any(map(str.isalpha, forms[0]))


def _plausible(mention: Mention) -> Mention:
    tags = mention.sentence.tags[mention.at].mean(axis=0)
    shares = [tags[TAGS.index(pos_of(word))] for word in mention.words]
    least = IMPLAUSIBLE * max(shares)
    return mention._replace(
        words=[w for w, share in zip(mention.words, shares, strict=True) if share >= least]
    )

"""From raw text to a `Doc`: each sentence is tokenised, encoded and disambiguated once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from more_itertools import constrained_batches

from kb_analytics.doc import Doc, Encoding, Span, Token
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.model import Ambiguity, SenseModel
from kb_analytics.snapshot import Overlay
from kb_analytics.sparse import Floats
from kb_analytics.threads import on_all_cores
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.phrases import PhraseMatch
from kb_loaders.english.sentences import TextToken, sentence_around, sentences
from kb_loaders.english.spelling import normalise, unaccented

VERB, NAME, OTHER = map(TAGS.index, ("v", "name", "other"))
AT_ONCE = 20_000  # forms that are encoded ahead
IMPLAUSIBLE = 0.02  # a part of speech this much less likely than the best is not weighed

Request = str | Span  # for all the content words of a text, or for one word


class Reading(NamedTuple):
    """Some forms of a sentence that are one word, and the ids of those that it may be."""

    at: list[int]
    words: list[str]
    as_phrase: float = 1.0

    @property
    def is_split(self) -> bool:
        """Whether an object parts a verb from its particle."""
        return self.at[-1] - self.at[0] >= len(self.at)


class Reader:
    """Words that reviewers accepted are read as WordNet's are."""

    def __init__(self, model: SenseModel, overlay: Overlay) -> None:
        self.model, self.overlay, self.snapshot = model, overlay, model.snapshot
        self.words_of = lru_cache(100_000)(self._words_of)

    def read(self, requests: Sequence[Request]) -> list[Doc]:
        docs = [Doc(r if isinstance(r, str) else r.text, []) for r in requests]
        parts = [
            (doc, request, places)
            for doc, request in zip(docs, requests, strict=True)
            for places in (
                sentences(request) if isinstance(request, str) else [sentence_around(*request[:3])]
            )
        ]
        encodings = self.encode(places for *_, places in parts)
        for (doc, request, places), sentence in zip(parts, encodings, strict=True):
            phrases = self.phrases(sentence, self.snapshot.phrases.unbroken(sentence.forms))
            if isinstance(request, str):
                doc.tokens.extend(self.content_words(request, places, sentence, phrases))
            else:
                doc.tokens.append(self._asked(request, places, sentence, phrases))
        return docs

    def encode(self, sentences: Iterable[Sequence[TextToken]]) -> Iterator[Encoding]:
        """Each sentence's encoding. The other cores work on those that follow."""
        every = (tuple(place.form for place in places) for places in sentences)
        for batch in constrained_batches(every, AT_ONCE):
            _ = self.model.encoder  # loaded here, and not by each thread
            encodings, done = on_all_cores(self.model.encode, list(dict.fromkeys(batch))), {}
            for forms in batch:
                if forms not in done:
                    done[forms] = next(encodings)
                yield done[forms]
            encodings.close()

    def phrases(self, sentence: Encoding, matches: Iterable[PhraseMatch]) -> list[Reading]:
        """Those that are meant as such. Of two that overlap, the longer is, or the first."""
        spelt = (Reading(*match, self._as_phrase(sentence, match)) for match in matches)
        meant = [phrase for phrase in spelt if phrase.as_phrase > 0.5]
        split = self.snapshot.phrases.split_verbs(sentence.forms)
        meant += [Reading(*match) for match in split if _is_split_verb(sentence, *match.at)]
        taken, kept = set[int](), []
        for phrase in sorted(meant, key=lambda phrase: (-len(phrase.at), phrase.at)):
            if taken.isdisjoint(phrase.at):
                taken.update(phrase.at)
                kept.append(phrase)
        return kept

    def content_words(
        self, text: str, places: Sequence[TextToken], sentence: Encoding, phrases: Sequence[Reading]
    ) -> list[Token]:
        """A sentence's phrases and other words, less names, function words and unknown ones."""
        taken, forms = {at for phrase in phrases for at in phrase.at}, (*sentence.forms, "")
        alone = (
            Reading([at], self.words_of(form))
            for at, form in enumerate(sentence.forms)
            if at not in taken and forms[at + 1].lower() != "n't"  # "ca" and "ai" are no words
        )
        readings = sorted(r for r in (*phrases, *alone) if r.words and _is_content(sentence, r))
        return [
            token
            for token in self.tokens(text, places, sentence, readings)
            if token.sense
            if not (token.form[0].isupper() and self.snapshot.is_instance[token.sense.synset])
        ]

    def tokens(
        self,
        text: str,
        places: Sequence[TextToken],
        sentence: Encoding,
        readings: Sequence[Reading],
    ) -> list[Token]:
        """Weigh the senses of some readings, and choose each one's word."""
        words = [_plausible(sentence, reading) for reading in readings]
        ambiguities = [
            Ambiguity(reading.at, list(map(self.overlay.senses_of, ids)))
            for reading, ids in zip(readings, words, strict=True)
        ]
        weighed, tokens = self.model.weigh(sentence, ambiguities), []
        for reading, ids, one, probabilities in zip(
            readings, words, ambiguities, weighed, strict=True
        ):
            senses = list(chain(*one.words))
            word = _likeliest([sense.word for sense in senses], probabilities) if senses else ids[0]
            at = reading.at
            tokens.append(
                Token(
                    text=text,
                    start=places[at[0]].start,
                    end=places[at[0] if reading.is_split else at[-1]].end,
                    lemma=word_name(word),
                    pos=pos_of(word),
                    senses=senses,
                    probabilities=probabilities,
                    as_phrase=reading.as_phrase,
                    at=at,
                    places=places,
                    sentence=sentence,
                    snapshot=self.snapshot,
                )
            )
        return tokens

    def _asked(
        self,
        span: Span,
        places: Sequence[TextToken],
        sentence: Encoding,
        phrases: Sequence[Reading],
    ) -> Token:
        """The word that a span marks, or the phrase that it is part of. It may have no senses."""
        at = [
            n for n, place in enumerate(places) if place.start < span.end and place.end > span.start
        ]
        reading = self._around(span, at, phrases) or self._marked(span, at, sentence)
        (token,) = self.tokens(span.text, places, sentence, [reading])
        start, end = (span.start, span.end) if reading.at == at else (token.start, token.end)
        return replace(token, start=start, end=end, has_given_pos=bool(span.pos))

    def _around(self, span: Span, at: list[int], phrases: Iterable[Reading]) -> Reading | None:
        for phrase in () if span.lemma or span.alone else phrases:
            if set(at) < set(phrase.at) and (words := _fitting(phrase.words, span)):
                return phrase._replace(words=words)
        return None

    def _marked(self, span: Span, at: list[int], sentence: Encoding) -> Reading:
        """Words with senses come first, then paraphrases, and then the bare form."""
        if span.lemma:
            return Reading(at, [f"{span.lemma}.{span.pos}"])
        form, forms = span.text[span.start : span.end], [sentence.forms[n] for n in at]
        words = _fitting(self.words_of(form), span)
        if words := words or _fitting(self.snapshot.phrases.words(forms), span):
            return Reading(at, words)
        is_possessive = len(forms) == 2 and forms[1].lower() == "'s"
        if is_possessive and (words := _fitting(self.words_of(forms[0]), span)):
            return Reading(at[:1], words)
        name, parts = normalise(form), span.pos or PARTS_OF_SPEECH
        words = self._lemmas(name, parts) or self._lemmas(name, "x")
        return Reading(at, words or [f"{name}.{pos}" for pos in parts])

    def _words_of(self, form: str) -> list[str]:
        """The ids of the words with senses that a form may be."""
        for name in dict.fromkeys((normalise(form), unaccented(normalise(form)))):
            if words := list(filter(self.overlay.senses_of, self._lemmas(name, PARTS_OF_SPEECH))):
                return words
        return []

    def _lemmas(self, name: str, parts: str) -> list[str]:
        lemmas = self.overlay.lemmatiser.lemmas
        return [f"{lemma}.{pos}" for pos in parts for lemma in lemmas(name, pos)]

    def _as_phrase(self, sentence: Encoding, match: PhraseMatch) -> float:
        if all(sentence.forms[at] == "-" for at in match.at[1::2]):
            return 1.0
        senses = [sense for word in match.words for sense in self.snapshot.senses_of(word)]
        return self.model.is_phrase(sentence, match.at, senses)


def _fitting(words: Sequence[str], span: Span) -> list[str]:
    return [word for word in words if span.pos in (None, pos_of(word))]


def _is_split_verb(sentence: Encoding, verb: int, particle: int) -> bool:
    tags, is_last = sentence.tags, particle + 1 == len(sentence.forms)
    # A bare noun after the particle would make it a preposition: "put them in boxes".
    may_govern = sentence.forms[particle].lower() in ("in", "on", "about", "over")
    if may_govern and not is_last and tags[particle + 1, OTHER] < 0.5:
        return False
    return tags[verb].argmax() == VERB and bool((tags[verb + 1 : particle, VERB] < 0.5).all())


def _is_content(sentence: Encoding, reading: Reading) -> bool:
    """Whether it is neither a name nor a function word. "The can" and "I like it" are content."""
    forms, tags = [sentence.forms[at] for at in reading.at], sentence.tags_at(reading.at)
    if forms[0][0].isupper() and tags[NAME] > 0.5:
        return False
    if len(forms) > 1:
        return not all(form.lower() in FUNCTION_WORDS for form in forms)
    if forms[0].lower() in FUNCTION_WORDS:
        parts = {pos_of(word) for word in reading.words} & {"n", "v"}
        return "be.v" not in reading.words and any(tags[TAGS.index(pos)] > 0.5 for pos in parts)
    return len(forms[0]) > 1 and any(map(str.isalpha, forms[0]))


def _plausible(sentence: Encoding, reading: Reading) -> list[str]:
    """The words whose parts of speech are worth weighing, the likeliest part first."""
    if len(reading.words) == 1:
        return reading.words
    tags = dict(zip(TAGS, sentence.tags_at(reading.at).tolist(), strict=True))
    shares = {word: tags.get(pos_of(word), 1.0) for word in reading.words}
    least = IMPLAUSIBLE * max(shares.values())
    return sorted((w for w in shares if shares[w] >= least), key=shares.__getitem__, reverse=True)


def _likeliest(words: Sequence[str], probabilities: Floats) -> str:
    """The word of the likeliest sense in the first part of speech."""
    if words[0] == words[-1]:
        return words[0]
    in_first_part = [pos_of(word) == pos_of(words[0]) for word in words]
    return words[int(np.argmax(probabilities * in_first_part))]

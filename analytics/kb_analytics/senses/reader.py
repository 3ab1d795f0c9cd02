"""From raw text to a `Doc`: each sentence is tokenised, encoded and disambiguated once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, compress

import numpy as np
from more_itertools import constrained_batches

from kb_analytics.doc import Doc, Encoding, Span, Token
from kb_analytics.senses.heads import PENN, TAGS
from kb_analytics.senses.model import Ambiguity, SenseModel
from kb_analytics.senses.phrases import PhraseReader, Reading
from kb_analytics.senses.typed import Respeller
from kb_analytics.snapshot import Overlay
from kb_analytics.sparse import Floats
from kb_analytics.threads import on_all_cores
from kb_loaders.english.function_words import FUNCTION_WORDS, UNMARKED_CONTRACTIONS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.morphology import guesses
from kb_loaders.english.sentences import TextToken, sentence_around, sentences
from kb_loaders.english.spelling import normalise, unaccented

OTHER = TAGS.index("other")
AT_ONCE = 20_000  # forms that are encoded ahead
IMPLAUSIBLE = 0.005  # a part of speech this much less likely than the best is not weighed
PLAIN_WORD = re.compile(r"[^\W\d_]{2,}")

Request = str | Span  # for all the content words of a text, or for one word


class Reader:
    """Words that reviewers accepted, and new senses, are read as WordNet's are.

    If the overlay keeps to WordNet, the chance that a new sense is meant counts as `missing`.
    """

    def __init__(self, model: SenseModel, overlay: Overlay) -> None:
        self.model = model.knowing(overlay.whole.new_senses)
        self.overlay, self.snapshot = overlay, model.snapshot
        self.respeller = Respeller(self.snapshot)
        self.phrases = PhraseReader(self.model, overlay, self.respeller)
        self.words_of = lru_cache(100_000)(self._words_of)

    def read(self, requests: Sequence[Request]) -> list[Doc]:
        docs = [Doc(r if isinstance(r, str) else r.text) for r in requests]
        parts = [
            (doc, request, self.respeller.mended(doc.text, places))
            for doc, request in zip(docs, requests, strict=True)
            for places in (
                sentences(request) if isinstance(request, str) else [sentence_around(*request[:3])]
            )
        ]
        encodings = self.encode(places for *_, places in parts)
        for (doc, request, places), sentence in zip(parts, encodings, strict=True):
            phrases = self.phrases.meant(sentence, self.phrases.unbroken(sentence.forms))
            if isinstance(request, str):
                for token in self.content_words(request, places, sentence, phrases):
                    (doc.tokens if token.sense else doc.unknown).append(token)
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

    def content_words(
        self, text: str, places: Sequence[TextToken], sentence: Encoding, phrases: Sequence[Reading]
    ) -> list[Token]:
        """A sentence's phrases and other words, less names and function words."""
        taken, forms = {at for phrase in phrases for at in phrase.at}, (*sentence.forms, "")
        alone = (
            Reading([at], self.words_of(form) or self._guessed(sentence, at))
            for at, form in enumerate(sentence.forms)
            if at not in taken and forms[at + 1].lower() != "n't"  # "ca" and "ai" are no words
        )
        readings = sorted(r for r in (*phrases, *alone) if r.words and _is_content(sentence, r))
        tokens = self.tokens(text, places, sentence, readings)
        return [token for token in tokens if not (token.is_name or self._is_instance(token))]

    def _guessed(self, sentence: Encoding, at: int) -> list[str]:
        """The id that a content word would have, if the knowledge base lacks it."""
        form = sentence.forms[at].lower()
        if form in FUNCTION_WORDS or not PLAIN_WORD.fullmatch(form):
            return []
        if (pos := TAGS[sentence.tags[at].argmax()]) not in tuple(PARTS_OF_SPEECH):
            return []
        is_inflected = len(PENN[sentence.penn[at].argmax()]) > 2
        stems = guesses(form, pos)[1:] if is_inflected else []
        return [f"{max(stems, key=self.snapshot.frequencies.zipf, default=form)}.{pos}"]

    def _is_instance(self, token: Token) -> bool:
        """Whether it names one person or place, though the tagger saw no name."""
        if not token.sense or token.sense.new >= 0 or not token.form[0].isupper():
            return False
        return bool(self.snapshot.is_instance[token.sense.synset])

    def tokens(
        self,
        text: str,
        places: Sequence[TextToken],
        sentence: Encoding,
        readings: Sequence[Reading],
    ) -> list[Token]:
        """Weigh the senses of some readings, and choose each one's word."""
        new = self.overlay.new_senses
        words = [_plausible(sentence, reading) for reading in readings]
        ambiguities = [
            Ambiguity(reading.at, list(map(self.overlay.whole.senses_of, ids)))
            for reading, ids in zip(readings, words, strict=True)
        ]
        weighed, tokens = self.model.weigh(sentence, ambiguities), []
        for reading, ids, one, (probabilities, missing, vector, _) in zip(
            readings, words, ambiguities, weighed, strict=True
        ):
            senses = list(chain(*one.words))
            if self.overlay is not self.overlay.whole and senses:
                kept = [sense.new < 0 for sense in senses]
                senses, probabilities = list(compress(senses, kept)), probabilities[kept]
                missing = 1 - (1 - missing) * float(probabilities.sum())
                probabilities = probabilities / probabilities.sum()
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
                    missing=missing,
                    vector=vector,
                    as_phrase=reading.as_phrase,
                    at=at,
                    places=places,
                    sentence=sentence,
                    snapshot=self.snapshot,
                    spellings=[new[s.new].form for s in senses if s.new >= 0 and s.word == word],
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
        if span.pos in TAGS:  # the caller knows better than the tagger
            sentence = sentence._replace(tags=sentence.tags.copy())
            sentence.tags[reading.at] = np.equal(TAGS, span.pos)
        (token,) = self.tokens(span.text, places, sentence, [reading])
        start, end = (span.start, span.end) if reading.at == at else (token.start, token.end)
        return replace(token, start=start, end=end)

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
        words = _fitting(self.words_of(forms[0] if len(at) == 1 else form), span)
        if words := words or _fitting(self.words_of(form), span):
            return Reading(at, words)
        if words := _fitting(self.phrases.words(forms), span):
            return Reading(at, words)
        is_possessive = len(forms) == 2 and forms[1].lower() == "'s"
        if is_possessive and (words := _fitting(self.words_of(forms[0]), span)):
            return Reading(at[:1], words)
        name, parts = normalise(form), span.pos or PARTS_OF_SPEECH
        words = self._lemmas(name, parts) or self._lemmas(name, "x")
        return Reading(at, words or [f"{name}.{pos}" for pos in parts])

    def _words_of(self, form: str) -> list[str]:
        """The ids of the words with senses that a form may be."""
        plain, senses_of = unaccented(normalise(form)), self.overlay.whole.senses_of
        words: list[str] = []
        for name in dict.fromkeys((normalise(form), plain, self.respeller.american(plain))):
            words += filter(senses_of, self._lemmas(name, PARTS_OF_SPEECH))
            if any(map(self.snapshot.senses_of, words)):
                break
        return words

    def _lemmas(self, name: str, parts: str) -> list[str]:
        lemmas = self.overlay.whole.lemmatiser.lemmas
        return [f"{lemma}.{pos}" for pos in parts for lemma in lemmas(name, pos)]


def _fitting(words: Sequence[str], span: Span) -> list[str]:
    return [word for word in words if span.pos in (None, pos_of(word))]


def _is_content(sentence: Encoding, reading: Reading) -> bool:
    """Whether it is no function word. "The can" and "I like it" are content."""
    forms, tags = [sentence.forms[at] for at in reading.at], sentence.tags_at(reading.at)
    if forms[0].lower() in UNMARKED_CONTRACTIONS and tags[OTHER] > 0.5:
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
    """The word of the likeliest sense in the likeliest part of speech."""
    if words[0] == words[-1]:
        return words[0]
    parts = np.array([pos_of(word) for word in words])
    totals = (parts == parts[:, None]) @ probabilities
    return words[np.lexsort((probabilities, totals.round(9)))[-1]]

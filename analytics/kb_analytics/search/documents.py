"""The senses that the terms of a user's documents have.

The sense model learnt from general text, and a catalogue is mostly of artifacts and food. So its
answers are weighed again by how common each field, or lexicographer file, proves to be in the
documents: the EM of Saerens, Latinne and Decaestecker (2002).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from kb_analytics.doc import Encoding, Token
from kb_analytics.search.priors import Priors, Shares
from kb_analytics.search.synonyms import UNLISTED, Synonyms
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.phrases import Reading
from kb_analytics.senses.reader import Reader
from kb_analytics.snapshot import Sense, Snapshot
from kb_analytics.snapshot.columns import numbered
from kb_analytics.sparse import Floats
from kb_cypher import Progress
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from kb_loaders.english.negation import denied
from kb_loaders.english.phrases import PhraseMatch
from kb_loaders.english.sentences import TextToken, sentences
from kb_loaders.english.spelling import normalise, unaccented

ENOUGH = 20  # uses of a term; a sentence is read only if it has a term with fewer
BATCH = 200  # sentences
SMOOTHING = 20  # uses, spread over the fields as in general text
ROUNDS = 10
NOUN = TAGS.index("n")


class Sentence(NamedTuple):
    text: str
    places: list[TextToken]
    matches: list[PhraseMatch]  # of the phrases that have senses
    terms: dict[tuple[int, ...], str]  # by the positions of their forms: each word and phrase


class TermUse(NamedTuple):
    term: str  # as the documents spell it, in lower case
    senses: Sequence[Sense]  # those that the graph has
    probabilities: Floats  # of those, given that it has one of them
    missing: float  # the probability that it has none of them
    is_modifier: bool = False  # a word before a noun


class Documents(NamedTuple):
    terms: dict[str, Shares]  # the share of each term's uses that have each sense
    weights: Floats  # by synset, how many times as common its field is as in general text


class DocumentReader:
    """Tags up to `ENOUGH` uses of each term, so its time grows with the documents' vocabulary."""

    def __init__(self, reader: Reader, synonyms: Synonyms, priors: Priors) -> None:
        self._reader, self._synonyms, self._priors = reader, synonyms, priors
        # The reader finds phrases that have senses. A list of synonyms may name others.
        others = (word for word in synonyms.words if word not in reader.snapshot.wordnet_words)
        self._other_phrases = reader.overlay.phrase_finder(others)
        self._seen: Counter[str] = Counter()
        self._read: Counter[str] = Counter()  # also where it is denied, or part of another word

    def read(self, lines: Iterable[str], progress: Progress) -> Documents:
        uses: list[TermUse] = []
        for number, batch in enumerate(chunked(self._wanted(lines), BATCH)):
            progress("Tagging sentences", number * BATCH, None)
            encodings = self._reader.encode(sentence.places for sentence in batch)
            for sentence, encoding in zip(batch, encodings, strict=True):
                self._read.update(sentence.terms.values())
                uses += self._uses(sentence, encoding)

        weights = field_weights(self._reader.snapshot, [use for use in uses if use.senses])
        terms: dict[str, dict[Sense, float]] = {term: defaultdict(float) for term in self._seen}
        for use in uses:
            for sense, share in self._shares(use, weights):
                terms[use.term][sense] += share / self._read[use.term]
        return Documents({term: dict(shares) for term, shares in terms.items()}, weights)

    def _wanted(self, lines: Iterable[str]) -> Iterator[Sentence]:
        """The sentences worth reading."""
        for line in map(_without_title_case, lines):
            for places in sentences(line):
                forms = [place.form for place in places]
                plain = list(map(unaccented, forms))
                matches = self._reader.phrases.unbroken(plain)
                phrases = (match.at for match in (*matches, *self._other_phrases.unbroken(plain)))
                spans = (*([at] for at in range(len(forms))), *phrases, *_hyphenated(forms))
                terms = {tuple(at): _term(forms, at) for at in spans}
                rare = {term for term in terms.values() if self._seen[term] < ENOUGH}
                if any(map(self._words, rare - FUNCTION_WORDS)):
                    yield Sentence(line, places, matches, terms)
                self._seen.update(set(terms.values()))

    def _uses(self, sentence: Sentence, encoding: Encoding) -> Iterator[TermUse]:
        """The uses that a search should find: not the `sugar` of `sugar-free` or `no sugar`."""
        forms = [form.lower() for form in encoding.forms]
        absent, tagged = denied(forms), dict(self._tagged(sentence, encoding))
        for at, term in sentence.terms.items():
            is_part = "-" in (*forms[at[0] - 1 : at[0]], *forms[at[-1] + 1 : at[-1] + 2])
            if is_part or not absent.isdisjoint(at):
                continue
            if at in tagged:
                precedes_noun = (encoding.tags[at[0] + 1 : at[0] + 2, NOUN] > 0.5).any()
                yield TermUse(term, *tagged[at], len(at) == 1 and bool(precedes_noun))
            elif not any(map(self._reader.overlay.senses_of, self._words(term))):
                yield TermUse(term, (), np.zeros(0), 1.0)

    def _tagged(
        self, sentence: Sentence, encoding: Encoding
    ) -> Iterator[tuple[tuple[int, ...], tuple[Sequence[Sense], Floats, float]]]:
        """Its content words, and each compound noun even where it may not be meant as one."""
        reader, where = self._reader, (sentence.text, sentence.places, encoding)
        phrases = [p for p in reader.phrases.meant(encoding, sentence.matches) if not p.is_split]
        phrases += [
            Reading(at, nouns)
            for at, words in sentence.matches
            if all(at != phrase.at for phrase in phrases)
            if FUNCTION_WORDS.isdisjoint(encoding.forms[n].lower() for n in at)
            if (nouns := [word for word in words if pos_of(word) == "n"])
        ]
        for token in reader.content_words(*where, phrases):
            yield tuple(token.at), (token.senses, token.probabilities, token.missing)
            if len(token.at) > 1 and (kinds := self._kinds(token)):
                yield (token.at[-1],), (kinds, np.full(len(kinds), 1 / len(kinds)), 0.0)

    def _kinds(self, compound: Token) -> list[Sense]:
        """What a compound's last word means, if it is a kind of that: `garden hose`, but not
        `hot dog`.
        """
        assert compound.sense
        above = self._synonyms.ancestors(compound.sense.synset, 2)
        words = self._reader.words_of(compound.sentence.forms[compound.at[-1]])
        senses = (sense for word in words for sense in self._reader.snapshot.senses_of(word))
        return [sense for sense in senses if sense.synset in above]

    def _words(self, term: str) -> list[str]:
        return self._priors.words(term) or self._priors.words(term.replace("-", " "))

    def _shares(self, use: TermUse, weights: Floats) -> Iterator[tuple[Sense, float]]:
        if use.senses:
            shares = use.probabilities * weights[[sense.synset for sense in use.senses]]
            shares *= (1 - use.missing) / shares.sum()
            if use.is_modifier:  # the model is seldom right to give `memory foam` a rarer sense
                usual = self._priors.of_form(use.term)
                shares = np.minimum(shares, [usual.get(sense, 0) for sense in use.senses])
            yield from zip(use.senses, shares.tolist(), strict=True)
        for word in self._words(use.term) if use.missing else ():
            senses = self._synonyms.senses_of(word)
            yield from ((sense, use.missing) for sense in senses if sense.rank == UNLISTED)


def field_weights(snapshot: Snapshot, uses: Sequence[TermUse]) -> Floats:
    """For each synset, how many times as common its field is in the uses as in general text.

    A field is a lexicographer file, or without those a part of speech.
    """
    names = zip(snapshot.lexnames, snapshot.synsets, strict=True)
    field_of = numbered(lexname or pos_of(synset) for lexname, synset in names)
    edges = snapshot.memberships
    prior = np.bincount(field_of[edges.synset], edges.count + 1, field_of.max() + 1).clip(1)
    prior /= prior.sum()

    owners = np.repeat(np.arange(len(uses)), [len(use.senses) for use in uses])
    fields = field_of[[sense.synset for use in uses for sense in use.senses]]
    weights = np.ones(len(prior))
    if uses:
        given = np.concatenate([use.probabilities for use in uses])
        for _ in range(ROUNDS):
            shares = given * weights[fields]
            shares /= np.bincount(owners, shares)[owners]
            counts = np.bincount(fields, shares, len(prior)) + SMOOTHING * prior
            weights = counts / counts.sum() / prior
    return weights[field_of]


def _without_title_case(line: str) -> str:
    """A line in title case in lower case, as the tagger would take its words for names."""
    initials = [word[0] for word in line.split() if len(word) > 3 and word[0].isalpha()]
    return line.lower() if 2 * sum(map(str.isupper, initials)) > len(initials) else line


def _hyphenated(forms: Sequence[str]) -> Iterator[range]:
    """Each pair of words that a hyphen joins."""
    return (range(at - 1, at + 2) for at in range(1, len(forms) - 1) if forms[at] == "-")


def _term(forms: Sequence[str], at: Sequence[int]) -> str:
    return normalise(" ".join(forms[n] for n in at)).replace(" - ", "-").replace(" 's", "'s")

"""The senses that the terms of a user's documents have.

The sense model learnt from general text, and a catalogue is mostly of artifacts and food. So its
answers are weighed again by how common each field, or lexicographer file, proves to be in the
documents: the EM of Saerens, Latinne and Decaestecker (2002).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from kb_analytics.doc import Encoding
from kb_analytics.senses.reader import Reader, Reading
from kb_cypher import Progress
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import pos_of
from kb_loaders.english.phrases import PhraseMatch
from kb_loaders.english.sentences import TextToken, sentences
from kb_loaders.english.spelling import normalise

ENOUGH = 20  # uses of a term; a sentence is read only if it has a term with fewer
BATCH = 200  # sentences
SMOOTHING = 20  # uses, spread over the fields as in general text
ROUNDS = 10
LEAST_SHARE = 0.3  # of a term's uses, for a search for that sense to be led to it


class Sentence(NamedTuple):
    text: str
    places: list[TextToken]
    matches: list[PhraseMatch]


class TermUse(NamedTuple):
    term: str  # as the documents spell it, in lower case
    synsets: list[str]
    probabilities: np.ndarray


class DocumentSenses(NamedTuple):
    terms: dict[str, set[str]]  # by synset, those that often have it
    weights: dict[str, float]  # by field, how many times as common it is as in general text


class DocumentTagger:
    """It reads only as much as it needs, so its time grows with the documents' vocabulary."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.seen: Counter[str] = Counter()  # each token and each phrase of WordNet's

    def uses(self, lines: Iterable[str], progress: Progress) -> Iterator[TermUse]:
        for number, batch in enumerate(chunked(self._wanted(lines), BATCH)):
            progress("Tagging sentences", number * BATCH, None)
            encodings = self._reader.encode(sentence.places for sentence in batch)
            for sentence, encoding in zip(batch, encodings, strict=True):
                yield from self._tag(sentence, encoding)

    def _wanted(self, lines: Iterable[str]) -> Iterator[Sentence]:
        """The sentences worth reading."""
        for line in map(_without_title_case, lines):
            for places in sentences(line):
                forms = [place.form for place in places]
                matches = list(self._reader.snapshot.phrases.unbroken(forms))
                terms = {_term(forms, match.at) for match in matches}
                words = set(map(normalise, forms))
                known = filter(self._reader.words_of, words - FUNCTION_WORDS)
                if any(self.seen[term] < ENOUGH for term in (*terms, *known)):
                    yield Sentence(line, places, matches)
                self.seen.update(terms | words)

    def _tag(self, sentence: Sentence, encoding: Encoding) -> Iterator[TermUse]:
        """Its content words, and each compound noun even where it may not be meant as one."""
        reader, forms, where = (
            self._reader,
            encoding.forms,
            (sentence.text, sentence.places, encoding),
        )
        phrases = [p for p in reader.phrases(encoding, sentence.matches) if not p.is_split]
        compounds = [
            Reading(at, nouns)
            for at, words in sentence.matches
            if all(at != phrase.at for phrase in phrases)
            if FUNCTION_WORDS.isdisjoint(forms[n].lower() for n in at)
            if (nouns := [word for word in words if pos_of(word) == "n"])
        ]
        for token in (*reader.content_words(*where, phrases), *reader.tokens(*where, compounds)):
            synsets = [reader.snapshot.synsets[sense.synset] for sense in token.senses]
            yield TermUse(_term(forms, token.at), synsets, token.probabilities)


def document_senses(
    uses: Sequence[TermUse], field_of: Mapping[str, str], general: Mapping[str, float]
) -> DocumentSenses:
    """`field_of` has each synset's field, and `general` each field's count in general text."""
    number = {field: at for at, field in enumerate(general)}
    prior = np.array([*general.values()]) / sum(general.values())
    owners = np.repeat(np.arange(len(uses)), [len(use.synsets) for use in uses])
    fields = np.array([number[field_of[synset]] for use in uses for synset in use.synsets])
    given = np.concatenate([use.probabilities for use in uses])
    weights = np.ones(len(prior))
    for _ in range(ROUNDS):
        shares = given * weights[fields]
        shares /= np.bincount(owners, shares)[owners]
        counts = np.bincount(fields, shares, len(prior)) + SMOOTHING * prior
        weights = counts / counts.sum() / prior

    totals, sizes = defaultdict[tuple[str, str], float](float), Counter(use.term for use in uses)
    pairs = ((use.term, synset) for use in uses for synset in use.synsets)
    for pair, share in zip(pairs, shares.tolist(), strict=True):
        totals[pair] += share
    terms = defaultdict(set)
    for (term, synset), total in totals.items():
        if total >= LEAST_SHARE * sizes[term]:
            terms[synset].add(term)
    return DocumentSenses(dict(terms), dict(zip(general, weights.tolist(), strict=True)))


def _without_title_case(line: str) -> str:
    """The words of a product's name or a heading would else be taken for names."""
    initials = [word[0] for word in line.split() if len(word) > 3 and word[0].isalpha()]
    return line.lower() if 2 * sum(map(str.isupper, initials)) > len(initials) else line


def _term(tokens: Sequence[str], at: Sequence[int]) -> str:
    return normalise(" ".join(tokens[n] for n in at)).replace(" - ", "-").replace(" 's", "'s")

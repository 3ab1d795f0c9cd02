"""The senses that the terms of a user's documents have.

The sense model learnt from general text, and a catalogue is mostly of artifacts and food. So its
answers are weighed again by how common each field, or lexicographer file, proves to be in the
documents: the EM of Saerens, Latinne and Decaestecker (2002).
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from kb_analytics.threads import on_all_cores
from kb_analytics.wsd.disambiguator import NAME, Disambiguator
from kb_analytics.wsd.model import EncodedSentence
from kb_cypher import Progress, silent
from kb_loaders.english.function_words import FUNCTION_WORDS
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of
from kb_loaders.english.phrases import PhraseMatch
from kb_loaders.english.sentences import sentences
from kb_loaders.english.spelling import normalise

ENOUGH = 20  # uses of a term; a sentence is read only if it has a term with fewer
BATCH = 200  # sentences
SMOOTHING = 20  # uses, spread over the fields as in general text
ROUNDS = 10
LEAST_SHARE = 0.3  # of a term's uses, for a search for that sense to be led to it

Tokens = tuple[str, ...]


class TermUse(NamedTuple):
    term: str  # as the documents spell it, in lower case
    synsets: list[str]
    probabilities: np.ndarray


class DocumentSenses(NamedTuple):
    terms: dict[str, set[str]]  # by synset, those that often have it
    weights: dict[str, float]  # by field, how many times as common it is as in general text


class DocumentTagger:
    """It reads only as much as it needs, so its time grows with the documents' vocabulary."""

    def __init__(self, disambiguator: Disambiguator) -> None:
        self._disambiguator = disambiguator
        self.seen: Counter[str] = Counter()  # each token and each phrase of WordNet's

    def uses(self, lines: Iterable[str], progress: Progress) -> Iterator[TermUse]:
        wanted, done = self._wanted(lines), 0
        while batch := list(islice(wanted, BATCH)):
            progress("Tagging sentences", done, None)
            yield from self._tag(batch)
            done += len(batch)

    def _wanted(self, lines: Iterable[str]) -> Iterator[tuple[Tokens, list[PhraseMatch]]]:
        """The sentences worth reading, each with the phrases and words that it may have."""
        for line in lines:
            for sentence in sentences(_without_title_case(line)):
                tokens = tuple(token.form for token in sentence)
                matches = [*self._disambiguator.phrases.unbroken(tokens), *self._words(tokens)]
                terms = {_term(tokens, match.at) for match in matches}
                if any(self.seen[term] < ENOUGH for term in terms):
                    yield tokens, matches
                self.seen.update(terms.union(map(normalise, tokens)))

    def _words(self, tokens: Tokens) -> Iterator[PhraseMatch]:
        lemmas = self._disambiguator.lemmatiser.lemmas
        for at, form in enumerate(map(normalise, tokens)):
            if len(form) > 1 and form not in FUNCTION_WORDS and any(map(str.isalpha, form)):
                words = [f"{name}.{pos}" for pos in PARTS_OF_SPEECH for name in lemmas(form, pos)]
                if words:
                    yield PhraseMatch([at], words)

    def _tag(self, batch: Sequence[tuple[Tokens, list[PhraseMatch]]]) -> Iterator[TermUse]:
        tagger = self._disambiguator
        tagger.prepare((word for _, some in batch for m in some for word in m.words), silent)
        read = on_all_cores(tagger.model.read, [tokens for tokens, _ in batch])
        for sentence, (tokens, matches) in zip(read, batch, strict=True):
            for at, words in self._meant(sentence, matches):
                senses = tagger.inventory.senses(words)
                probabilities = tagger.model.weigh(sentence, at, senses)
                yield TermUse(_term(tokens, at), [sense.synset for sense in senses], probabilities)

    def _meant(
        self, sentence: EncodedSentence, matches: Sequence[PhraseMatch]
    ) -> Iterator[PhraseMatch]:
        """Phrases, and the words outside them that are no names. A compound noun always counts."""
        tagger, taken = self._disambiguator, set[int]()
        for at, words in matches:  # the phrases come first
            forms = [sentence.tokens[n] for n in at]
            if len(at) == 1:
                is_name = at[0] > 0 and forms[0][0].isupper() and sentence.tags[at[0], NAME] > 0.5
                if at[0] not in taken and not is_name:
                    yield PhraseMatch(at, words)
            elif tagger.model.is_phrase(sentence, at, tagger.inventory.senses(words)) > 0.5:
                taken.update(at)
                yield PhraseMatch(at, words)
            elif FUNCTION_WORDS.isdisjoint(map(str.lower, forms)) and (
                nouns := [word for word in words if pos_of(word) == "n"]
            ):
                yield PhraseMatch(at, nouns)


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


def _term(tokens: Tokens, at: Sequence[int]) -> str:
    return normalise(" ".join(tokens[n] for n in at)).replace(" - ", "-").replace(" 's", "'s")

"""Finding a vocabulary's phrases among tokens: "hot dogs", "called off", "called it off"."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from kb_loaders.english.function_words import AUXILIARIES, DETERMINERS, PARTICLES, UNLISTED
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of, word_name
from kb_loaders.english.morphology import Lemmatiser
from kb_loaders.english.spelling import normalise

LONGEST_OBJECT = 4  # tokens between a verb and its particle
_PRONOUNS = frozenset("it me you him her us them this that these those".split())  # noqa: SIM905
_STARTS_A_NOUN_PHRASE = DETERMINERS | _PRONOUNS | {"of"}
_ENDS_AN_OBJECT = (
    (UNLISTED - _STARTS_A_NOUN_PHRASE) | AUXILIARIES | PARTICLES | {"of", "at", "by", "or", "but"}
)


class PhraseMatch(NamedTuple):
    at: list[int]  # the positions of its tokens
    words: list[str]  # the ids that they spell


def phrase_spellings(words: Iterable[str]) -> dict[str, list[str]]:
    """The ids of the phrases among some words, under an id that spells their tokens apart.

    A hyphen and a space are the same there, so "stock-market" is "stock market".
    """
    spellings: dict[str, list[str]] = {}
    for word in sorted(w for w in words if re.search("[ '/&+-]", w)):
        name = re.sub("[/&+]", r" \g<0> ", word_name(word))
        terms = name.replace("-", " ").replace("'s", " 's").split()
        spellings.setdefault(f"{' '.join(terms)}.{pos_of(word)}", []).append(word)
    return spellings


def phrase_beginnings(spellings: Iterable[str]) -> set[str]:
    """Each run of tokens that a phrase goes on from."""
    phrases = (word_name(spelling).split() for spelling in spellings)
    return {" ".join(terms[:size]) for terms in phrases for size in range(1, len(terms))}


class PhraseFinder:
    """`lemmatiser` knows the `phrase_spellings`, and `ids` gives the words under one."""

    def __init__(
        self, lemmatiser: Lemmatiser, ids: Callable[[str], list[str]], beginnings: Container[str]
    ) -> None:
        self._lemmatiser, self._ids, self._beginnings = lemmatiser, ids, beginnings

    def words(self, tokens: Iterable[str], parts: str = PARTS_OF_SPEECH) -> list[str]:
        """The ids that these tokens spell together."""
        form = normalise(" ".join(token for token in tokens if token != "-"))
        lemmas = (f"{lemma}.{pos}" for pos in parts for lemma in self._lemmatiser.lemmas(form, pos))
        return [word for lemma in lemmas for word in self._ids(lemma)]

    def unbroken(self, tokens: Sequence[str]) -> Iterator[PhraseMatch]:
        forms = list(map(normalise, tokens))
        for start in range(len(tokens) - 1):
            begun = self._lemmatiser.guesses(forms[start], "v")
            for end in range(start + 1, len(tokens)):
                if not (begun := [some for some in begun if some in self._beginnings]):
                    break
                if tokens[end] != "-":
                    if words := self.words(tokens[start : end + 1]):
                        yield PhraseMatch(list(range(start, end + 1)), words)
                    begun = [f"{some} {forms[end]}" for some in begun]

    def split_verbs(self, tokens: Sequence[str]) -> Iterator[PhraseMatch]:
        """A verb, a short object, and a particle that has no object of its own."""
        lower = [*(token.lower() for token in tokens), "."]
        for end, token in enumerate(lower):
            if token not in PARTICLES or lower[end + 1] in _STARTS_A_NOUN_PHRASE | {"-"}:
                continue
            for start in range(end - 2, max(end - 2 - LONGEST_OBJECT, -1), -1):
                between = lower[start + 1]
                if between != "'s" and (between in _ENDS_AN_OBJECT or not between[0].isalnum()):
                    break
                if words := self.words([lower[start], token], "v"):
                    yield PhraseMatch([start, end], words)

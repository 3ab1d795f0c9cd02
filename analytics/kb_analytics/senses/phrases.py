"""Which tokens of a sentence are meant together, as a phrase that the knowledge base has."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kb_analytics.doc import Encoding
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.model import Ambiguity, SenseModel
from kb_analytics.senses.typed import Respeller
from kb_analytics.snapshot import Overlay
from kb_loaders.english.phrases import PhraseMatch

VERB, OTHER = map(TAGS.index, ("v", "other"))


class Reading(NamedTuple):
    """Some forms of a sentence that are one word, and the ids of those that it may be."""

    at: list[int]
    words: list[str]
    as_phrase: float = 1.0

    @property
    def is_split(self) -> bool:
        """Whether an object parts a verb from its particle."""
        return self.at[-1] - self.at[0] >= len(self.at)


class PhraseReader:
    """It knows WordNet's phrases, those that reviewers accepted, and those of new senses."""

    def __init__(self, model: SenseModel, overlay: Overlay, respeller: Respeller) -> None:
        self._model, self._overlay, self._american = model, overlay, respeller.american
        self._finders = [overlay.snapshot.phrases]
        accepted = {verdict.word for verdict in overlay.verdicts if verdict.verdict == "accept"}
        if added := accepted.union(overlay.new_senses.words):
            self._finders.append(overlay.phrase_finder(added))

    def words(self, forms: Sequence[str]) -> list[str]:
        """The ids that these forms spell together."""
        found = (f.words(spelt) for spelt in self._spellings(forms) for f in self._finders)
        return list(dict.fromkeys(word for words in found for word in words))

    def unbroken(self, forms: Sequence[str]) -> list[PhraseMatch]:
        spellings = self._spellings(forms)
        return _merged(m for spelt in spellings for f in self._finders for m in f.unbroken(spelt))

    def meant(self, sentence: Encoding, matches: Sequence[PhraseMatch]) -> list[Reading]:
        """Of two that overlap, the longer is meant, or else the first."""
        meant = [phrase for phrase in self._weighed(sentence, matches) if phrase.as_phrase > 0.5]
        split = _merged(m for f in self._finders for m in f.split_verbs(sentence.forms))
        meant += [Reading(*match) for match in split if _is_split_verb(sentence, *match.at)]
        taken, kept = set[int](), []
        for phrase in sorted(meant, key=lambda phrase: (-len(phrase.at), phrase.at)):
            if taken.isdisjoint(phrase.at):
                taken.update(phrase.at)
                kept.append(phrase)
        return kept

    def _weighed(self, sentence: Encoding, matches: Sequence[PhraseMatch]) -> Iterator[Reading]:
        found = [Ambiguity(at, list(map(self._overlay.senses_of, words))) for at, words in matches]
        weighed = self._model.weigh(sentence, found)
        for match, phrase, (_, missing, *_) in zip(matches, found, weighed, strict=True):
            if all(sentence.forms[at] in ("-", "/", "&", "+") for at in match.at[1::2]):
                yield Reading(*match)
            else:
                yield Reading(*match, self._model.is_phrase(sentence, phrase, missing))

    def _spellings(self, forms: Sequence[str]) -> list[tuple[str, ...]]:
        """WordNet has most phrases in American spelling alone."""
        return list(dict.fromkeys([tuple(forms), tuple(map(self._american, forms))]))


def _merged(matches: Iterable[PhraseMatch]) -> list[PhraseMatch]:
    """One for each run of tokens."""
    words: dict[tuple[int, ...], dict[str, None]] = {}
    for match in matches:
        words.setdefault(tuple(match.at), {}).update(dict.fromkeys(match.words))
    return [PhraseMatch(list(at), list(ids)) for at, ids in words.items()]


def _is_split_verb(sentence: Encoding, verb: int, particle: int) -> bool:
    tags, is_last = sentence.tags, particle + 1 == len(sentence.forms)
    # A bare noun after the particle would make it a preposition: "put them in boxes".
    may_govern = sentence.forms[particle].lower() in ("in", "on", "about", "over")
    if may_govern and not is_last and tags[particle + 1, OTHER] < 0.5:
        return False
    return tags[verb].argmax() == VERB and bool((tags[verb + 1 : particle, VERB] < 0.5).all())

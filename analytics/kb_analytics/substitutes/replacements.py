"""What may replace a word unread: a strict synonym, or an accepted word, of a likely sense."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from kb_analytics.doc import Token
from kb_analytics.snapshot import Sense
from kb_analytics.snapshot.new_senses import MODERN
from kb_analytics.substitutes.edits import fitted
from kb_analytics.substitutes.grammar import construction
from kb_analytics.substitutes.rankers import Ranker
from kb_analytics.substitutes.substituter import Substituter
from kb_loaders.english.inflection import inflect
from kb_loaders.english.respelling import is_respelling
from kb_loaders.english.spelling import normalise

POSSIBLE = 0.02  # a less likely sense is passed over, and one so likely may name a group of people
# What a sense's probability counts for. A confirmed or accepted word gets all of it.
UNCONFIRMED = 0.5
MEMBER = 0.25  # of the synset, and no more


class Replacement(NamedTuple):
    token: Token
    lemma: str
    sense: Sense
    score: float


@dataclass(frozen=True)
class Replacer:
    """With a `ranker`, only its favourite among a word's replacements is kept."""

    substituter: Substituter
    min_score: float
    ranker: Ranker | None = None

    def replacements(self, token: Token) -> list[Replacement]:
        """Each is scored by the summed probability of the senses that list it."""
        probabilities = _probabilities(token)
        by_sense: dict[str, dict[Sense, float]] = defaultdict(dict)
        for sense, probability in probabilities.items():
            for lemma, trust in self._synonyms(token, sense).items():
                by_sense[lemma][sense] = trust * probability
        likely = [
            Replacement(token, lemma, max(senses, key=senses.__getitem__), score)
            for lemma, senses in by_sense.items()
            if (score := round(min(sum(senses.values()), 1), 3)) >= self.min_score
        ]
        by_synset = {sense.synset: p for sense, p in probabilities.items() if sense.new < 0}
        if not likely or self.substituter.offence.names_group(token.word, by_synset, POSSIBLE):
            return []
        found = self._fitting(token, likely)
        if self.ranker and len(found) > 1:
            scores = self.ranker(
                self.substituter.target(token), [normalise(one.lemma) for one in found], False
            )
            return [found[scores.argmax()]]
        return found

    def _synonyms(self, token: Token, sense: Sense) -> dict[str, float]:
        """The lemmas that can stand for the token in one sense, and how far each is trusted."""
        if sense.new < 0:
            return self._synonyms_in(token, sense.synset)
        substituter = self.substituter
        new = substituter.reader.overlay.new_senses[sense.new]
        members = substituter.extractor.neighbourhood.members(new.synset) if new.is_member else {}
        if new.source != MODERN or new.verdict:
            return dict.fromkeys([*members, *new.strict.values()], 1.0)
        # The glossary that ships was not read again, so the word's other senses must vouch.
        lists = substituter.extractor.strict.confirmed(token.word).values()
        confirmed = {*_suiting(token, chain(*lists))}
        return {w: 1 if w in confirmed else UNCONFIRMED for w in (*members, *new.strict.values())}

    def _synonyms_in(self, token: Token, synset: int) -> dict[str, float]:
        extractor, trust = self.substituter.extractor, dict[str, float]()
        if self.min_score <= MEMBER:
            trust |= dict.fromkeys(extractor.neighbourhood.members(synset), MEMBER)
        if self.min_score <= UNCONFIRMED:
            trust |= dict.fromkeys(
                extractor.strict.of_word(token.word).get(synset, ()), UNCONFIRMED
            )
        confirmed = extractor.strict.confirmed(token.word).get(synset, ())
        trust |= dict.fromkeys(_suiting(token, confirmed), 1)
        for lemma, verdict in self.substituter.reader.overlay.decided(synset).items():
            trust[lemma] = verdict == "accept"
        return {lemma: share for lemma, share in trust.items() if share}

    def _fitting(self, token: Token, likely: list[Replacement]) -> list[Replacement]:
        """Less the blocked, harmful and ungrammatical, and words that the sentence has."""
        substituter, beside = self.substituter, {*token.before, *token.after, token.form.lower()}
        blocks, offence = substituter.reader.overlay.blocks, substituter.offence
        demands = substituter.extractor.grammar.demands(token)
        return [
            one
            for one, lemma in ((one, normalise(one.lemma)) for one in likely)
            if not is_respelling(token.lemma, lemma) and not blocks.bars(token.lemma, lemma)
            if beside.isdisjoint((lemma, fitted(token, one.lemma).lower()))
            if substituter.offensive
            or not offence.offends(f"{lemma}.{token.pos}", one.sense.synset)
            if not demands.breaks(lemma) and not demands.violates_frame(lemma)
            if _compares_alike(token, lemma)
        ]


def _compares_alike(token: Token, lemma: str) -> bool:
    """A degree must be formed the same way: not "more comfy", nor "most elevated" for "highest"."""
    follows_more = token.pos == "a" and token.before[-1:] in (["more"], ["most"])
    if not follows_more and token.tag not in ("JJR", "JJS"):
        return True
    return inflect(lemma, "JJR").startswith("more ") == follows_more


def _suiting(token: Token, confirmed: Iterable[str]) -> Iterator[str]:
    """The confirmed synonyms that need no construction, or one that the token has."""
    for entry in confirmed:
        lemma, *needed = entry.split("/")
        if not needed or not construction(token).isdisjoint(needed):
            yield lemma


def _probabilities(token: Token) -> dict[Sense, float]:
    """Of its possible senses, with the doubt that it is another word or has none of them."""
    own = (sense for sense in token.senses if sense.word == token.word)
    shares = token.belief * (token.probability / token.belief.max())
    return {sense: p for sense, p in zip(own, shares.tolist(), strict=True) if p >= POSSIBLE}

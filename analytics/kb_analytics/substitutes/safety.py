"""How likely a replacement is to leave a sentence's meaning and grammar whole."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kb_analytics.doc import Token
from kb_analytics.logistic import expit
from kb_analytics.senses.heads import TAGS
from kb_analytics.sparse import Floats
from kb_analytics.substitutes.candidates import KINDS
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.grammar import GOVERNED
from kb_analytics.substitutes.rankers import Ranker, weights_name
from kb_analytics.substitutes.substituter import Substituter
from kb_analytics.substitutes.weights import Features
from kb_loaders.english.ids import PARTS_OF_SPEECH

TRIED = 4  # candidates for each word
CLOSE = 0.15  # the least tie, to the senses as they are believed, of one that is no paraphrase
RAREST = 2.6  # as a Zipf value; a rarer word stands out in any text
MOST_UNVETTED_CHANCE = 0.5  # hardly any word has more if vetting found it no safe synonym
MOST_ENCODER_GAIN = 0.2  # the encoder seldom raises a chance by more
FAVOURITES = 3  # another ranker than the default keeps so many of those tried


class Replacement(NamedTuple):
    token: Token
    lemma: str
    synset: int
    score: float


class SafetyNetwork(NamedTuple):
    """One hidden layer. Its card is models/safety.md."""

    names: np.ndarray  # of the features
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def log_odds(self, x: Floats) -> Floats:
        return np.maximum(x @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias


@dataclass(frozen=True)
class SafetyModel:
    substituter: Substituter
    weights: Mapping[str, np.ndarray]
    ranker: Ranker | None = None

    def replacements(self, target: Target, min_score: float) -> list[Replacement]:
        if min_score >= MOST_UNVETTED_CHANCE and self._has_no_safe_synonym(target):
            return []
        if not (lemmas := self.candidates(target)):
            return []
        if self.ranker:
            order = np.argsort(-self.ranker(target, lemmas, False), kind="stable")
            lemmas = [lemmas[number] for number in order[:FAVOURITES]]
        features = self.of_token(target, lemmas)
        for stage in self.substituter.default.stages:
            features |= stage.measure(target, lemmas)
            scores = self._chances(stage.name, features)
            if scores.max() < min_score - MOST_ENCODER_GAIN:  # the encoder's pass would be wasted
                return []
        synset = target.entry.senses[target.belief.argmax()]
        scored = zip(lemmas, scores.round(3).tolist(), strict=True)
        return [Replacement(target.token, w, synset, p) for w, p in scored if p >= min_score]

    def _has_no_safe_synonym(self, target: Target) -> bool:
        entry = target.entry
        strict = self.substituter.extractor.strict.of_word(entry.word)
        return bool(
            strict and entry.senses and strict.get(entry.senses[target.belief.argmax()]) == []
        )

    def _chances(self, stage: str, features: Features) -> Floats:
        name = weights_name(stage, "safe", features)
        network = SafetyNetwork(*(self.weights[f"{name}:{part}"] for part in SafetyNetwork._fields))
        x = np.array([features[name] for name in network.names.tolist()], float).T
        return expit(network.log_odds(x))

    def candidates(self, target: Target) -> list[str]:
        """The few that are worth the encoder's time. A word for a group of people has none."""
        token, entry, substituter = target.token, target.entry, self.substituter
        if not entry.senses or substituter.offence.names_group(entry, target.belief, 0.02):
            return []
        ties, beside = entry.tie_to(target.belief), {*token.before[-4:], *token.after[:4]}
        lemmas = sorted({*(w for w in ties if ties[w] >= CLOSE), *entry.paraphrases} - beside)
        if not lemmas:
            return []
        itself, *words = substituter.extractor.words([token.lemma, *lemmas], token.pos)
        strict = entry.ties(lemmas)[:, KINDS["strict"]] @ target.belief
        promise = {
            lemma: ties.get(lemma, 0)
            + trust
            + 1.5 * word.vector @ itself.vector
            + 0.2 * (lemma in entry.paraphrases)
            + 0.1 * min(word.zipf, 4.5)
            for lemma, word, trust in zip(lemmas, words, strict, strict=True)
            if word.zipf >= RAREST or " " in lemma
            if (lemma, target.belief.argmax()) not in entry.rejected
        }
        best = sorted(promise, key=lambda lemma: -promise[lemma])[: 2 * TRIED]
        fit = substituter.fit_to_offer(target, best)
        return [lemma for lemma in fit if not target.demands.violates_frame(lemma)][:TRIED]

    def of_token(self, target: Target, lemmas: Sequence[str]) -> Features:
        """The features of the word itself, which a ranking has no use for."""
        token, belief = target.token, target.belief
        itself, *words = self.substituter.extractor.words([token.lemma, *lemmas], token.pos)
        rarer = np.array([itself.zipf - word.zipf for word in words])
        of_token = {
            "belief": belief.max(),
            "senses": np.log(len(belief)),
            "first_sense": target.entry.prior[belief.argmax()],
            "part_of_speech": token.tags[token.pos],
            "zipf": itself.zipf,
            "phrase": " " in token.lemma,
            "governs": bool(token.after) and token.after[0] in GOVERNED,
            "compound": _is_in_compound(token),
            "participle": token.tag in ("VBN", "VBG"),
            "degree": token.tag[2:] in ("R", "S") and token.pos != "n",
            **{pos: token.pos == pos for pos in PARTS_OF_SPEECH[1:]},
        }
        alike = {f"token.{name}": np.full(len(lemmas), x, float) for name, x in of_token.items()}
        return alike | {"word.rarer": rarer.clip(0)}


def _is_in_compound(token: Token) -> bool:
    """Whether it is a noun beside another, as in "battery life"."""
    tags = token.sentence.tags
    beside = [n for n in (token.at[0] - 1, token.at[-1] + 1) if 0 <= n < len(tags)]
    return token.pos == "n" and bool((tags[beside, TAGS.index("n")] > 0.5).any())

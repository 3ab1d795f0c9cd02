"""What the sense model's encoder says of a substitute in its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from kb_analytics.attachments.groups import Groups
from kb_analytics.embeddings.vectors import unit
from kb_analytics.lexicon import Lexicon
from kb_analytics.sparse import Floats, Ints, expand
from kb_analytics.substitutes.features import Question
from kb_analytics.substitutes.weights import Features
from kb_analytics.wsd import heads
from kb_analytics.wsd.model import EncoderSenseModel
from kb_cypher import Graph, silent

REACH = 10  # tokens on each side
PACK = 100  # candidates in one pass: attention grows with the square of its length
SHARPNESS = 12  # of a softmax over cosines with senses
UNSEEN = 0.15  # the cosine that a sense with no prototype is taken to have


def prototype_rows(graph: Graph, lexicon: Lexicon, model: EncoderSenseModel) -> Ints:
    """Each synset's row among the prototypes that ship."""
    found, rows = graph.one("load/sense-keys"), np.zeros(len(lexicon.synsets), np.int32)
    own = list(map(model.space.prototype_row, found["keys"]))
    np.maximum.at(rows, lexicon.synsets.positions(found["ids"]), own)
    return rows


@dataclass(frozen=True)
class Listener:
    model: EncoderSenseModel
    lexicon: Lexicon
    prototypes: Ints

    def features(self, question: Question, lemmas: Sequence[str]) -> Features:
        slot, mention = question.slot, question.slot.mention
        target, states = self._states(question, [slot.fit(lemma) for lemma in lemmas])
        sentence = mention.sentence.states[0]
        meant = self.model.word_vectors(mention.sentence, mention.at)[0]
        vectors = heads.word_vectors(
            self.model.space.weights, np.vstack([target, states]), sentence.mean(axis=0)
        )
        tags, _ = self.model.tags(states, [heads.SHAPES.index("lower")] * len(states))
        part = heads.TAGS.index(slot.pos if slot.pos in heads.TAGS else "other")
        return {
            "heard.state": unit(states) @ unit(target),
            "heard.word": vectors[1:] @ vectors[0],
            "heard.part_of_speech": np.log(tags[:, part] + 0.02),
            **self._of_targets_senses(question, vectors[1:]),
            **self._of_own_senses(slot.pos, lemmas, meant, vectors[1:]),
        }

    def _states(self, question: Question, forms: Sequence[str]) -> tuple[Floats, Floats]:
        tokens, at = question.slot.mention.sentence.tokens, question.slot.mention.at
        end = at[-1] + 1 if len(question.slot.mention.spans) == 1 else at[0] + 1
        first = max(at[0] - REACH, 0)
        around = tokens[first : end + REACH], range(at[0] - first, end - first)
        packs = [
            self.model.encoder.alternatives(*around, forms[start : start + PACK])
            for start in range(0, len(forms), PACK)
        ]
        return packs[0][0], np.vstack([pack[1:] for pack in packs])

    def _of_targets_senses(self, question: Question, vectors: Floats) -> Features:
        """Would the substitute be read, in this sentence, as the target is?"""
        if not (ids := [self.lexicon.synsets[synset] for synset in question.entry.senses]):
            return dict.fromkeys(("heard.sense", "heard.same_sense"), np.zeros(len(vectors)))
        cosines = vectors @ self.model.synset_vectors(ids, silent).T
        read_as = softmax(SHARPNESS * cosines, axis=1)
        return {
            "heard.sense": cosines @ question.belief,
            "heard.same_sense": np.log(read_as @ (question.belief + 1e-3)),
        }

    def _of_own_senses(
        self, pos: str, lemmas: Sequence[str], meant: Floats, vectors: Floats
    ) -> Features:
        """Has it a sense of its own that is used as the target is here? Is that the one heard?"""
        words = self.lexicon.words.positions(f"{lemma}.{pos}" for lemma in lemmas)
        known = np.flatnonzero(words >= 0)
        owner, synset, share = expand(self.lexicon.sense_shares, words[known])
        senses, rows = Groups(known[owner], len(lemmas)), self.prototypes[synset]
        like_target, like_itself = (
            np.where(rows > 0, self.model.space.prototype_fits(rows, some), UNSEEN)
            for some in (meant, vectors[senses.index])
        )
        heard = share * np.exp(SHARPNESS * like_itself)
        found = {
            "own_best": senses.max(like_target),
            "own_usual": senses.mean(like_target, share),
            "own_heard": senses.mean(like_target, heard),
            "at_home": senses.max(like_itself),
        }
        return {f"heard.{name}": np.nan_to_num(x, nan=UNSEEN) for name, x in found.items()} | {
            "heard.tagged": senses.sum(rows > 0) > 0
        }

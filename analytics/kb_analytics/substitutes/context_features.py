"""What the sense model's encoder says of a substitute in its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from more_itertools import chunked

from kb_analytics.doc import Token
from kb_analytics.embeddings.vectors import unit
from kb_analytics.groups import Groups
from kb_analytics.logistic import softmax
from kb_analytics.senses import heads
from kb_analytics.senses.model import SenseModel
from kb_analytics.sparse import Floats, entries, runs
from kb_analytics.substitutes.edits import fitted
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.weights import Features

REACH = 10  # tokens on each side
PACK = 100  # candidates in one pass: attention grows with the square of its length
SHARPNESS = 12  # of a softmax over cosines with senses
UNSEEN = 0.15  # the cosine that a sense with no prototype is taken to have


@dataclass(frozen=True)
class ContextFeatures:
    model: SenseModel

    def features(self, target: Target, lemmas: Sequence[str]) -> Features:
        token, space = target.token, self.model.space
        itself, states = self._states(token, [fitted(token, lemma) for lemma in lemmas])
        sentence = token.sentence.states[0]
        vectors = heads.word_vectors(
            space.weights, np.vstack([itself, states]), sentence.mean(axis=0)
        )
        tags, *_ = self.model.tags(states, [heads.SHAPES.index("lower")] * len(states))
        part = heads.TAGS.index(token.pos if token.pos in heads.TAGS else "other")
        return {
            "encoded.state": unit(states) @ unit(itself),
            "encoded.word": vectors[1:] @ vectors[0],
            "encoded.part_of_speech": np.log(tags[:, part] + 0.02),
            **self._of_targets_senses(target, vectors[1:]),
            **self._of_own_senses(
                token.pos, lemmas, space.words(sentence, [token.at]), vectors[1:]
            ),
        }

    def _states(self, token: Token, forms: Sequence[str]) -> tuple[Floats, Floats]:
        """The token's own state, and that of each form in its place."""
        start, end = len(token.before), len(token.sentence.forms) - len(token.after)
        first = max(start - REACH, 0)
        around = token.sentence.forms[first : end + REACH], range(start - first, end - first)
        packs = [self.model.encoder.alternatives(*around, some) for some in chunked(forms, PACK)]
        return packs[0][0], np.vstack([pack[1:] for pack in packs])

    def _of_targets_senses(self, target: Target, vectors: Floats) -> Features:
        """Would the substitute be read, in this sentence, as the target is?"""
        if not target.entry.senses:
            return dict.fromkeys(("encoded.sense", "encoded.same_sense"), np.zeros(len(vectors)))
        cosines = vectors @ self.model.space.vectors(np.array(target.entry.senses)).T
        read_as = softmax(SHARPNESS * cosines)
        return {
            "encoded.sense": cosines @ target.belief,
            "encoded.same_sense": np.log(read_as @ (target.belief + 1e-3)),
        }

    def _of_own_senses(
        self, pos: str, lemmas: Sequence[str], meant: Floats, vectors: Floats
    ) -> Features:
        """Has it a sense of its own that is used as the target is here? Is it read so?"""
        snapshot, space = self.model.snapshot, self.model.space
        words = snapshot.words.positions(f"{lemma}.{pos}" for lemma in lemmas)
        known = np.flatnonzero(words >= 0)
        owner, edge = runs(snapshot.memberships.offsets, words[known])
        share = entries(
            snapshot.sense_shares, words[known][owner], snapshot.memberships.synset[edge]
        )
        senses, rows = Groups(known[owner], len(lemmas)), space.prototypes.rows[edge]
        prototypes = space.prototypes.vectors(edge)
        like_target, like_itself = (
            np.where(rows > 0, np.vecdot(prototypes, some), UNSEEN)
            for some in (meant, vectors[senses.index])
        )
        as_read = share * np.exp(SHARPNESS * like_itself)
        found = {
            "own_best": senses.max(like_target),
            "own_usual": senses.mean(like_target, share),
            "own_read": senses.mean(like_target, as_read),
            "at_home": senses.max(like_itself),
        }
        return {f"encoded.{name}": np.nan_to_num(x, nan=UNSEEN) for name, x in found.items()} | {
            "encoded.tagged": senses.sum(rows > 0) > 0
        }

"""Labelled sentences as tensors."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import torch
from more_itertools import chunked, map_reduce
from torch import Tensor

from kb_analytics.senses import heads
from kb_analytics.senses.encoder import WordPieces
from kb_analytics.senses.text_vectors import TextVectors
from kb_analytics.snapshot import Sense, Snapshot
from train.tagged_text import LabelledSentence, Target, unseen

BATCH = 700  # wordpieces
UNCASED, HEADLINE = 0.3, 0.04  # the shares of sentences that lose their capitals, or gain them


class TrainingBatch(NamedTuple):
    """Sentences of one length, and for their targets a row of candidates each, padded."""

    uses: list[tuple[LabelledSentence, Target]]
    pieces: Tensor
    pooling: Tensor  # tokens × (sentences · pieces)
    shapes: Tensor
    tags: Tensor  # tokens × PENN: whether it may have that tag
    joins: Tensor
    spans: Tensor  # targets × tokens
    contexts: Tensor  # the same, for the whole sentence
    synsets: Tensor
    candidates: Tensor  # positions in `synsets`
    priors: Tensor  # all 0 where the sense was chosen, so that its context must explain it
    real: Tensor
    right: Tensor


@dataclass(frozen=True)
class Collator:
    pieces: WordPieces
    senses: Mapping[str, Sequence[Sense]]  # of every ambiguous word
    modern_counts: Mapping[tuple[str, int], int]
    chance: random.Random

    @classmethod
    def of(
        cls,
        snapshot: Snapshot,
        texts: TextVectors,
        modern_counts: Mapping[tuple[str, int], int],
        chance: random.Random,
    ) -> "Collator":
        words = snapshot.wordnet_words
        senses = {word: own for word in words if len(own := snapshot.senses_of(word)) > 1}
        return cls(texts.encoder.pieces, senses, modern_counts, chance)

    def grouped(self, sentences: Sequence[LabelledSentence]) -> list[list[LabelledSentence]]:
        """In batches of one length, in random order."""
        useful = [s for s in sentences if not s.targets or self._targets(s)]
        self.chance.shuffle(useful)
        by_length = map_reduce(useful, lambda s: len(self.pieces.of_tokens(s.tokens)[0]))
        found = [some for size, same in by_length.items() for some in chunked(same, BATCH // size)]
        self.chance.shuffle(found)
        return [some for some in found if any(sentence.targets for sentence in some)]

    def __call__(self, sentences: Sequence[LabelledSentence]) -> TrainingBatch:
        ids, sizes = zip(*(self.pieces.of_tokens(s.tokens) for s in sentences), strict=True)
        firsts = np.cumsum([0, *map(len, sizes)])
        pooling = np.zeros((firsts[-1], len(ids), len(ids[0])), np.float32)
        for number, own in enumerate(sizes):
            token = np.repeat(np.arange(len(own)), own)
            places = firsts[number] + token, number, np.arange(len(token)) + 1
            pooling[places] = 1 / np.array(own)[token]

        targets = [(n, target) for n, s in enumerate(sentences) for target in self._targets(s)]
        spans, contexts = np.zeros((2, len(targets), firsts[-1]), np.float32)
        width = max(len(self.senses[target.word]) for _, target in targets)
        table = np.zeros((5, len(targets), width), int)
        for at, (number, target) in enumerate(targets):
            first, end = firsts[number : number + 2]
            spans[at, first + target.start : first + target.end] = 1 / (target.end - target.start)
            contexts[at, first:end] = 1 / (end - first)
            rows = self._candidates(sentences[number], target)
            table[:, at, : len(rows)] = np.transpose(rows)
        synsets, ranks, counts, modern, right = table
        is_natural = np.array([target.is_natural for _, target in targets])[:, None, None]
        present, candidates = np.unique(
            np.where(ranks, synsets, synsets[0, 0]), return_inverse=True
        )
        arrays = (
            np.array(ids),
            pooling.reshape(firsts[-1], -1),
            np.concatenate([heads.shapes(self._recased(s.tokens)) for s in sentences]),
            np.array([_mask(tags) for sentence in sentences for tags in sentence.tags]),
            np.concatenate([sentence.joins for sentence in sentences]),
            spans,
            contexts,
            present,
            candidates,
            heads.prior_features(ranks.clip(1), counts, modern) * is_natural,
            ranks > 0,
            right > 0,
        )
        uses = [(sentences[number], target) for number, target in targets]
        return TrainingBatch(uses, *map(torch.from_numpy, arrays))

    def _targets(self, sentence: LabelledSentence) -> list[Target]:
        return [target for target in sentence.targets if target.word in self.senses]

    def _candidates(self, sentence: LabelledSentence, target: Target) -> list[tuple[int, ...]]:
        """Each sense's synset, rank and counts without this use, and whether it is right."""
        rows = []
        for sense in unseen(self.senses[target.word], sentence):
            is_right = sense.synset in target.synsets
            modern = self.modern_counts.get((sense.word, sense.synset), 0)
            modern = max(modern - (is_right and target.source == "labels"), 0)
            rows.append((sense.synset, sense.rank, sense.frequency, modern, is_right))
        return rows

    def _recased(self, tokens: list[str]) -> list[str]:
        draw = self.chance.random()
        if draw < UNCASED:
            return [token.lower() for token in tokens]
        if draw < UNCASED + HEADLINE:
            return [token.title() for token in tokens]
        if draw < UNCASED + 2 * HEADLINE:  # as a phone's keyboard leaves it
            return [tokens[0], *(token.lower() for token in tokens[1:])]
        return tokens


@cache
def _mask(tags: frozenset[str]) -> np.ndarray:
    return np.array([tag in tags for tag in heads.PENN])

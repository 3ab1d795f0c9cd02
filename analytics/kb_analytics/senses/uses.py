"""Uses of a sense that the model was not trained on: a WordNet's new examples, and loaded text."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import row
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.sentences import LONGEST, text_tokens
from kb_loaders.english.tokens import CLITIC

MOST = 8  # loaded sentences for a synset


class Use(NamedTuple):
    """tokens[start:end] has this synset."""

    synset: int
    tokens: list[str]
    start: int
    end: int


def new_uses(snapshot: Snapshot, known: Container[int]) -> Iterator[Use]:
    """`known` holds the `fingerprint` of each example that the model was trained on."""
    finder, loaded, taken = MemberFinder(snapshot.lemmatiser), snapshot.sentences, Counter[int]()

    def located(synset: int, text: str) -> Iterator[Use]:
        tokens, names = forms(text)[:LONGEST], snapshot.names.take(row(snapshot.members, synset)[0])
        if found := finder.longest(tokens, names):
            yield Use(synset, tokens, found.start, found.end)

    for synset, examples in enumerate(snapshot.examples):
        for example in examples:
            if fingerprint(example) not in known:
                yield from located(synset, example)

    edges = np.column_stack([loaded.sentence, loaded.synset, loaded.start, loaded.end])
    is_own = ~(loaded.is_gloss | loaded.is_semcor)[loaded.sentence]
    for sentence, synset, start, end in edges[is_own].tolist():
        taken[synset] += 1
        if taken[synset] > MOST:
            continue
        words = loaded.tokens[sentence]
        if start < 0:
            yield from located(synset, " ".join(words))
            continue
        before, word, after = map(_split, (words[:start], words[start:end], words[end:]))
        if word and len(tokens := before + word + after) <= LONGEST:
            yield Use(synset, tokens, len(before), len(before + word))


def fingerprint(example: str) -> int:
    return crc32(example.encode())


def forms(text: str) -> list[str]:
    if re.fullmatch(CLITIC, text, re.IGNORECASE):  # SemCor's are units of their own
        return [text]
    return [token.form for token in text_tokens(text, 0, len(text))]


def _split(words: Sequence[str]) -> list[str]:
    return [token for word in words for token in forms(word)]

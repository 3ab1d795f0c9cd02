"""Uses of a sense that the model was not trained on: a WordNet's new examples, and loaded text."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import row
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.sentences import LONGEST, text_tokens
from kb_loaders.english.tokens import CLITIC

MOST = 20  # loaded sentences for a sense


class Use(NamedTuple):
    """tokens[start:end] has a sense."""

    sense: int  # its position among the snapshot's memberships, or among the new senses
    tokens: list[str]
    start: int
    end: int


def new_uses(snapshot: Snapshot, known: Container[int]) -> Iterator[Use]:
    """`known` holds the `fingerprint` of each example that the model was trained on."""
    finder, loaded, taken = MemberFinder(snapshot.lemmatiser), snapshot.sentences, Counter[int]()
    edges = snapshot.by_sense(1 + np.arange(len(snapshot.memberships.word))).T.tocsr()

    def members(synset: int) -> dict[str, int]:
        words, senses = row(edges, synset)
        return dict(zip(snapshot.names.take(words), map(int, senses - 1), strict=True))

    for synset, examples in enumerate(snapshot.examples):
        for example in examples:
            if fingerprint(example) not in known:
                yield from located(finder, forms(example), members(synset))

    attested = np.column_stack([loaded.sentence, loaded.synset, loaded.start, loaded.end])
    is_own = ~(loaded.is_gloss | loaded.is_semcor)[loaded.sentence]
    for sentence, synset, start, end in attested[is_own].tolist():
        words = loaded.tokens[sentence]
        start, end = (start, end) if start >= 0 else (0, len(words))
        before, marked, after = map(_split, (words[:start], words[start:end], words[end:]))
        for sense, _, first, last in located(finder, marked, members(synset)):
            taken[sense] += 1
            if taken[sense] <= MOST and len(before) + last <= LONGEST:
                tokens = (before + marked + after)[:LONGEST]
                yield Use(sense, tokens, len(before) + first, len(before) + last)


def located(finder: MemberFinder, tokens: list[str], senses: Mapping[str, int]) -> Iterator[Use]:
    """The use of one of these senses, by its word's name, if the tokens have any."""
    if found := finder.longest(tokens := tokens[:LONGEST], senses):
        yield Use([*senses.values()][found.member], tokens, found.start, found.end)


def fingerprint(example: str) -> int:
    return crc32(example.encode())


def forms(text: str) -> list[str]:
    if re.fullmatch(CLITIC, text, re.IGNORECASE):  # SemCor's are units of their own
        return [text]
    return [token.form for token in text_tokens(text, 0, len(text))]


def _split(words: Sequence[str]) -> list[str]:
    return [token for word in words for token in forms(word)]

"""Sentences that use a word in a known sense: WordNet's examples, SemCor's, and any loaded."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from kb_analytics.papers import addcos
from kb_analytics.snapshot import Index, Snapshot, Texts
from kb_analytics.sparse import Bools, Ints, entries, from_edges, row
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.spelling import skeleton
from kb_loaders.english.tokens import parts, words

WINDOW = 2  # the mapping paper's
MOST_PER_SENSE = 20  # SemCor has ten thousand sentences for one sense of "be"


@dataclass(frozen=True)
class Usages:
    texts: Texts  # the sentences
    holds: csr_array  # sentences × keys: it has some form of the key
    key: Ints  # each word's key: its name's longest part, however spelt

    of_synset: csr_array  # synsets × usages
    sentence: Ints  # of each usage
    member: Ints  # the word used
    context: Ints  # usages × 2 WINDOW: positions in `tokens`, where 0 is padding
    tokens: Index

    def reveal(self, usages: Ints, ids: Ints) -> Bools:
        """Whether each usage shows the word beside it, and so must be hidden from it."""
        shown = entries(self.holds, self.sentence[usages], self.key[ids]) > 0
        return shown | (self.member[usages] == ids)


def find_usages(snapshot: Snapshot) -> Usages:
    finder = MemberFinder(snapshot.lemmatiser)

    def located(tokens: list[str], synset: int) -> list[tuple[int, int, int]]:
        """Each member that the sentence holds, with its first span."""
        members = row(snapshot.members, synset)[0]
        places = finder.find(tokens, snapshot.names.take(members))
        return [(int(members[at]), start, end) for at, start, end in places]

    numbers: dict[str, int] = {}
    taken: Counter[tuple[int, int]] = Counter()
    found, windows = [], []
    for text, tokens, synset, span in _attestations(snapshot):
        for member, start, end in [span] if span else located(tokens, synset):
            taken[synset, member] += 1
            if taken[synset, member] <= MOST_PER_SENSE:
                found.append((synset, numbers.setdefault(text, len(numbers)), member))
                context = addcos.window(tokens, start, end, WINDOW)
                windows += context + [""] * (2 * WINDOW - len(context))

    synsets, sentence, members = np.array(found, np.int32).reshape(-1, 3).T
    key_of = cache(skeleton)
    word_keys = [key_of(max(parts(name), key=len, default=name)) for name in snapshot.names]
    keys = Index.of(sorted(set(word_keys)))

    @cache
    def keys_of(token: str) -> list[int]:
        forms = {lemma for part in (token, *parts(token)) for lemma in finder.lemmas(part)}
        return [at for at in map(keys.find, set(map(key_of, forms))) if at >= 0]

    held = [[key for token in words(text) for key in keys_of(token)] for text in numbers]
    context_tokens = Index.of(sorted({"", *windows}))
    return Usages(
        texts=Texts.of(numbers),
        holds=from_edges(
            np.repeat(np.arange(len(held)), [len(some) for some in held]),
            [key for some in held for key in some],
            (len(held), len(keys)),
        ),
        key=keys.positions(word_keys),
        of_synset=from_edges(synsets, np.arange(len(found)), (len(snapshot.synsets), len(found))),
        sentence=sentence,
        member=members,
        context=context_tokens.positions(windows).reshape(-1, 2 * WINDOW),
        tokens=context_tokens,
    )


def _attestations(
    snapshot: Snapshot,
) -> Iterator[tuple[str, list[str], int, tuple[int, int, int] | None]]:
    """Text, tokens and synset, and the member with its span where the source marks them."""
    for synset, examples in enumerate(snapshot.examples):
        for example in examples:
            yield example, words(example), synset, None
    tagged = snapshot.sentences
    sentences = list(tagged.tokens)
    texts = [" ".join(tokens) for tokens in sentences]
    edges = np.column_stack([tagged.sentence, tagged.synset, tagged.word, tagged.start, tagged.end])
    for sentence, synset, word, start, end in edges[~tagged.is_gloss[tagged.sentence]].tolist():
        span = (word, start, end) if word >= 0 and start >= 0 else None
        yield texts[sentence], sentences[sentence], synset, span

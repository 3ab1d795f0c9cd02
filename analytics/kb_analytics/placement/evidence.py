"""An entry as the encoders read it, and how near every synset is to it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from more_itertools import chunked, sliced

from kb_analytics.doc import Encoding
from kb_analytics.embeddings.vectors import unit
from kb_analytics.placement.entry import Entry
from kb_analytics.placement.index import SynsetIndex
from kb_analytics.senses.heads import TAGS
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.text_vectors import CHUNK
from kb_analytics.senses.uses import forms
from kb_analytics.sparse import Floats, Ints
from kb_analytics.threads import on_all_cores
from kb_loaders.english.members import MemberFinder
from kb_loaders.english.sentences import LONGEST
from kb_loaders.english.spelling import normalise

AT_ONCE = 64  # entries, each of which has a cosine with every synset
LONGEST_DEFINITION = 48  # tokens that are read
MOST_EXAMPLES = 6


class Evidence(NamedTuple):
    """What an entry lacks is None."""

    entry: Entry
    definition: Encoding | None
    by_gloss: Floats | None  # each synset's cosine with the definition
    use_tags: Floats | None  # the word's mean tags in its examples
    by_use: Floats | None  # each synset's cosine with the word in its examples


def gather(index: SynsetIndex, entries: Sequence[Entry]) -> Iterator[Evidence]:
    model = index.model
    read = partial(_read, model, index.finder)
    for some in chunked(entries, AT_ONCE):
        _ = model.encoder  # loaded here, and not by each thread
        definitions, tags, uses = zip(*on_all_cores(read, some), strict=True)
        texts = [entry.definition for entry, d in zip(some, definitions, strict=True) if d]
        vectors = model.texts.encoder.text_vectors(texts, lambda done: None)
        by_gloss = _cosines(index.glosses, vectors)
        by_use = _cosines(model.space.table, [use for use in uses if use is not None])
        for entry, definition, tag, use in zip(some, definitions, tags, uses, strict=True):
            near = next(by_gloss) if definition else None
            yield Evidence(entry, definition, near, tag, None if use is None else next(by_use))


def _read(
    model: SenseModel, finder: MemberFinder, entry: Entry
) -> tuple[Encoding | None, Floats | None, Floats | None]:
    """Its definition, and the word's mean tags and vector in its examples."""
    tokens = tuple(forms(entry.definition)[:LONGEST_DEFINITION])
    definition = model.encode(tokens) if tokens else None
    tags, words = np.zeros(len(TAGS)), []
    for example in entry.examples[:MOST_EXAMPLES]:
        tokens = tuple(forms(example)[:LONGEST])
        if found := finder.longest(tokens, [normalise(entry.word)]):
            sentence, at = model.encode(tokens), list(range(found.start, found.end))
            tags += sentence.tags_at(at)
            words.append(model.space.words(sentence.states[0], [at])[0])
    if not words:
        return definition, None, None
    return definition, tags / len(words), unit(np.sum(words, axis=0))


def _cosines(table: Ints, vectors: Sequence[Floats] | Floats) -> Iterator[Floats]:
    """For each unit vector: its cosine with every row."""
    queries = np.array(vectors, np.float32)
    parts = []
    for rows in sliced(table, CHUNK):
        points = rows.astype(np.float32)
        parts.append(queries @ points.T / np.sqrt(np.vecdot(points, points)))
    yield from np.hstack(parts)

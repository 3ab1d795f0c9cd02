"""The model-written sentences of train/written, with their model-labelled senses."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kb_analytics.placement import Entry
from kb_analytics.senses.uses import forms
from kb_analytics.snapshot import Snapshot
from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise
from kb_loaders.glossary import MODERN_FILE
from train.tagged_text import ANY_TAG, TAGS_OF, LabelledSentence, Target

WRITTEN = Path(__file__).with_name("written")


class WrittenSentence(NamedTuple):
    """tokens[start:end] has the sense `key`, for which this is sentence `number`."""

    key: str
    number: int
    tokens: list[str]
    start: int
    end: int


def rows(folder: str) -> Iterator[list[str]]:
    for path in sorted((WRITTEN / folder).glob("*.tsv")):
        yield from (line.split("\t") for line in path.read_text("utf-8").splitlines() if line)


def modern_rows() -> list[list[str]]:
    return [line.split("\t") for line in MODERN_FILE.read_text("utf-8").splitlines()[1:]]


def sense_sentences() -> Iterator[WrittenSentence]:
    for key, *sentences, _ in rows("senses"):
        for number, sentence in enumerate(sentences, 1):
            yield WrittenSentence(key, number, *marked(sentence))


def marked(sentence: str) -> tuple[list[str], int, int]:
    """Its tokens, and where those between the asterisks start and end."""
    before, word, after = map(forms, sentence.split("*"))
    return before + word + after, len(before), len(before + word)


def read_senses(snapshot: Snapshot) -> Iterator[LabelledSentence]:
    """The first target of each is the one that it was written for."""
    synsets, labels = snapshot.synsets_by_key(), defaultdict(list)

    def target(start: int, end: int, label: str, source: str) -> Target:
        if label not in synsets:
            return Target(start, end, label, frozenset(), source)
        name, pos = normalise(label.rpartition("%")[0]), pos_of(snapshot.synsets[synsets[label]])
        return Target(start, end, f"{name}.{pos}", frozenset([synsets[label]]), source)

    for key, number, at, label in rows("labels"):
        labels[key, int(number)].append(target(int(at), int(at) + 1, label, "labels"))
    for key, number, tokens, start, end in sense_sentences():
        yield LabelledSentence.of(
            tokens, [target(start, end, key, "written"), *labels[key, number]]
        )


def read_missing(snapshot: Snapshot) -> Iterator[LabelledSentence]:
    """The sentences of the senses that WordNet's words lack."""
    for name, pos, _, *sentences, _ in modern_rows():
        if snapshot.senses_of(word := f"{normalise(name)}.{pos}"):
            for tokens, start, end in map(marked, sentences):
                yield LabelledSentence.of(tokens, [Target(start, end, word, frozenset(), "modern")])


def read_names() -> Iterator[LabelledSentence]:
    kinds = ANY_TAG - TAGS_OF["name"], TAGS_OF["name"]
    for line, *_ in rows("names"):
        parts = [forms(part) for part in re.split(r"[][]", line)]
        sentence = LabelledSentence.of([token for part in parts for token in part], [])
        sentence.tags = [kinds[number % 2] for number, part in enumerate(parts) for _ in part]
        yield sentence


def modern_entries() -> Iterator[Entry]:
    for word, pos, definition, *sentences, synonyms in modern_rows():
        examples = [sentence.replace("*", "") for sentence in sentences]
        yield Entry(word.lower(), pos, definition, examples, re.findall(r"[^, ][^,]*", synonyms))

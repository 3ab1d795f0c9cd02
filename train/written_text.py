"""The model-written sentences of train/written, as tokens."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kb_analytics.senses.uses import forms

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
        yield from (line.split("\t") for line in path.read_text("utf-8").splitlines())


def sense_sentences() -> Iterator[WrittenSentence]:
    for key, *sentences, _ in rows("senses"):
        for number, sentence in enumerate(sentences, 1):
            yield WrittenSentence(key, number, *marked(sentence))


def marked(sentence: str) -> tuple[list[str], int, int]:
    """Its tokens, and where those between the asterisks start and end."""
    before, word, after = map(forms, sentence.split("*"))
    return before + word + after, len(before), len(before + word)

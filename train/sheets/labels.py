"""Sheets on which the other words of the written sentences get their senses."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from string import ascii_letters
from typing import Any

from more_itertools import constrained_batches

import kb
from kb_analytics.snapshot import Snapshot
from kb_loaders.english.function_words import FUNCTION_WORDS
from train.sheets import Rows, Sheet
from train.written_text import WrittenSentence, sense_sentences

PARTS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
LEAST_USES, USES_PER_SENSE = 6, 3  # drawn for a word, if it has so many
SHEET = 85_000  # characters

Use = tuple[WrittenSentence, int]


def plan() -> Iterator[Sheet]:
    with kb.open() as db:
        snapshot = db.snapshot
    chance, entries = random.Random(0), []
    for word, uses in sorted(uses_by_word(snapshot).items(), key=lambda item: -len(item[1])):
        senses = snapshot.senses_of(word)
        most = min(LEAST_USES + USES_PER_SENSE * len(senses), len(ascii_letters), len(uses))
        drawn = dict(zip(ascii_letters, chance.sample(uses, most), strict=False))
        lines = [f"# {word}"]
        for number, sense in enumerate(senses, 1):
            members = ", ".join(snapshot.lemmas[sense.synset][:4])
            lines.append(f"{number} [{members}] {snapshot.definitions[sense.synset]}")
        for letter, (sentence, at) in drawn.items():
            tokens = [f"*{form}*" if n == at else form for n, form in enumerate(sentence.tokens)]
            lines.append(f"{letter}) {' '.join(tokens).removesuffix(' .')}")
        places = {letter: [s.key, str(s.number), str(at)] for letter, (s, at) in drawn.items()}
        entries.append((word, "\n".join(lines), [sense.key for sense in senses], places))
    batches = constrained_batches(entries, SHEET, get_len=lambda entry: len(entry[1]))
    for number, some in enumerate(batches, 1):
        key = {word: (keys, places) for word, _, keys, places in some}
        yield Sheet("labels", number, [text for _, text, _, _ in some], key)


def uses_by_word(snapshot: Snapshot) -> dict[str, list[Use]]:
    """Where each ambiguous word stands by itself, in a sentence that was written for another."""
    from train.teacher import penn_tags  # noqa: PLC0415 (`accept` needs no spaCy)

    sentences, uses = list(sense_sentences()), defaultdict(list)
    for sentence, tags in zip(sentences, penn_tags([s.tokens for s in sentences]), strict=True):
        taken = {at for match in snapshot.phrases.unbroken(sentence.tokens) for at in match.at}
        taken.update(range(sentence.start, sentence.end))
        for at, (form, tag) in enumerate(zip(map(str.lower, sentence.tokens), tags, strict=True)):
            pos = PARTS.get(tag[:2])
            if not pos or at in taken or form in FUNCTION_WORDS or tag.startswith("NNP"):
                continue
            lemmas = snapshot.lemmatiser.lemmas(form, pos)
            is_inflected = tag not in (*PARTS, "VBP")
            lemma = next((w for w in lemmas if is_inflected and w != form), [*lemmas, form][0])
            if len(snapshot.senses_of(f"{lemma}.{pos}")) > 1:
                uses[f"{lemma}.{pos}"].append((sentence, at))
    return uses


def accept(words: dict[str, list[Any]], draft: str) -> Rows:
    lines = (line.partition(" ") for line in draft.splitlines())
    drafted = {word: dict(re.findall(r"([a-zA-Z])(\d+|-)", rest)) for word, _, rest in lines}
    rows = []
    for word, (keys, places) in words.items():
        answers = drafted.get(word, {})
        labels = {str(number): key for number, key in enumerate([word, *keys])}
        if answers.keys() != places.keys() or not set(answers.values()) <= {*labels, "-"}:
            print(f"{word}: needs {''.join(places)}, each with - or a number up to {len(keys)}")
        else:
            rows += [[*places[use], labels[n]] for use, n in answers.items() if n != "-"]
    return rows

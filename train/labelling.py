"""Sheets on which the other words of the written sentences get their senses, and their check.

python -m train.labelling plan SHEETS           draw the uses, and write the sheets to a folder
python -m train.labelling accept SHEETS DRAFT   check a draft, named as its sheet is, and file it
"""

import json
import random
import re
from collections import defaultdict
from pathlib import Path
from string import ascii_letters

import click
from more_itertools import constrained_batches

import kb
from kb_analytics.snapshot import Snapshot
from kb_loaders.english.function_words import FUNCTION_WORDS
from train.writing import write_table
from train.written_text import WRITTEN, WrittenSentence, sense_sentences

PARTS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
LEAST_USES, USES_PER_SENSE = 6, 3  # drawn for a word, if it has so many
SHEET = 85_000  # characters

Use = tuple[WrittenSentence, int]


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("sheets", type=Path)
def plan(sheets: Path) -> None:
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
    sheets.mkdir(parents=True, exist_ok=True)
    batches = constrained_batches(entries, SHEET, get_len=lambda entry: len(entry[1]))
    for number, some in enumerate(batches, 1):
        stem = sheets / f"labels-{number:03}"
        stem.with_suffix(".txt").write_text("".join(f"{e[1]}\n" for e in some), "utf-8")
        stem.with_suffix(".json").write_text(json.dumps({e[0]: e[2:] for e in some}), "utf-8")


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


@main.command()
@click.argument("sheets", type=Path)
@click.argument("draft", type=Path)
def accept(sheets: Path, draft: Path) -> None:
    words = json.loads((sheets / f"{draft.stem}.json").read_bytes())
    lines = (line.partition(" ") for line in draft.read_text("utf-8").splitlines())
    drafted = {word: dict(re.findall(r"([a-zA-Z])(\d+|-)", rest)) for word, _, rest in lines}
    rows = []
    for word, (keys, places) in words.items():
        answers = drafted.get(word, {})
        labels = {str(number): key for number, key in enumerate([word, *keys])}
        if answers.keys() != places.keys() or not set(answers.values()) <= {*labels, "-"}:
            print(f"{word}: needs {''.join(places)}, each with - or a number up to {len(keys)}")
        else:
            rows += [[*places[use], labels[n]] for use, n in answers.items() if n != "-"]
    write_table(rows, WRITTEN / "labels" / f"{draft.stem.partition('-')[2]}.tsv")
    print(f"Filed {len(rows)} labels.")


if __name__ == "__main__":
    main()

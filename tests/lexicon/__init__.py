"""A small lexicon written for the tests, and rendered in the formats of the real data."""

import zlib
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

import numpy as np

from tests.lexicon.wordnet import content, read_synsets, write_wndb

DIMENSIONS = 32


@dataclass(frozen=True)
class Files:
    wordnet: Path
    paraphrases: Path
    vectors: Path
    semcor: Path


def write_all(folder):
    folder = Path(folder)
    names = ("wordnet", "paraphrases.tsv", "vectors.txt", "semcor.xml")
    files = Files(*(folder / name for name in names))
    synsets = read_synsets()
    rows = list(paraphrase_rows(synsets))
    write_wndb(synsets, files.wordnet)
    table = [("word", "paraphrase", "pos", "score"), *rows]
    write(files.paraphrases, ("\t".join(row) for row in table))
    write(files.vectors, vector_lines(synsets, rows))
    write(files.semcor, semcor_lines(synsets))
    return files


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def seeded(*names):
    return np.random.RandomState(zlib.crc32(" ".join(names).encode()))


def paraphrase_rows(synsets):
    for synset in synsets.values():
        for a, b in combinations(dict.fromkeys(synset.names), 2):
            yield a, b, synset.pos, f"{seeded(a, b).uniform(3.2, 4.6):.2f}"
    for line in content("paraphrases.txt"):
        head, paraphrases = line.split(": ")
        word, tag = head.rsplit(" ", 1)
        for entry in paraphrases.split(", "):
            paraphrase, score = entry.rsplit(" ", 1)
            yield word, paraphrase, tag.strip("-"), score


def vector_lines(synsets, rows):
    """A word lies near its senses, a sense near its hypernym, a new word near its paraphrases."""

    def direction(synset):
        above = [synsets[label] for symbol, label in synset.pointers if symbol in ("@", "&")]
        own = seeded(synset.label).normal(size=DIMENSIONS)
        return own + sum(0.6 * direction(other) for other in above if other.label != "entity")

    members, others = {}, {}
    for synset in synsets.values():
        for name in synset.names:
            members[name] = members.get(name, 0) + direction(synset)
        for token in synset.gloss.lower().split():
            if len(token := token.strip('";,')) > 3:
                others[token] = others.get(token, 0) + direction(synset)
    for word, paraphrase, *_ in rows:
        if paraphrase in members and word not in ("règle", "regulaton", "software bug"):
            others[word] = others.get(word, 0) + members[paraphrase]

    vectors = others | members
    yield f"{len(vectors)} {DIMENSIONS}"
    for word, vector in vectors.items():
        noisy = vector / np.linalg.norm(vector) + seeded(word).normal(0, 0.05, DIMENSIONS)
        yield " ".join([word.replace(" ", "_"), *(f"{value:.4f}" for value in noisy)])


def semcor_lines(synsets):
    yield '<contextfile concordance="test">\n<context filename="test">'
    for number, sentence in enumerate(content("sentences.txt"), 1):
        yield f'<s snum="{number}">'
        for place, part in enumerate(sentence.replace("]", "[").split("[")):
            if place % 2:
                form, label, *lemma = part.split()
                name = (lemma[0] if lemma else form).lower().replace("_", " ")
                lemma, lexsn = synsets[label].key(name, synsets).split("%")
                yield f'<wf cmd="done" lemma="{lemma}" lexsn="{lexsn}">{form}</wf>'
            else:
                yield from (f'<wf cmd="ignore">{token}</wf>' for token in part.split())
        yield "</s>"
    yield "</context>\n</contextfile>"

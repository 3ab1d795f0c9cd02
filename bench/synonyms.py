"""The synonyms of 10,000 words beside NLTK and wn, each a whole process with its imports."""

import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.harness import Bench, Comparison, seconds
from bench.show import Process
from kb_loaders.english.ids import pos_of

WORDS = 10_000

READ = "import sys; words = open(sys.argv[1], encoding='utf-8').read().splitlines()\n"
KB = """
import kb
with kb.open() as db:
    print(sum(map(len, db.synonyms(words))))
"""
NLTK = """
from nltk.corpus import wordnet
def synonyms(word):
    return {name for synset in wordnet.synsets(word) for name in synset.lemma_names()} - {word}
print(sum(len(synonyms(word.replace(' ', '_'))) for word in words))
"""
WN = """
import wn
wn.config.data_directory = sys.argv[2]
english = wn.Wordnet('bench')
def synonyms(word):
    return {lemma for synset in english.synsets(word) for lemma in synset.lemmas()} - {word}
print(sum(len(synonyms(word)) for word in words))
"""


def measure(bench: Bench) -> Iterator[Comparison]:
    snapshot = bench.db.snapshot
    names = snapshot.names.take(snapshot.memberships.word)
    words = bench.scratch / "words.txt"
    sample = random.Random(0).sample(sorted(set(names)), WORDS)
    words.write_text("\n".join(sample), encoding="utf-8")
    database = bench.scratch / "wn_data"
    if not database.exists():
        _build_wn(database, names, snapshot.synsets.take(snapshot.memberships.synset))

    def timed(code: str) -> float:
        return seconds(Process(bench, READ + code, words, database), repeats=2)

    ours = timed(KB)
    for rival, code in (("NLTK", NLTK), ("wn", WN)):
        yield Comparison(f"Synonyms of {WORDS:,} words", f"{rival}, cold", ours, timed(code), 1)


def _build_wn(folder: Path, words: list[str], synsets: list[str]) -> None:
    """wn's database of the same senses. With no relations or glosses, it is if anything quicker."""
    import wn

    meanings = defaultdict(list)
    for number, (word, synset) in enumerate(zip(words, synsets, strict=True)):
        meanings[word, pos_of(synset)].append({"id": f"s{number}", "synset": synset, "meta": None})
    entries = [
        {"id": f"{word}-{pos}", "lemma": {"writtenForm": word, "partOfSpeech": pos}, "senses": own}
        for (word, pos), own in meanings.items()
    ]
    lexicon: Any = dict.fromkeys(("id", "label", "version", "email", "license"), "bench") | {
        "language": "en",
        "entries": entries,
        "synsets": [
            {"id": id, "ili": "", "partOfSpeech": pos_of(id)} for id in sorted(set(synsets))
        ],
    }
    partial = folder.with_suffix(".partial")
    wn.config.data_directory = partial
    wn.add_lexical_resource({"lmf_version": "1.1", "lexicons": [lexicon]}, progress_handler=None)
    partial.rename(folder)

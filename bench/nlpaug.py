"""python -m bench.nlpaug: nlpaug's SynonymAug beside `kb augment`, on labels/replacements.txt.

It needs NLTK's own WordNet and tagger, and uses the knowledge base in KB_HOME.
"""

import csv
import random
import re
import sys
import time
from difflib import SequenceMatcher
from pathlib import Path

import click
import numpy as np
from nlpaug.augmenter.word import SynonymAug
from scipy.stats import binomtest

import kb
from kb.api import ranking
from kb.gold.by_sentence import cases
from kb_analytics.evaluation.metrics.ranking import SWORDS_LEVELS, swords_counts, swords_f
from kb_cypher import silent
from kb_loaders.gold.datasets import read_gold

LABELS = Path(__file__).with_name("labels")
TEXTS = LABELS / "replacements.txt"
DRAWN = {"kb": 200, "nlpaug": 100}


@click.group(invoke_without_command=True)
@click.pass_context
def main(context: click.Context) -> None:
    """Print each system's processor time, the texts that it varies, and its good replacements."""
    if context.invoked_subcommand:
        return
    texts = TEXTS.read_text("utf-8").splitlines()
    with (LABELS / "replacements.tsv").open(encoding="utf-8", newline="") as file:
        labelled = list(csv.DictReader(file, dialect="excel-tab"))
    for system, augment in (("kb", _ours), ("nlpaug", _theirs)):
        start = time.process_time()
        varied = augment(texts)
        seconds = time.process_time() - start
        share = np.mean(
            [_words(old) != _words(new) for old, new in zip(texts, varied, strict=True)]
        )
        good = [row["label"] == "good" for row in labelled if row["system"] == system]
        low, high = binomtest(sum(good), len(good)).proportion_ci(method="wilson")
        click.echo(
            f"{system}: {seconds:.1f} s, varies {share:.0%} of {len(texts)} texts, and "
            f"{sum(good)} of {len(good)} replacements are good ({low:.0%} to {high:.0%})"
        )


def _ours(texts: list[str]) -> list[str]:
    with kb.open() as db:
        return db.augment(texts)


def _theirs(texts: list[str], **options: int) -> list[str]:
    random.seed(0)
    np.random.seed(0)
    augmenter = SynonymAug(**options)
    return [augmenter.augment(text)[0] for text in texts]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


@main.command()
def draw() -> None:
    """Print single replacements of both, shuffled. Hide the last column from the labeller."""
    texts, chance = TEXTS.read_text("utf-8").splitlines(), random.Random(0)
    with kb.open() as db:
        ours = db.variants(texts, n=5, rate=0.01)
    theirs = dict.fromkeys(zip(texts * 3, _theirs(texts * 3, aug_max=1), strict=True))
    made = {
        "kb": [(one.text, variant.text) for one in ours for variant in one.variants],
        "nlpaug": [(old, _respaced(old, new)) for old, new in theirs if _words(old) != _words(new)],
    }
    rows = [(*pair, name) for name in made for pair in chance.sample(made[name], DRAWN[name])]
    chance.shuffle(rows)
    csv.writer(sys.stdout, "excel-tab").writerows([("text", "changed", "system"), *rows])


def _respaced(old: str, new: str) -> str:
    """nlpaug's words with the original's spacing, as its own would tell the labeller who it is."""
    places, words = [match.span() for match in re.finditer(r"\w+", old)], _words(new)
    for tag, first, last, start, end in SequenceMatcher(None, _words(old), words).get_opcodes():
        if tag == "replace":
            return old[: places[first][0]] + " ".join(words[start:end]) + old[places[last - 1][1] :]
    return new


@main.command()
@click.argument("gold", type=Path)
def swords(gold: Path) -> None:
    """Score nlpaug's synonyms in its own random order, and in WordNet's, which suits it better."""
    with kb.open() as db:
        substituter = ranking.substituter(db, ranking.RankerOptions())
        theirs, chance = SynonymAug().model, random.Random(0)
        offers = []
        for target, case in cases(read_gold(gold), substituter, silent):
            token = target.token
            synonyms = theirs.predict(token.form, None if token.pos == "x" else token.pos)
            found = (substituter.lemma(word, token.pos) for word in synonyms)
            offers.append(([w for w in dict.fromkeys(found) if w != token.lemma], case.gold))
    shuffled = [(chance.sample(words, len(words)), answers) for words, answers in offers]
    for order, rankings in (("random", shuffled), ("WordNet's", offers)):
        for level in SWORDS_LEVELS:
            counts = np.array([swords_counts(*pair, level) for pair in rankings])
            click.echo(f"{order} order, F@10 {level}: {swords_f(counts):.3f}")


if __name__ == "__main__":
    main()

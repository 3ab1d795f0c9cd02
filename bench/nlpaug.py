"""python -m bench.nlpaug SWORDS: nlpaug's SynonymAug on SWORDS, and its output beside ours.

It needs NLTK's own WordNet and tagger, and uses the knowledge base in KB_HOME.
"""

import random
from pathlib import Path

import click
import numpy as np

import kb
from kb.api import ranking
from kb.gold.by_sentence import cases
from kb_analytics.evaluation.metrics.ranking import SWORDS_LEVELS, swords_counts, swords_f
from kb_cypher import silent
from kb_loaders.gold.datasets import read_gold

TEXTS = (
    "The movie was terrible, but the actors did a good job.",
    "Please send me the report before the meeting starts.",
    "She bought a new car and drove it to work.",
)


@click.command()
@click.argument("swords", type=Path)
def main(swords: Path) -> None:
    """Score nlpaug's synonyms in its own random order, and in WordNet's, which suits it better."""
    from nlpaug.augmenter.word import SynonymAug
    from nlpaug.model.word_dict import WordNet

    with kb.open() as db:
        substituter = ranking.substituter(db, ranking.RankerOptions())
        theirs, chance = WordNet(lang="eng", is_synonym=True), random.Random(0)
        offers = []
        for target, case in cases(read_gold(swords), substituter, silent):
            token = target.token
            synonyms = theirs.predict(token.form, None if token.pos == "x" else token.pos)
            found = (substituter.lemma(word, token.pos) for word in synonyms)
            offers.append(([w for w in dict.fromkeys(found) if w != token.lemma], case.gold))
        shuffled = [(chance.sample(words, len(words)), gold) for words, gold in offers]
        for order, rankings in (("random", shuffled), ("WordNet's", offers)):
            for level in SWORDS_LEVELS:
                counts = np.array([swords_counts(*pair, level) for pair in rankings])
                click.echo(f"{order} order, F@10 {level}: {swords_f(counts):.3f}")

        random.seed(0)
        np.random.seed(0)
        for text, ours in zip(TEXTS, db.augment(TEXTS), strict=True):
            click.echo(f"{text}\n  nlpaug: {SynonymAug().augment(text)[0]}\n  kb:     {ours}")


if __name__ == "__main__":
    main()

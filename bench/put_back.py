"""python -m bench.put_back: take words out of WordNet, and score how `kb predict` puts them back.

It loads the default data into a knowledge base of its own, which it then deletes.
"""

import random
import tempfile
from pathlib import Path

import click
import numpy as np
from sklearn.metrics import average_precision_score

import kb
from bench.harness import throwaway
from kb_analytics.attachments.candidates import Candidates, words_with_targets
from kb_analytics.evaluation.bootstrap import interval
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Ints, row, row_sizes
from kb_loaders.english.ids import pos_of

WORDS = 1_500
TAKE_OUT = """
UNWIND $words AS id
MATCH (word:Word {id: id})-[sense:IN_SYNSET]->(synset)
SET word.in_wordnet = false, word.forms = null, word.inflections = null,
    synset.lemmas = [lemma IN synset.lemmas WHERE toLower(lemma) <> word.name]
DELETE sense
WITH word, synset
MATCH (synset)-[edge]-()
WHERE word.name IN [edge.from_word, edge.to_word] OR edge.word = word.id
DELETE edge
"""


@click.command()
def main() -> None:
    with tempfile.TemporaryDirectory() as folder, throwaway(Path(folder, "home")) as db:
        db.load()
        score(db)


def score(db: kb.KnowledgeBase) -> None:
    """Over every candidate pair of the words. One that is not proposed has the weight 0."""
    before = db.snapshot
    drawn = _drawn(before)
    db.query(TAKE_OUT, words=before.words.take(drawn), write=True, timeout=600)
    after = db.snapshot
    pairs = Candidates(after, words_with_targets(after, drawn))
    words, synsets = after.words.take(pairs.pair_word), after.synsets.take(pairs.pair_synset)
    right = before.senses[pairs.pair_word, pairs.pair_synset] > 0

    db.predict(after.words.take(np.unique(pairs.target)), min_weight=0)
    found = db.proposals(min_weight=0, top=None)
    weights = {(f"{p.word}.{pos_of(p.synset_id)}", p.synset_id): p.weight for p in found}
    rows = np.column_stack(
        [right, [weights.get(pair, 0) for pair in zip(words, synsets, strict=True)]]
    )

    def precision(rows: np.ndarray) -> float:
        return average_precision_score(*rows.T)

    low, high = interval(rows, precision, words)
    click.echo(f"{len(rows):,} candidates, of which {right.mean():.3f} are right")
    click.echo(f"Average precision: {precision(rows):.3f} ({low:.3f} to {high:.3f})")


def _drawn(snapshot: Snapshot) -> Ints:
    """Words with a paraphrase in WordNet, such that every synset keeps a member."""
    words = np.flatnonzero(snapshot.in_wordnet)
    words = words[row_sizes(words_with_targets(snapshot, words).targets) > 0].tolist()
    members, drawn = row_sizes(snapshot.members), []
    for word in random.Random(0).sample(words, len(words)):
        synsets = row(snapshot.senses, word)[0]
        if len(drawn) < WORDS and (members[synsets] > 1).all():
            members[synsets] -= 1
            drawn.append(word)
    return np.sort(drawn)


if __name__ == "__main__":
    main()

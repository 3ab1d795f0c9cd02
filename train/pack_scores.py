"""python -m train.pack_scores: fit the weights in models/pack_scores.json.

The knowledge base in KB_HOME holds what `train.witnesses` needs, and the scored rows that the card
names.
"""

import json

import click

import kb
from kb.api.attachments import attachment_config, attachment_scorer
from kb_analytics.attachments.witnesses.classifier import OPTIONAL, WitnessClassifier, pack_terms
from kb_analytics.attachments.witnesses.learning import labelled, regression
from kb_analytics.models import FOLDER, shipped_arrays
from train.witnesses import read_labels

TERMS = ("scored", "score", "equivalent", "not equivalent")
PENALTY = 4


@click.command()
def main() -> None:
    with kb.open() as db:
        classifier = WitnessClassifier(shipped_arrays(db.store, "witnesses"), OPTIONAL)
        scorer = attachment_scorer(db, attachment_config(db))
        X, y, _, _ = labelled(scorer, read_labels("attachments-scored.tsv"), classifier.names)
    fitted = regression(pack_terms(X), y, PENALTY, classifier.decision_function(X))
    text = json.dumps(dict(zip(TERMS, fitted.round(2).tolist(), strict=True)), indent=1)
    (FOLDER / "pack_scores.json").write_text(text + "\n")
    click.echo(text)


if __name__ == "__main__":
    main()

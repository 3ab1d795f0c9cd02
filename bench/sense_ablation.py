"""python -m bench.sense_ablation: what each kind of evidence adds to the choice of sense.

It scores the SemCor documents that training held out, on the knowledge base in KB_HOME. The mix of
the evidence is fitted again for each row. The last tries paraphrases, which the model does not use.
"""

import click
import numpy as np

import kb
from kb.api.senses import sense_model
from kb_analytics.senses.model import SenseModel
from kb_analytics.senses.texts import NEIGHBOURS, SynsetTexts
from kb_analytics.sparse import Floats, Ints, row
from kb_analytics.substitutes.weights import weighted
from train.calibration import FITS, PRIORS, encoded_sentences, sense_lists
from train.listnet import fit
from train.tagged_text import read_semcor

ROWS = {
    "frequency and size alone": PRIORS,
    "the synset's texts alone": ["text"],
    "both": ["text", *PRIORS],
    "and prototypes, as it ships": [*FITS, *PRIORS],
    "and paraphrases": [*FITS, *PRIORS, "paraphrases"],
}


@click.command()
def main() -> None:
    with kb.open() as db:
        model, held_out = sense_model(db), read_semcor(db)[-1]
        read, senses_of = encoded_sentences(model, held_out), model.snapshot.senses_of
        ambiguous = [
            (encoding, range(target.start, target.end), [sense.synset for sense in senses])
            for sentence, encoding in read
            for target in sentence.targets
            if len(senses := senses_of(target.word)) > 1
        ]
        vectors = with_paraphrases(model, np.unique([s for *_, own in ambiguous for s in own]))
        lists = list(sense_lists(model, read, [*FITS, *PRIORS]))
        for (features, _), (encoding, at, synsets) in zip(lists, ambiguous, strict=True):
            (word,) = model.space.words(encoding.states[0], [at])
            features["paraphrases"] = np.array([vectors[synset] for synset in synsets]) @ word
    for title, names in ROWS.items():
        mix = fit(lists, names, penalty=1e-5)
        right = np.mean([gold[weighted(features, mix).argmax()] for features, gold in lists])
        click.echo(f"{title}: {right:.1%} of {len(lists):,} ambiguous words")


def with_paraphrases(model: SenseModel, synsets: Ints) -> dict[int, Floats]:
    """Each synset's vector, with the likeliest paraphrases of its members as its extended text."""
    snapshot, texts = model.snapshot, SynsetTexts(model.snapshot)
    shares, paraphrases = snapshot.member_shares[synsets] @ snapshot.links, []
    for number, extended in enumerate(texts.extended(synsets)):
        words, weights = row(shares, number)
        best = words[np.argsort(-weights, kind="stable")[:NEIGHBOURS]]
        paraphrases.append(", ".join(snapshot.names.take(best)) or extended)
    encoded = (
        model.texts.of_synset_texts(some).astype(np.float32)
        for some in (texts.glosses(synsets), paraphrases)
    )
    return dict(zip(synsets.tolist(), model.space.from_texts(synsets, *encoded), strict=True))


if __name__ == "__main__":
    main()

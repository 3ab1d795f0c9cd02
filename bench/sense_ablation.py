"""python -m bench.sense_ablation: what each kind of evidence adds to the choice of sense.

It scores the SemCor documents that training held out, on the knowledge base in KB_HOME. The mix of
the evidence is fitted again for each row. The last tries paraphrases, which the model does not use.
"""

import click
import numpy as np
from kb_analytics.embeddings.text_store import TextStore
from kb_analytics.senses.inventory import NEIGHBOURS, SenseInventory

import kb
from kb.session import Session
from kb_analytics.models import shipped_arrays
from kb_analytics.senses import heads
from kb_analytics.senses.encoder import SentenceEncoder, WordPieces
from kb_analytics.senses.model import SenseModel
from kb_analytics.sparse import Floats, row
from kb_analytics.substitutes.weights import weighted
from kb_analytics.threads import on_all_cores
from train.calibration import FITS, PRIORS, sense_lists
from train.fitting import FIELDS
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
        session, settings, inventory = db, db.settings, SenseInventory(db.graph)
        w = shipped_arrays("senses")
        model = SenseModel(
            w, inventory, session.resources().lemmatiser, settings.encoder, settings.derived
        )
        held_out = read_semcor(session)[-1]
        encoded = on_all_cores(model.read, [tuple(sentence.tokens) for sentence in held_out])
        read = list(zip(held_out, encoded, strict=True))
        senses = inventory.senses({target.word for s in held_out for target in s.targets})
        model.prepare(synsets := {sense.synset for sense in senses}, db.progress)
        vectors = with_paraphrases(session, inventory, sorted(synsets))

        lists = list(sense_lists(model, read, [*FITS, *PRIORS]))
        w = {name: array.astype(np.float32) for name, array in w.items() if name.startswith("word")}
        further = (
            np.array([vectors[sense.synset] for sense in own])
            @ heads.word_vectors(w, states[target.start : target.end].mean(0), states.mean(0))
            for sentence, (_, (states,), *_) in read
            for target in sentence.targets
            if len(own := inventory.senses([target.word])) > 1
        )
        for (features, _), cosines in zip(lists, further, strict=True):
            features["paraphrases"] = cosines
    for title, names in ROWS.items():
        mix = fit(lists, names, penalty=1e-5)
        right = np.mean([gold[weighted(features, mix).argmax()] for features, gold in lists])
        click.echo(f"{title}: {right:.1%} of {len(lists):,} ambiguous words")


def with_paraphrases(
    session: Session, inventory: SenseInventory, ids: list[str]
) -> dict[str, Floats]:
    """Each synset's vector, with the likeliest paraphrases of its members as its extended text."""
    snapshot, folder = session.resources().snapshot, session.settings.encoder
    shares = snapshot.member_shares[snapshot.synsets.positions(ids)] @ snapshot.links
    synsets, texts = inventory.synsets(ids), []
    for number, synset in enumerate(synsets):
        words, weights = row(shares, number)
        best = words[np.argsort(-weights, kind="stable")[:NEIGHBOURS]]
        texts.append(", ".join(snapshot.names[word] for word in best) or synset.extended)
    encoder = SentenceEncoder(folder / "model.onnx", WordPieces(folder))
    store = TextStore(session.settings.derived / "texts.sqlite", lambda: encoder)
    w = {n: a.astype(np.float32) for n, a in shipped_arrays("senses").items() if "sense." in n}
    glosses, extended = (
        store.vectors(some, session.progress).astype(np.float32)
        for some in ([s.gloss for s in synsets], texts)
    )
    fields = [FIELDS.index(synset.lexname or "") for synset in synsets]
    return dict(zip(ids, heads.sense_vectors(w, glosses, extended, fields), strict=True))


if __name__ == "__main__":
    main()

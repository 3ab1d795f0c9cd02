"""python -m train.modern: place and encode the glossary that ships, for models/modern.*.

It works on the knowledge base in KB_HOME, which should hold the default data, and it loads that
glossary there again. Run it after `train.places`, and after any change to the glossary.
"""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import kb
from kb.api.placing import placer
from kb.api.senses import sense_model
from kb.loading import glossary
from kb.loading.hypernyms import Hypernyms
from kb.session import Session
from kb_analytics.embeddings.vectors import unit
from kb_analytics.senses import new_senses
from kb_analytics.senses.text_vectors import Quantiser
from kb_analytics.snapshot.new_senses import MODERN
from kb_loaders.glossary import MODERN_FILE, read_glossary
from kb_loaders.text import checksum


def main() -> None:
    with kb.open() as db:
        write_places(db)
        db.remove_source(MODERN)
        db.load_glossary()
        write_vectors(db)


def write_places(session: Session) -> None:
    terms, ranker = list(read_glossary(MODERN_FILE)), placer(session)
    with TemporaryDirectory() as folder:
        hypernyms, file = Hypernyms(session, MODERN_FILE, lambda: terms), Path(folder, "places")
        glossary.place_all(session, ranker, hypernyms, terms, len(terms), file)
        key = glossary.shipped_key(checksum([MODERN_FILE]), ranker)
        glossary.SHIPPED.write_bytes(gzip.compress(f"{key}\n{file.read_text()}".encode(), mtime=0))


def write_vectors(session: Session) -> None:
    space, senses = sense_model(session).space, session.overlay.new_senses
    own = [at for at, sense in enumerate(senses) if sense.source == MODERN]
    found = new_senses.encoded(space, [senses[at] for at in own], senses.fingerprints[own])
    quantiser = Quantiser.of(space.weights)
    np.savez_compressed(
        new_senses.SHIPPED,
        key=space.key,
        fingerprints=found.fingerprints,
        texts=quantiser.codes(unit(found.texts.astype(float))),
        prototypes=quantiser.codes(unit(found.prototypes.astype(float))),
        uses=found.uses,
    )


if __name__ == "__main__":
    main()

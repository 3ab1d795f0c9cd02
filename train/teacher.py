"""Penn tags from a larger tagger, spaCy's, which teach ours. SemCor tags every verb `VB`."""

from collections.abc import Sequence

import spacy
from joblib import Memory
from platformdirs import user_cache_path
from spacy.tokens import Doc

MODEL = "en_core_web_md"


@Memory(user_cache_path("kb") / "teacher", verbose=0).cache
def penn_tags(sentences: Sequence[Sequence[str]]) -> list[list[str]]:
    nlp = spacy.load(MODEL, enable=["tok2vec", "tagger"])
    docs = (Doc(nlp.vocab, list(tokens)) for tokens in sentences)
    return [[token.tag_ for token in doc] for doc in nlp.pipe(docs, batch_size=256)]

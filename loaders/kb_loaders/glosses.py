"""Further glosses and examples for WordNet's synsets, from a table."""

from collections.abc import Iterator
from pathlib import Path

from kb_loaders.english.tokens import tokenise
from kb_loaders.semcor import Attestation, TaggedSentence
from kb_loaders.tables import read_table

KINDS = ("gloss", "example")
COLUMNS = {
    "synset": ("synset id", "id", "sense key", "key", "sense"),
    "gloss": ("glosses", "definition", "definitions", "text"),
    "example": ("examples", "sentence", "sentences"),
}


def read_glosses(path: Path) -> Iterator[TaggedSentence]:
    """A row names a synset by id, name or sense key, and has a gloss, an example or both."""
    rows = read_table(path, COLUMNS, required=["synset"], any_of=KINDS)
    for number, row in enumerate(rows, 1):
        for kind in KINDS:
            if tokens := tokenise(row.cells[kind]):
                yield TaggedSentence(
                    f"{kind}:{number}", kind, tokens, [Attestation(row.cells["synset"])]
                )

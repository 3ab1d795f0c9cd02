"""Writing new senses with their places. Each write counts as a result, so the snapshot stays."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from more_itertools import chunked

from kb.errors import InputError
from kb.loading.source import SourceNode
from kb.references import checked_name
from kb.session import Session
from kb_analytics.snapshot import Snapshot
from kb_analytics.snapshot.new_senses import MODERN, SAVED
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.offence import is_offensive

BATCH = 1_000  # senses in one transaction


class PlacedSense(NamedTuple):
    word: str  # its id
    definition: str
    places: Sequence[tuple[int, str, float]]  # a synset's position, the relation and a weight
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    hypernym: str | None = None  # as a person gave it
    parent: str | None = None  # the id of the new sense that `hypernym` names, if it names one
    form: str | None = None  # the word with its capitals
    is_offensive: bool = False  # as its glossary says; its word and definition are checked too
    model: str = "placement"  # or "given", if a person gave the place


def sense_id(source: str, word: str, definition: str) -> str:
    """A new sense's id, the same in every load and WordNet. It ends in its part of speech."""
    entry = "\n".join([source, word, " ".join(definition.casefold().split())])
    return f"new-{hashlib.sha256(entry.encode()).hexdigest()[:12]}-{pos_of(word)}"


def save_senses(session: Session, senses: Sequence[PlacedSense], source: str = SAVED) -> list[str]:
    """Add senses to a glossary that has no file, which is made if need be, and give their ids."""
    with session.writing("place"):
        node = SourceNode(session.graph, checked_name(source), "glossary")
        if node.version not in (None, SAVED) or source == MODERN:
            raise InputError(
                f"{source} is loaded from a file, and its next load would drop what is saved in "
                "it. Add the sense to that file, or save it under another name."
            )
        if not node.holds(SAVED):
            with node.loading(SAVED, version=SAVED, licence="unknown"):
                pass
        write_senses(session, senses, source, node.tag(SAVED))
    return [sense_id(source, sense.word, sense.definition) for sense in senses]


def write_senses(session: Session, senses: Iterable[PlacedSense], source: str, tag: str) -> None:
    """Write senses as part of one version of a source. Use only while holding the writer's lock."""
    snapshot, ranks = session.snapshot, Counter[str]()
    for batch in chunked(senses, BATCH):
        rows = []
        for sense in batch:
            ranks[sense.word] += 1
            rows.append(
                {
                    "id": sense_id(source, sense.word, sense.definition),
                    "word": sense.word,
                    "definition": sense.definition,
                    "places": [
                        [snapshot.synsets[at], how, float(w)] for at, how, w in sense.places
                    ],
                    "examples": list(sense.examples),
                    "synonyms": list(sense.synonyms),
                    "hypernym": sense.hypernym,
                    "parent": sense.parent,
                    "form": None if sense.form == word_name(sense.word) else sense.form,
                    "offensive": sense.is_offensive or _offends(snapshot, sense) or None,
                    "rank": ranks[sense.word],
                    "model": sense.model,
                }
            )
        session.graph.write("new_senses/write", rows=rows, source=source, load=tag)


def _offends(snapshot: Snapshot, sense: PlacedSense) -> bool:
    lexname = snapshot.lexnames[sense.places[0][0]] if sense.places else None
    return is_offensive(word_name(sense.word), lexname, sense.definition.lower(), ())

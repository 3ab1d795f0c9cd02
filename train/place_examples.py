"""Entries whose places are known: WordNet's synsets, hidden in turn, and labelled new senses."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import click
import numpy as np

from kb_analytics.placement import Entry, Placer
from kb_analytics.placement.candidates import Features
from kb_analytics.placement.evidence import gather
from kb_analytics.placement.placer import opening
from kb_analytics.snapshot import Snapshot
from kb_analytics.sparse import Bools, Floats, Ints, row
from kb_loaders.english.ids import pos_of
from train.sheets.definitions import everyday_synsets
from train.written_text import modern_entries, rows

HIDDEN_GLOSSES = 1_500  # synsets that are placed from WordNet's own definitions
MOST_HIDDEN = 200  # synsets; one with more below it is too general to be new
SYNONYM, KIND = 0, 1
LABELLED = "modern", "term"  # the sources whose places were judged


class Task(NamedTuple):
    """The right places of an entry, the best first, as a synset and SYNONYM or KIND."""

    source: str
    right: Sequence[tuple[int, int]]
    hidden: Sequence[int] = ()
    is_unlisted: bool = False
    without: Sequence[str] = ()  # evidence that is withheld

    @property
    def is_ranked(self) -> bool:
        """WordNet's own parents are all equally right."""
        return self.source.startswith(LABELLED)


class PlaceExample(NamedTuple):
    source: str
    word: str
    pos: str
    synsets: Ints
    features: Features
    states: Floats
    rows: Ints
    right: Bools  # candidates × relations
    best: Bools
    opening: Floats | None


def from_wordnet(placer: Placer, chance: random.Random) -> Iterator[tuple[Entry, list[Task]]]:
    """A second definition is placed in its synset, and with that hidden, below its parent."""
    snapshot, below = placer.snapshot, placer.taxonomy.ancestors.T.tocsr()

    def as_kind(synset: int, source: str) -> list[Task]:
        parents = row(placer.index.parents, synset)[0].tolist()
        hidden = row(below, synset)[0].tolist()
        right = [(parent, KIND) for parent in parents]
        return [Task(source, right, hidden)] if parents and len(hidden) < MOST_HIDDEN else []

    def entry(synset: int, definition: str) -> Entry:
        name = chance.choice([lemma for lemma in snapshot.lemmas[synset] if lemma.islower()])
        return Entry(name, pos_of(snapshot.synsets[synset]), definition)

    by_key = snapshot.synsets_by_key()
    for key, definition in rows("definitions"):
        synset = by_key[key]
        itself = Task("synonym", [(synset, SYNONYM)], is_unlisted=True)
        draw = chance.random()
        if draw < 0.15:
            itself = itself._replace(source="listed", is_unlisted=False)
        elif draw < 0.6:
            itself = itself._replace(source="description", without=["word"])
        tasks = [itself, *as_kind(synset, "kind")]
        yield entry(synset, definition), tasks
    for synset in everyday_synsets(snapshot)[-HIDDEN_GLOSSES:]:
        found, tasks = entry(synset, snapshot.definitions[synset]), as_kind(synset, "gloss")
        is_only_sense = len(snapshot.senses_of(f"{found.word}.{found.pos}")) == 1
        if is_only_sense and len(snapshot.lemmas[synset]) > 1:
            tasks.append(Task("paraphrases", [(synset, SYNONYM)], (), True, ["definition"]))
        elif is_only_sense:
            tasks += [t._replace(source="paraphrases", without=["definition"]) for t in tasks]
        yield found, tasks


def from_glossary(snapshot: Snapshot) -> Iterator[tuple[Entry, list[Task]]]:
    """Each labelled entry whole, from its definition alone, and from its examples alone.

    A term that is not in `modern` has only a definition.
    """
    by_key = snapshot.synsets_by_key()
    entries = {entry[:3]: entry for entry in modern_entries()}
    for word, pos, definition, labels in rows("places"):
        right = [(by_key[label[1:]], int(label[0] == "<")) for label in labels.split()]
        tasks = [
            Task("modern", right),
            Task("modern definition", right, without=["examples", "synonyms"]),
            Task("modern examples", right, without=["definition", "synonyms"]),
        ]
        if entry := entries.get((word, pos, definition)):
            yield entry, tasks
        else:
            yield Entry(word, pos, definition), [Task("term", right)]


def examples(placer: Placer, cases: Sequence[tuple[Entry, list[Task]]]) -> Iterator[PlaceExample]:
    every = gather(placer.index, [entry for entry, _ in cases])
    with click.progressbar(zip(every, cases, strict=True), len(cases), label="Reading") as bar:
        for whole, (entry, tasks) in bar:
            for task in tasks:
                blank = {name: type(getattr(entry, name))() for name in task.without}
                evidence = whole._replace(entry=entry._replace(**blank))
                if "definition" in blank:
                    evidence = evidence._replace(definition=None, by_gloss=None)
                if "examples" in blank:
                    evidence = evidence._replace(use_tags=None, by_use=None)
                found = placer.candidates(evidence, str(entry.pos))
                found = replace(
                    found, hidden=np.array(task.hidden, int), is_unlisted=task.is_unlisted
                )
                if not len(found.synsets):
                    continue
                ranks = np.zeros((len(found.synsets), 2), int)
                for rank, (synset, relation) in enumerate(task.right, 1):
                    ranks[found.synsets == synset, relation] = rank if task.is_ranked else 1
                yield PlaceExample(
                    task.source,
                    entry.word,
                    found.pos,
                    found.synsets,
                    {name: np.float16(x) for name, x in found.features().items()},
                    *found.states(),
                    ranks > 0,
                    ranks == 1,
                    opening(evidence) if evidence.definition else None,
                )

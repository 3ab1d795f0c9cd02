"""Placing a glossary's entries, and writing those that WordNet lacks.

Placing is slow, so its results gather in a file, from which an interrupted load goes on. The graph
is written only when all are there.
"""

import gzip
import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from more_itertools import chunked

from kb.errors import InputError
from kb.loading.hypernyms import Hypernyms
from kb.loading.new_senses import PlacedSense, sense_id, write_senses
from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb.session import Session
from kb_analytics.models import FOLDER
from kb_analytics.placement import Entry, Place, Placer
from kb_analytics.placement.placer import BELOW
from kb_analytics.snapshot import Snapshot, files
from kb_analytics.snapshot.store import code_digest
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of
from kb_loaders.english.spelling import normalise
from kb_loaders.glossary import Term
from kb_loaders.scratch import scratch_folder

SHARD = 128  # entries, some two seconds' work
PLACES, CANDIDATES = 5, 20  # those that are kept, and those that choose a hypernym's sense
# The checkpoint of `modern` in WordNet 3.0, below its `shipped_key`. It saves `kb load` minutes.
SHIPPED = FOLDER / "modern.gz"


class Placed(NamedTuple):
    places: list[Place]
    is_listed: bool  # WordNet has this sense, in the one place


def load(
    session: Session,
    source: SourceNode,
    path: Path,
    digest: str,
    placer: Placer,
    read: Callable[[Counter[str]], Iterable[Term]],
    **about: str,
) -> Loaded:
    """`read` gives the file's terms, and counts those that it skips."""
    folder, counts, skipped = session.settings.placing / source.name, Counter[str](), Counter[str]()
    key = hashlib.sha256(f"{digest}{placer.snapshot.digest}{code_digest()}".encode()).hexdigest()
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with scratch_folder(folder.parent) as scratch:
        total = _spool(session, read(skipped), scratch / "terms")
        if not total:
            reasons = "".join(f" Skipped {n:,}: {reason}." for reason, n in skipped.items())
            raise InputError(f"{path} has no entry with a word and a definition.{reasons}")
        terms = partial(_spooled, scratch / "terms")
        hypernyms = Hypernyms(session, path, terms)

        with source.loading(digest, **about) as tag:
            folder.mkdir(exist_ok=True)
            first, _, lines = gzip.decompress(SHIPPED.read_bytes()).partition(b"\n")
            if first.decode() == shipped_key(digest, placer):
                (folder / key).write_bytes(lines)
            place_all(session, placer, hypernyms, terms(), total, folder / key)

            def placed() -> Iterator[tuple[Term, Placed]]:
                return zip(terms(), _saved(folder / key), strict=True)

            senses = _new_senses(placer.snapshot, source.name, hypernyms, placed, counts, skipped)
            session.progress("Writing new senses", 0, None)
            write_senses(session, senses, source.name, tag)
    return source.loaded({name: counts[name] for name in ("new_senses", "known_senses")}, skipped)


def shipped_key(digest: str, placer: Placer) -> str:
    """The same for the same file, synsets and weights."""
    synsets = {name: getattr(placer.snapshot, name).letters for name in ("synsets", "definitions")}
    return f"{digest} {files.digest(placer.weights | synsets)}"


def _spool(session: Session, terms: Iterable[Term], path: Path) -> int:
    """Read the whole file once, so that a fault in its last line is met before any slow work."""
    total = 0
    with path.open("w", encoding="ascii") as file:
        for total, term in enumerate(terms, 1):
            print(json.dumps(term), file=file)
            if total % 10_000 == 0:
                session.progress("Reading the glossary", total, None)
    return total


def _spooled(path: Path) -> Iterator[Term]:
    with path.open("rb") as file:
        yield from (Term(*json.loads(line)) for line in file)


def place_all(
    session: Session,
    placer: Placer,
    hypernyms: Hypernyms,
    terms: Iterable[Term],
    total: int,
    checkpoint: Path,
) -> None:
    """Add a line to the checkpoint for each term that it lacks."""
    done = _whole_lines(checkpoint)
    with checkpoint.open("a", encoding="ascii") as file:
        for shard in chunked(islice(terms, done, None), SHARD):
            session.progress("Placing new senses", done, total)
            entries = [
                Entry(normalise(t.word), hypernyms.pos(t), t.definition, t.examples, t.synonyms)
                for t in shard
            ]
            computed = placer.places(entries, top=CANDIDATES)
            for term, entry, places in zip(shard, entries, computed, strict=True):
                listed = _copied_from(placer.snapshot, entry)
                if listed is None:
                    listed = placer.listed(entry, places[:PLACES])
                placed = _chosen(placer.snapshot, hypernyms, term, places, listed)
                print(json.dumps(placed), file=file)
            file.flush()
            done += len(shard)
    session.progress("Placing new senses", total, total)


def _copied_from(snapshot: Snapshot, entry: Entry) -> int | None:
    """The synset of the entry's word that has its very definition, if there is one."""
    wording = re.findall(r"\w+", entry.definition.lower())
    for pos in entry.pos or PARTS_OF_SPEECH:
        for sense in snapshot.senses_of(f"{entry.word}.{pos}"):
            if re.findall(r"\w+", snapshot.definitions[sense.synset].lower()) == wording:
                return sense.synset
    return None


def _whole_lines(checkpoint: Path) -> int:
    """Count them, and cut off what a kill or a crash left after them."""
    lines = size = 0
    with checkpoint.open("a+b") as file:
        file.seek(0)
        with suppress(ValueError):
            for line in file:
                json.loads(line)
                if line.endswith(b"\n"):
                    lines, size = lines + 1, size + len(line)
        file.truncate(size)
    return lines


def _saved(checkpoint: Path) -> Iterator[Placed]:
    with checkpoint.open("rb") as file:
        for places, is_listed in map(json.loads, file):
            yield Placed([Place(*place) for place in places], is_listed)


def _chosen(
    snapshot: Snapshot,
    hypernyms: Hypernyms,
    term: Term,
    places: Sequence[Place],
    listed: int | None,
) -> Placed:
    """A hypernym in WordNet overrules the computed places, and any sense that is not below it."""
    above = hypernyms.synsets.get(term.line, ())
    if listed is not None and (not above or any(hypernyms.covers(s, listed) for s in above)):
        return Placed([Place(listed, "synonym", 1.0)], True)
    if above:
        synset = hypernyms.nearest(term, places)
        return Placed([Place(synset, BELOW[pos_of(snapshot.synsets[synset])], 1.0)], False)
    parts = [pos_of(snapshot.synsets[place.synset]) for place in places]
    alike = [place for place, pos in zip(places, parts, strict=True) if pos == parts[0]]
    return Placed(alike[:PLACES], False)


def _new_senses(
    snapshot: Snapshot,
    source: str,
    hypernyms: Hypernyms,
    placed: Callable[[], Iterable[tuple[Term, Placed]]],
    counts: Counter[str],
    skipped: Counter[str],
) -> Iterator[PlacedSense]:
    """A kind of another term is placed at the synset that the top of their chain is in or below."""
    wanted, seen = set(hypernyms.parents.values()), set()
    parents = {t.line: (t, found) for t, found in (placed() if wanted else ()) if t.line in wanted}
    for term, (places, is_listed) in placed():
        if root := hypernyms.roots.get(term.line):
            top = parents[root][1].places[:1]
            is_listed = is_listed and any(hypernyms.covers(t.synset, places[0].synset) for t in top)
            if not is_listed:
                places = [Place(at, BELOW[pos_of(snapshot.synsets[at])], w) for at, _, w in top]
        if not places:
            skipped["no place was found for it"] += 1
            continue

        name, synset = normalise(term.word), places[0].synset
        pos, parent = pos_of(snapshot.synsets[synset]), None
        if (id := sense_id(source, f"{name}.{pos}", term.definition)) in seen:
            skipped["it repeats an earlier entry"] += 1
            continue
        seen.add(id)
        counts["known_senses" if is_listed else "new_senses"] += 1
        if is_listed:
            continue
        if root:
            broader, found = parents[hypernyms.parents[term.line]]
            above = parents[root][1].places[0].synset
            if not (found.is_listed and hypernyms.covers(above, found.places[0].synset)):
                parent = sense_id(source, f"{normalise(broader.word)}.{pos}", broader.definition)
        yield PlacedSense(
            word=f"{name}.{pos}",
            definition=term.definition,
            places=places,
            examples=term.examples,
            synonyms=[synonym for synonym in term.synonyms if normalise(synonym) != name],
            hypernym=term.hypernym,
            parent=parent,
            form=term.word,
            is_offensive=term.is_offensive,
            model="given" if term.hypernym else "placement",
        )

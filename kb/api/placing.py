"""Where in WordNet a new sense belongs, and which synset a description means."""

import logging
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from more_itertools import chunked

from kb.api import lookup
from kb.api.requests import BATCH, answered_lines
from kb.api.senses import sense_model
from kb.errors import InputError, NotFound, StateError
from kb.loading.new_senses import PlacedSense, save_senses
from kb.results.placing import FoundSynset, Place, Placement
from kb.results.table import Table
from kb.session import BUNDLED, Session
from kb.settings import Location, absolute
from kb_analytics import placement
from kb_analytics.placement import Entry, Placer, finder
from kb_analytics.snapshot import Snapshot
from kb_loaders import entries
from kb_loaders.english.ids import PARTS_OF_SPEECH, pos_of
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.glossary import Term, read_glossary

log = logging.getLogger("kb")

PLACES = 5  # that are given by default, and kept with a saved sense
MOST = 100  # places or synsets in one answer


def place(
    session: Session,
    word: str,
    definition: str | None = None,
    *,
    pos: str | None = None,
    examples: str | Iterable[str] = (),
    synonyms: str | Iterable[str] = (),
    top: int = PLACES,
    save: bool = False,
) -> Placement:
    """Return the places in WordNet for one sense of a word, best first.

    Args:
        word: Any word or phrase. Given alone, it is placed by the first definition that a
            glossary has for it, or else by its paraphrases.
        definition: What it means.
        pos: n, v, a or r; by default whichever the rest suggests.
        examples: Sentences that use the word in this sense.
        synonyms: Words that mean the same.
        top: How many places.
        save: Keep it as a new sense of the glossary `saved`, unless WordNet has it already.

    Raises:
        InputError: The definition is empty or too long, or the part of speech is unknown.
        NotFound: Nothing is known of the word to place it by.
        StateError: The encoder is not loaded.
    """
    fields: dict[str, Any] = {"word": word, "pos": pos, "definition": definition}
    entry = _checked_entry(fields | {"examples": examples, "synonyms": synonyms}, save=save)
    (found,) = _placements(session, [entry], top, save)
    if not found.places:
        raise NotFound(nothing_known(entry.word))
    return found


def place_file(
    session: Session, path: Location, *, top: int = PLACES, save: bool = False
) -> Iterator[Placement]:
    """Yield what `place` gives for every entry of a file, in order.

    Args:
        path: A table as `load_glossary` takes it. Or a file, or `-` for standard input, with a
            word or a JSON object on each line, where a bad line gets only an `error`.
        top: How many places for each.
        save: Keep each as a new sense of the glossary `saved`.

    Raises:
        InputError: The file, or a row of the table, cannot be read.
    """
    check, answer = (
        partial(_checked_entry, save=save),
        partial(_placements, session, top=top, save=save),
    )
    if str(path) != "-" and entries.is_table(absolute(path)):
        rows = [*map(entry_of, read_glossary(absolute(path)))]  # all are sound before any is saved
        for batch in chunked(rows, BATCH):
            yield from answer(batch)
    else:
        yield from answered_lines(session, path, check, answer, _unanswered)


def find(
    session: Session, description: str, pos: str | None = None, *, top: int = 10
) -> Table[FoundSynset]:
    """Return the synsets that a description means, best first, as a reverse dictionary would.

    Args:
        description: Such as `a place where bees are kept`.
        pos: Only this part of speech: n, v, a or r.
        top: How many synsets.

    Raises:
        InputError: The description is empty or too long.
        StateError: The encoder is not loaded.
    """
    description = entries.checked_text(description, "description")
    pos, top = entries.open_class(pos), _checked_top(top)
    found = finder.find(placer(session), description, pos, top)
    ids = session.snapshot.synsets
    return Table(
        FoundSynset(**vars(lookup.synset(session, ids[at])), score=score) for at, score in found
    )


def placer(session: Session) -> Placer:
    """A bundle has none, as its encoder and index would add a quarter to the size."""
    if session.bundle:
        raise StateError(BUNDLED % session.bundle.folder)
    model = sense_model(session)
    return session.store.remembered("placer", model, lambda: Placer(model))


def completed(session: Session, entry: Entry) -> list[Entry]:
    """For a bare word, an entry for each sense that a glossary gives it. Else the entry itself."""
    word, pos, *evidence = entry
    if any(evidence):
        return [entry]
    senses, name = session.overlay.new_senses, normalise(word)
    own = (senses[at] for part in pos or PARTS_OF_SPEECH for at in senses.of_word(f"{name}.{part}"))
    found = [Entry(word, pos_of(s.word), s.definition, s.examples, s.synonyms) for s in own]
    return found or [entry]


def nothing_known(word: str) -> str:
    return (
        f"Nothing is known of {word!r} to place it by. Give a definition, or a sentence that has "
        f"the word: `kb place {shlex.quote(word)} --definition TEXT`, or `--example TEXT`."
    )


def described(snapshot: Snapshot, found: placement.Place) -> Place:
    at = found.synset
    return Place(
        synset=snapshot.synsets[at],
        name=snapshot.synset_names[at],
        definition=snapshot.definitions[at],
        relation=found.relation,
        weight=found.weight,
        members=snapshot.lemmas[at],
    )


def entry_of(term: Term) -> Entry:
    return Entry(term.word, term.pos, term.definition, term.examples, term.synonyms)


def _checked_entry(fields: Mapping[str, Any], *, save: bool) -> Entry:
    term = entries.checked_term(fields)
    if save and not term.definition:
        raise ReadError(f"A sense is saved with its definition. Give one for {term.word!r}.")
    return entry_of(term)


def _unanswered(text: str = "", error: str | None = None) -> Placement:
    return Placement(error=error)


def _checked_top(top: int) -> int:
    if not 1 <= top <= MOST:
        raise InputError(f"--top is from 1 to {MOST}, and cannot be {top}.")
    return top


def _placements(session: Session, asked: Sequence[Entry], top: int, save: bool) -> list[Placement]:
    ranker, snapshot = placer(session), session.snapshot
    full = [completed(session, entry)[0] for entry in asked]
    results, new = [], {}
    ranked = ranker.places(full, max(_checked_top(top), PLACES))
    for number, (entry, places) in enumerate(zip(full, ranked, strict=True)):
        listed = ranker.listed(entry, places)
        pos = pos_of(snapshot.synsets[places[0].synset]) if places else entry.pos
        results.append(
            Placement(
                word=entry.word,
                pos=pos,
                places=Table(described(snapshot, one) for one in places[:top]),
                listed=None if listed is None else snapshot.synset_names[listed],
            )
        )
        if save and places and listed is None:
            new[number] = _sense(snapshot, entry, places)
    ids = save_senses(session, list(new.values())) if new else []
    for number, id in zip(new, ids, strict=True):
        results[number] = replace(results[number], saved=id)
    return results


def _sense(snapshot: Snapshot, entry: Entry, places: list[placement.Place]) -> PlacedSense:
    """With its places in the part of speech of the best."""
    pos = pos_of(snapshot.synsets[places[0].synset])
    own = [one for one in places if pos_of(snapshot.synsets[one.synset]) == pos]
    return PlacedSense(
        f"{normalise(entry.word)}.{pos}",
        entry.definition,
        own[:PLACES],
        entry.examples,
        entry.synonyms,
        form=entry.word,
    )

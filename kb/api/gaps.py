"""The words and senses of a corpus that the knowledge base lacks."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from more_itertools import constrained_batches

from kb.api.placing import described, placer
from kb.api.senses import reader
from kb.errors import InputError
from kb.export.sheets import check_suffix, write_sheet
from kb.results.placing import Gap, GapSense
from kb.results.reports import Export
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.gaps.grouping import by_sense
from kb_analytics.gaps.tally import Tally, WordUses
from kb_analytics.placement import Entry
from kb_loaders.corpus import passages
from kb_loaders.english.ids import pos_of, word_name
from kb_loaders.english.misprints import is_misprint
from kb_loaders.english.spelling import fold_ligatures
from kb_loaders.sentences import passage

BATCH = 20_000  # characters that are read together
SHOWN = 3  # sentences of a sense in a sheet
COLUMNS = ("term", "pos", "definition", "examples", "lacks", "count", "likely place")


def gaps(
    session: Session,
    corpus: Location | None = None,
    *,
    text: str | None = None,
    min_count: int | None = None,
    top: int | None = 100,
) -> Table[Gap]:
    """Return the words, and the senses of known words, that the knowledge base lacks.

    The commonest come first, each with its sentences grouped by sense, and a likely place for
    each group. Names, misprints, respellings, addresses, code and function words are left out.

    Args:
        corpus: A text file, or a folder of them. It is read as a stream.
        text: A text, in place of a corpus.
        min_count: The fewest uses of a gap: by default 2 in a corpus, and 1 in a text.
        top: Only so many, or None for all.

    Raises:
        InputError: The corpus cannot be read or has no English words, or the text is too long.
        StateError: The encoder is not loaded.
    """
    if (corpus is None) == (text is None):
        raise InputError("Give a corpus or a text, and not both.")
    if top is not None and top < 1:
        raise InputError(f"--top is 1 or more, and cannot be {top}.")
    texts = (
        passages(absolute(corpus)) if corpus else [str(passage({"text": text}, asterisks=False))]
    )
    tally = _tally(session, texts)
    if corpus is not None and not tally.has_words:
        raise InputError(f"{corpus} has no English words. Give documents as plain text.")
    fewest = (1 if corpus is None else 2) if min_count is None else min_count
    wanted = (
        (word, uses)
        for word, uses in tally.gaps()
        if uses.count >= fewest and not (uses.is_unknown and _is_respelling(session, word, uses))
    )
    return Table(_placed(session, list(islice(wanted, top))))


def export_gaps(
    session: Session, path: Location, gaps: Iterable[Gap], *, overwrite: bool = False
) -> Export:
    """Write a row for each sense of some gaps. With definitions filled in, it is a glossary.

    Args:
        path: A .csv, .tsv or .xlsx file.
        gaps: What `gaps` returned.
        overwrite: Replace the file if it exists.

    Raises:
        InputError: The file exists, or cannot be written.
    """
    rows = [_row(gap, sense) for gap in gaps for sense in gap.senses]
    write_sheet(path := checked_sheet(path, overwrite), COLUMNS, rows)
    return Export(path, len(rows))


def checked_sheet(path: Location, overwrite: bool) -> Path:
    check_suffix(path := absolute(path))
    if path.exists() and not overwrite:
        raise InputError(f"{path} exists, and may hold definitions. Name another, or give --force.")
    return path


def _tally(session: Session, texts: Iterable[str]) -> Tally:
    tagger, tally, done = reader(session), Tally(), 0
    for batch in constrained_batches(map(fold_ligatures, texts), BATCH, strict=False):
        for doc in tagger.read(batch):
            tally.add(doc)
        done += len(batch)
        session.progress("Reading passages", done, None)
    return tally


def _is_respelling(session: Session, word: str, uses: WordUses) -> bool:
    """Whether it is a misprint, or a word of WordNet closed up, as "ceasefire" is."""
    snapshot, names = session.snapshot, placer(session).index.spelt_as(word_name(word))
    if any(f"{name}.{pos_of(word)}" in snapshot.wordnet_words for name in names):
        return True
    return all(is_misprint(form, snapshot.frequencies.zipf) for form in uses.forms)


def _placed(session: Session, found: list[tuple[str, WordUses]]) -> Iterator[Gap]:
    ranker = placer(session)
    grouped = [by_sense(uses.sample) for _, uses in found]
    entries = [
        Entry(word_name(word), pos_of(word), examples=sentences)
        for (word, _), groups in zip(found, grouped, strict=True)
        for sentences in groups
    ]
    session.progress("Placing", 0, None)
    places = iter(ranker.places(entries, 5))
    for (word, uses), groups in zip(found, grouped, strict=True):
        senses: Table[GapSense] = Table()
        for sentences in groups:
            # A sense that the word has is no place for one that it lacks.
            own = {sense.synset for sense in ranker.snapshot.senses_of(word)}
            best = next((place for place in next(places) if place.synset not in own), None)
            count = round(uses.count * len(sentences) / len(uses.sample))
            senses.append(GapSense(count, sentences, best and described(ranker.snapshot, best)))
        lacks, forms = "word" if uses.is_unknown else "sense", sorted(uses.forms)
        yield Gap(word_name(word), pos_of(word), lacks, uses.count, forms, senses)


def _row(gap: Gap, sense: GapSense) -> list[object]:
    place = sense.place and f"{sense.place.name}: {sense.place.definition}"
    examples = " | ".join(sense.sentences[:SHOWN])
    return [gap.word, gap.pos, "", examples, gap.lacks, sense.count, place]

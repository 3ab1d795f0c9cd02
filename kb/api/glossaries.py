"""Loading glossaries, whose entries become new senses."""

import shutil
from functools import partial
from pathlib import Path

from kb.api.locating import locked_source, only_file
from kb.api.placing import placer
from kb.api.senses import reader
from kb.errors import InputError
from kb.loading import glossary
from kb.loading.source import SourceNode
from kb.results.reports import Loaded
from kb.session import Session
from kb.settings import Location, absolute
from kb_analytics.snapshot.new_senses import MODERN, SAVED
from kb_loaders import text, wiktextract
from kb_loaders.glossary import MODERN_FILE, read_glossary


def load_glossary(
    session: Session, path: Location | None = None, *, name: str | None = None
) -> Loaded:
    """Load terms with their definitions, and place in WordNet the senses that it lacks.

    It counts them as `new_senses`, and those that WordNet has as `known_senses`. A load that was
    interrupted goes on where it stopped.

    Args:
        path: A table of word and definition, with optional pos, examples, synonyms and hypernym,
            or Wiktionary as wiktextract writes it. By default `modern`, which is model-written.
        name: The source's name; by default the file's. It replaces a source of that name.

    Raises:
        InputError: The file cannot be read as this kind of data, a hypernym does not exist, or
            hypernyms form a cycle.
        StateError: WordNet or the encoder is not loaded.
    """
    session.require_wordnet()
    if path is None or (str(path) == MODERN and not absolute(path).is_file()):
        if name not in (None, MODERN):
            raise InputError(f"The glossary that ships is always named {MODERN}. Leave out --name.")
        with locked_source(session, MODERN, MODERN_FILE, "glossary") as source:
            return _load(session, source, MODERN_FILE, version="model-written", licence="MIT")

    given = absolute(path)
    with only_file(given) as file, locked_source(session, name, given, "glossary") as source:
        if source.name == MODERN:
            raise InputError(f"{MODERN} names the glossary that ships. Give another --name.")
        if source.version == SAVED:
            raise InputError(
                f"{source.name} holds saved senses, which this file would replace. Give another "
                "--name."
            )
        return _load(session, source, file, version="table", licence="unknown")


def _load(session: Session, source: SourceNode, file: Path, **about: str) -> Loaded:
    digest = text.checksum([file])
    loaded = (
        source.unchanged()
        if source.holds(digest)
        else _read_and_place(session, source, file, digest, about)
    )
    shutil.rmtree(session.settings.placing / source.name, ignore_errors=True)
    session.overlay.prepare()
    session.progress("Encoding new senses", 0, None)
    reader(session)
    return loaded


def _read_and_place(
    session: Session, source: SourceNode, file: Path, digest: str, about: dict[str, str]
) -> Loaded:
    load = partial(glossary.load, session, source, file, digest, placer(session))
    if wiktextract.is_wiktextract(file):
        read = partial(wiktextract.read_wiktextract, file)
        return load(read, version="wiktextract", licence=wiktextract.LICENCE)
    return load(lambda skipped: read_glossary(file), **about)

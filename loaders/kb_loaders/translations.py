"""Words of other languages for synsets: the Open Multilingual Wordnet's files, or a table."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from kb_loaders.cells import HEAD, is_workbook
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.tables import read_table
from kb_loaders.text import MAX_LINE, lines, open_text

COLUMNS = {
    "synset": ("synset id", "id", "sense key", "key", "sense"),
    "language": ("lang", "locale"),
    "word": ("lemma", "translation"),
}
ENGLISH = re.compile(r"(en|eng|english)\b")  # WordNet's own words are no second opinion

_LANGUAGE = re.compile(r"[^\W\d]+([ (-]+\w+\)?)*")
_OMW_ROW = re.compile(r"\d{8}-[nvars]\t([\w-]+:)?(lemma|def|exe)\b", re.IGNORECASE)

Translation = tuple[str, str]  # a synset as the file names it, and `language:word`


def files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    if found := sorted(path.rglob("[!.]*.tab")):
        return found
    raise ReadError(
        f"{path} holds no file such as wn-data-fra.tab. Give a folder of those, or a table of "
        "synset, language and word."
    )


def read_translations(path: Path, skipped: Counter[str]) -> Iterator[Translation]:
    """From a file, or from each of a folder's `files`."""
    read = _omw_rows if is_omw(path) else _table_rows
    for file in files(path):
        for synset, language, word in read(file):
            if ENGLISH.match(language):
                skipped["an English word"] += 1
            elif word := normalise(word):
                yield synset, f"{language}:{word}"
            else:
                skipped["no word"] += 1


def is_omw(path: Path) -> bool:
    """Whether it is in the form whose ids are WordNet 3.0's."""
    if path.is_dir():
        return True
    if is_workbook(path):
        return False
    with open_text(path) as text:
        return any(_OMW_ROW.match(text.readline(MAX_LINE)) for _ in range(HEAD))


def _omw_rows(path: Path) -> Iterator[tuple[str, str, str]]:
    """A row is `00001740-n, fra:lemma, entité`. With a bare `lemma`, the title has the language."""
    titled = path.name.partition(".")[0].rpartition("-")[2].lower()
    for number, line in lines(path):
        cells = line.split("\t")
        if line.startswith("#"):
            titled = cells[1].strip().lower() if number == 1 and len(cells) > 1 else titled
        elif len(cells) > 1:
            language, _, kind = cells[1].strip().lower().rpartition(":")
            if kind == "lemma":  # and not a definition or an example
                yield cells[0].strip(), language or titled, "".join(cells[2:3])
        elif line.strip():
            problem = "expected a synset, `language:lemma` and a word, between tabs."
            raise ReadError.at(path, number, problem)


def _table_rows(path: Path) -> Iterator[tuple[str, str, str]]:
    for row in read_table(path, COLUMNS, required=list(COLUMNS)):
        synset, language = row.cells["synset"], normalise(row.cells["language"]).rstrip(".")
        if not (synset and language):
            raise row.error("a synset, a language and a word are all needed. Fill in the row.")
        if language == "lemma" or not _LANGUAGE.fullmatch(language):
            raise row.error(
                f"{language!r} is no language. Write it like fra. A file such as wn-data-fra.tab "
                "must keep its tabs, with no quotes."
            )
        yield synset, language, row.cells["word"]

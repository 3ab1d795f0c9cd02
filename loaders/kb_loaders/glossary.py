"""Terms and their definitions, from a table."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from kb_loaders.tables import Row, read_table
from kb_loaders.tags import parse_tag

MODERN_FILE = Path(__file__).with_name("modern.tsv")
COLUMNS = {
    "word": ("words", "term", "terms", "headword", "lemma", "phrase", "entry", "name", "concept"),
    "definition": ("definitions", "meaning", "gloss", "description", "explanation", "def"),
    "pos": ("part of speech", "word class"),
    "examples": ("example", "example 1", "sentence", "sentences", "example sentence", "usage"),
    "synonyms": ("synonym", "aliases", "alias", "also known as", "aka"),
    "hypernym": ("hypernyms", "broader", "broader term", "parent", "kind of", "is a"),
    "example 2": (),
    "example 3": (),
    **dict.fromkeys(("lacks", "count", "likely place"), ()),  # of a sheet of gaps
}
LONGEST_WORD, LONGEST_TEXT = 100, 2_000  # characters
MOST_ITEMS = 50  # examples or synonyms

_MARKED = re.compile(r"\*([^*\s][^*]*)\*")


class Term(NamedTuple):
    """One sense of a word, which has the glossary's capitals."""

    line: int
    word: str
    pos: str | None
    definition: str
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    hypernym: str | None = None
    is_offensive: bool = False


def read_glossary(path: Path) -> Iterator[Term]:
    """Yield a table's terms.

    Bars or line breaks separate a cell's examples. Commas and semicolons separate synonyms too.
    """
    for row in read_table(path, COLUMNS, required=["word", "definition"]):
        cells = row.cells
        if cells["lacks"] and not cells["definition"]:  # a gap that nobody chose to fill
            continue
        examples = "|".join(cells[name] for name in ("examples", "example 2", "example 3"))
        term = Term(
            line=row.line,
            word=one_line(cells["word"]),
            pos=_part_of_speech(row),
            definition=one_line(cells["definition"]),
            examples=[_MARKED.sub(r"\1", example) for example in _items(examples, "|")],
            synonyms=_items(cells["synonyms"], "|,;"),
            hypernym=one_line(cells["hypernym"]) or None,
        )
        if problem := term_problem(term):
            raise row.error(problem)
        yield term


def term_problem(term: Term) -> str | None:
    """What is wrong with an entry, and the remedy."""
    if not any(map(str.isalnum, term.word)):
        return "the word is missing. Fill it in, or delete the row."
    if max(map(len, [term.word, term.hypernym or "", *term.synonyms])) > LONGEST_WORD:
        return (
            f"a word, synonym or hypernym passes the limit of {LONGEST_WORD} characters. Check "
            "that the header names the right columns."
        )
    if not any(map(str.isalnum, term.definition)):
        return f"the definition of {term.word!r} is empty. Write one, or delete the row."
    for what, texts in ("the definition", [term.definition]), ("an example", term.examples):
        if (size := max(map(len, texts), default=0)) > LONGEST_TEXT:
            return (
                f"{what} of {term.word!r} has {size:,} characters, and the limit is "
                f"{LONGEST_TEXT:,}. Cut it to a sentence or two."
            )
    if max(len(term.examples), len(term.synonyms)) > MOST_ITEMS:
        return f"{term.word!r} has over {MOST_ITEMS} examples or synonyms. Keep the best."
    return None


def one_line(text: str) -> str:
    return " ".join(text.split())


def _part_of_speech(row: Row) -> str | None:
    tag = parse_tag(row.cells["pos"])
    if tag is None or tag.pos == "x":
        advice = "Use n, v, a or r, or leave it empty."
        if not row.has_header:
            advice += " With no header, the columns are word, definition and pos."
        raise row.error(f"{row.cells['pos'][:40]!r} is no part of speech of WordNet's. {advice}")
    return tag.pos or None


def _items(cell: str, separators: str) -> list[str]:
    items = map(one_line, re.split(f"[\n{separators}]", cell))
    return list(dict.fromkeys(filter(None, items)))

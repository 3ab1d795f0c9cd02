"""One sense of a word that a caller asks about, checked as a glossary's entries are."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from kb_loaders.errors import ReadError
from kb_loaders.glossary import LONGEST_TEXT, Term, one_line, term_problem
from kb_loaders.sentences import MARKED, NOT_TEXT, check_keys
from kb_loaders.tags import parse_tag
from kb_loaders.text import lines

KEYS = ("word", "pos", "definition", "examples", "synonyms")
TABLES = {".csv", ".tsv", ".xlsx"}


def checked_term(fields: Mapping[str, Any]) -> Term:
    """A request's fields as a `Term`. Only the word is needed, which may come as `text`."""
    if fields.keys() == {"text"}:
        fields = {"word": fields["text"]}
    check_keys(fields, KEYS)
    word, definition = _text(fields.get("word", ""), "word"), fields.get("definition")
    if not any(map(str.isalnum, word)):
        raise ReadError('Give the word to place, as in {"word": "selfie", "definition": "..."}.')
    term = Term(
        line=0,
        word=word,
        pos=open_class(fields.get("pos")),
        definition="" if definition is None else checked_text(definition, "definition"),
        examples=[MARKED.sub(r"\g<target>", text) for text in _texts(fields, "examples")],
        synonyms=_texts(fields, "synonyms"),
    )
    if problem := term_problem(term._replace(definition=term.definition or word)):
        raise ReadError(problem[0].upper() + problem[1:])
    return term


def checked_text(value: Any, name: str) -> str:
    """A definition or description on one line. An empty or overlong one is refused."""
    text = _text(value, name)
    if not any(map(str.isalnum, text)):
        raise ReadError(f"The {name} is empty. Say in some words what is meant.")
    if len(text) > LONGEST_TEXT:
        raise ReadError(
            f"The {name} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}. Cut it "
            "to a sentence or two."
        )
    return text


def open_class(value: Any) -> str | None:
    """A part of speech that has synsets, or None if none is given."""
    tag = parse_tag(_text(value or "", "pos"))
    if tag is None or tag.pos == "x":
        raise ReadError(f"{value[:40]!r} is no part of speech of WordNet's. Use n, v, a or r.")
    return tag.pos or None


def is_table(path: Path) -> bool:
    """Whether a file is a table, and not a word or a JSON object on each line."""
    if TABLES.intersection(suffix.lower() for suffix in path.suffixes):
        return True
    first = next((line.strip() for _, line in lines(path, in_pieces=True) if line.strip()), "")
    return "\t" in first and not first.startswith("{")


def _text(value: Any, name: str) -> str:
    if not isinstance(value, str) or NOT_TEXT.search(value):
        raise ReadError(f"Give the {name} as text, in UTF-8.")
    return one_line(value)


def _texts(fields: Mapping[str, Any], name: str) -> list[str]:
    given = fields.get(name) or []
    values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [text for value in values if (text := _text(value, name))]

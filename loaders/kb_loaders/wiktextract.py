"""Wiktionary's English senses, from the JSON lines that wiktextract writes."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kb_loaders import text
from kb_loaders.cells import is_workbook
from kb_loaders.errors import ReadError
from kb_loaders.glossary import Term, one_line, term_problem

LICENCE = "CC BY-SA 4.0"
LONGEST_LINE = 50_000_000  # characters; with its translations, an entry may pass a million
LONGEST_EXAMPLE, MOST_EXAMPLES, MOST_SYNONYMS = 300, 3, 10

_POS = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
_FORMS = {"form-of", "alt-of", "misspelling"}
_OFFENSIVE = {"offensive", "derogatory", "pejorative", "slur", "vulgar"}
_MARKED = _OFFENSIVE | {"archaic", "dated", "obsolete", "rare", "slang", "dialectal"}

Json = dict[str, Any]


def is_wiktextract(path: Path) -> bool:
    if is_workbook(path):
        return False
    if {".json", ".jsonl"} & set(map(str.lower, path.suffixes)):
        return True
    with text.open_text(path) as file:
        return "".join(file.read(1_000).split()).startswith('{"')


def read_wiktextract(path: Path, skipped: Counter[str]) -> Iterator[Term]:
    """Yield the English senses. An unusable one is counted in `skipped`, and is no error."""
    with text.open_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
            if problem := text.encoding_problem(line, file.encoding):
                raise ReadError.at(path, number, problem)
            try:
                terms = list(_terms(number, json.loads(line), skipped)) if line.strip() else []
            except (ValueError, TypeError, AttributeError, KeyError, RecursionError) as error:
                raise ReadError.at(
                    path,
                    number,
                    "this is not an entry as wiktextract writes it, one JSON object to a line. If "
                    "the file is cut short, download it again.",
                ) from error
            yield from terms


def _terms(line: int, entry: Json, skipped: Counter[str]) -> Iterator[Term]:
    senses = entry.get("senses", [])
    for sense in senses:
        tags = {*entry.get("tags", ()), *sense.get("tags", ())}
        if reason := _reason_to_skip(entry, sense, tags):
            skipped[reason] += 1
            continue
        # The entry's own synonyms do not say which sense they are for.
        synonyms = sense.get("synonyms", []) + entry.get("synonyms", []) * (len(senses) == 1)
        term = Term(
            line=line,
            word=_clean(entry["word"]),
            pos=_POS[entry["pos"]],
            definition=_definition(sense["glosses"]),
            examples=_examples(sense.get("examples", [])),
            synonyms=_synonyms(synonyms),
            is_offensive=not tags.isdisjoint(_OFFENSIVE),
        )
        if term_problem(term):
            skipped["the word or its definition is empty or too long"] += 1
        else:
            yield term


def _reason_to_skip(entry: Json, sense: Json, tags: set[str]) -> str | None:
    if entry.get("lang_code", "en") != "en" or entry.get("lang", "English") != "English":
        return "it is not English"
    if entry.get("pos") == "name":
        return "it is a name"
    if entry.get("pos") not in _POS:
        return "it is no noun, verb, adjective or adverb"
    if sense.get("form_of") or sense.get("alt_of") or tags & _FORMS:
        return "it is a form or spelling of another word"
    return None if sense.get("glosses") else "it has no definition"


def _definition(glosses: list[str]) -> str:
    """A subsense has its parents' glosses first, and its own may go on from the last of them."""
    *parents, own = map(_clean, glosses)
    return f"{parents[-1]} {own}" if parents and not own[:1].isupper() else own


def _examples(examples: list[Json]) -> list[str]:
    """The editors' own go first, as quotations are long and often old."""
    ordered = sorted(examples, key=lambda example: example.get("type") != "example")
    texts = (_clean(example.get("text", "")) for example in ordered)
    usable = (one for one in texts if 0 < len(one) <= LONGEST_EXAMPLE and "Citations:" not in one)
    return list(usable)[:MOST_EXAMPLES]


def _synonyms(links: list[Json]) -> list[str]:
    """Without those of another register, and the loose ones of Wiktionary's thesaurus."""
    words = (
        _clean(link.get("word", ""))
        for link in links
        if _MARKED.isdisjoint(link.get("tags", ())) and "Thesaurus" not in link.get("source", "")
    )
    return [word for word in dict.fromkeys(words) if word and ":" not in word][:MOST_SYNONYMS]


def _clean(value: str) -> str:
    """A text on one line, without the lone surrogates that JSON allows and Neo4j does not."""
    return one_line(value.encode("utf-8", "ignore").decode())

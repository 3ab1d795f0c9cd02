"""SemEval-2016 task 14: words with definitions, and the sense that each joins or is below."""

import re
from pathlib import Path
from typing import NamedTuple

from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.text import lines

PARTS = {"noun": "n", "verb": "v"}
SENSE = re.compile(r"(?P<lemma>.+)#(?P<pos>[nvar])#(?P<number>\d{1,4})")


class PlaceInstance(NamedTuple):
    word: str
    pos: str
    definition: str
    synset: str  # its name, such as anger.n.01
    is_synonym: bool  # `merge`, and not `attach`


def read_place_gold(path: Path) -> list[PlaceInstance]:
    """`path` is NAME.data.tsv or NAME.key.tsv, with the other beside it."""
    if not (named := re.fullmatch(r"(.+)\.(?:data|key)\.(\w+)", path.name)):
        raise ReadError(f"{path} is not named NAME.data.tsv. Give that file, with NAME.key.tsv.")
    data, key = (path.with_name(f"{named[1]}.{part}.{named[2]}") for part in ("data", "key"))
    answers, instances = _answers(key), []
    for line, cells in _rows(data):
        if len(cells) < 4 or cells[1].lower() not in PARTS or not cells[3]:
            expected = "expected a word, noun or verb, an id and a definition, parted by tabs."
            raise ReadError.at(data, line, expected)
        word, pos, id, definition = cells[:4]
        if id not in answers:
            raise ReadError.at(data, line, f"{key.name} has no answer for {id}. Add it there.")
        instances.append(PlaceInstance(word, PARTS[pos.lower()], definition, *answers[id]))
    if not instances:
        raise ReadError(f"{data} is empty. Give the task's file of words and definitions.")
    return instances


def _answers(path: Path) -> dict[str, tuple[str, bool]]:
    answers = {}
    for line, cells in _rows(path):
        sense = SENSE.fullmatch(cells[1]) if len(cells) > 2 else None
        if not sense or cells[2].lower() not in ("merge", "attach"):
            expected = "expected an id, a sense such as anger#n#1, and merge or attach."
            raise ReadError.at(path, line, expected)
        name = f"{normalise(sense['lemma'])}.{sense['pos']}.{sense['number']}"
        answers[cells[0]] = name, cells[2].lower() == "merge"
    return answers


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    filled = ((number, line) for number, line in lines(path) if line.strip())
    return [(number, [cell.strip() for cell in line.split("\t")]) for number, line in filled]

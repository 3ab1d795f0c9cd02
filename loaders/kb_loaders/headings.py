"""The columns that a reader wants, and the headings that people give them."""

import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from kb_loaders.errors import ReadError

NOUNS = ("word", "phrase", "paraphrase", "term", "lemma", "synonym", "text", "col", "column")

# What headings of words are made of: in English, German, French, Spanish and Portuguese, Italian,
# and Dutch.
_HEADING = re.compile(
    rf"(({'|'.join(NOUNS)}|source|target|src|tgt|headword|substitute|original|replacement"
    r"|alternative|variant|expression|input|output|from|to|left|right|first|second|entry|keyword"
    r"|token|query|equivalent|similar|related|candidate|suggestion|old|new"
    r"|name|label|value|alias|abbreviation|acronym|expansion|spelling|form|jargon|lay|preferred"
    r"|wort|wörter|stichwort|begriff|ausdruck|ersatz|ersetzung|synonyme|quelle|ziel"
    r"|mot|terme|remplacement|substitut|équivalent|cible|variante"
    r"|palabra|palavra|término|termo|frase|sin[oóô]nimo|paráfras(e|is)|su(bs|s)tituto|reemplazo"
    r"|parola|termine|parafrasi|sostituto|woord|synoniem|parafrase|vervanging)s? ?)+"
)
# Nobody lists these as paraphrases of each other, so they say what kind of word is below.
_CONTRASTS = {
    frozenset(pair.split("/"))
    for pair in (
        *("before/after", "in/out", "this/that", "find/replace", "search/replace", "key/value"),
        *("wrong/right", "wrong/correct", "error/correction", "typo/correction", "bad/good"),
        *("avoid/use", "avoid/prefer", "long/short", "full/short", "singular/plural"),
        *("complex/simple", "complex/plain", "hard/easy", "difficult/easy", "rare/common"),
        *("technical/plain", "formal/casual", "slang/standard", "raw/clean", "ours/theirs"),
        *("formal/informal", "correct/incorrect", "british/american", "uk/us"),
        *("parent/child", "broader/narrower"),
    )
}
_NUMBERED = re.compile(r"(.*)[01],\1[12]|(.*\b)a,\2b|(.*\b)x,\3y")

log = logging.getLogger("kb")


class Columns:
    """`aliases` maps each column's name to the other headings that it may have."""

    def __init__(self, aliases: Mapping[str, Sequence[str]], required: Sequence[str]) -> None:
        self.names = list(aliases)
        self.required = required
        self._named = {
            plain(heading): name for name, others in aliases.items() for heading in (name, *others)
        }

    def named_by(self, cell: str) -> str | None:
        """The column that a cell would head."""
        return self._named.get(plain(cell))

    def is_own_name(self, cell: str) -> bool:
        return plain(cell) in map(plain, self.names)

    def missing_from(self, cells: Sequence[str]) -> list[str]:
        """The required columns that none of these cells would head."""
        named = set(map(self.named_by, cells))
        return [name for name in self.required if name not in named]

    def places(self, path: Path, line: int, header: Sequence[str]) -> dict[str, int]:
        """Where each column is. Its own name goes before its other headings."""
        places = {}
        for name in self.names:
            fitting = [i for i, cell in enumerate(header) if self.named_by(cell) == name]
            best = [i for i in fitting if self.is_own_name(header[i])] or fitting
            if len(best) > 1:
                both = f"{header[best[0]]!r} and {header[best[1]]!r}"
                problem = f"{both} could both be the {name}. Head only the right column {name!r}."
                raise ReadError.at(path, line, problem)
            if best:
                places[name] = best[0]
        return places


def plain(heading: str) -> str:
    """A heading without its capitals, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", heading).lower()


def could_be_headings(first: str, second: str) -> bool:
    """Whether two cells are worded as headings are, such as `from` and `to`, or `w1` and `w2`."""
    cells = [re.sub(r"[\W_]+", " ", cell).lower().strip() for cell in (first, second)]
    return (
        all(map(_HEADING.fullmatch, cells))
        or frozenset(cells) in _CONTRASTS
        or bool(_NUMBERED.fullmatch(",".join(cells)))
    )


def missing_column(path: Path, line: int, missing: str, unused: Sequence[str]) -> ReadError:
    """The error for a header that lacks a column. `unused` are the headings that name none."""
    known = f", and {_listed(unused)} would not be used" if unused else ""
    return ReadError.at(
        path,
        line,
        f"the column {missing} is missing{known}. Correct the header. If this line is an entry, "
        "put a header above it.",
    )


def warn_of_unused(
    path: Path,
    header: Sequence[str],
    used: Iterable[int],
    below: Sequence[Sequence[str]],
    names: Iterable[str],
) -> None:
    """Name the columns that are not read. One with no heading counts if a row `below` fills it."""
    unused = []
    for place in sorted(set(range(len(header))).difference(used)):
        if header[place]:
            unused.append(repr(header[place]))
        elif any(place < len(row) and row[place] for row in below):
            unused.append(f"column {place + 1}, which has no heading")
    if unused:
        log.warning(
            "%s: left out %s. The columns that are read are %s.",
            path,
            ", ".join(unused),
            ", ".join(names),
        )


def _listed(headings: Sequence[str]) -> str:
    return ", ".join(repr(heading[:40]) for heading in headings[:10])

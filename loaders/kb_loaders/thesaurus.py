"""A thesaurus: on each line a headword and then its words, as in Moby's, or a table of those."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path

from kb_loaders.cells import HEAD, Cells, read_cells
from kb_loaders.downloads import fetch
from kb_loaders.english.spelling import fold_ligatures, normalise
from kb_loaders.errors import ReadError
from kb_loaders.headings import Columns, could_be_headings, missing_column, warn_of_unused
from kb_loaders.network import Progress

MOBY_URL = "https://raw.githubusercontent.com/words/moby/24ac518e004666863e2fd1b1931cd3b3129e1b8a/words.txt"
MOBY_SHA256 = "63fcdcec2efe34414825945c7837f4381c7df7344ae34fdf1e8368eda19d59f3"

COLUMNS = {
    "word": ("headword", "term", "lemma", "entry"),
    "synonym": ("related", "related word", "related term", "paraphrase"),
}

_ROLES = {other: name for name, others in COLUMNS.items() for other in (name, *others)}
_SEPARATOR = re.compile(r"[,;:|\t\n]|=>")
_NUMBER = re.compile(r"[-+]?[\d.]+(e[-+]?\d+)?")
_FORM = "Write each line as in `happy,glad,joyful`."


def fetch_moby(cache: Path, progress: Progress) -> Path:
    advice = "Given that file, `kb load thesaurus FILE` loads it."
    return fetch(MOBY_URL, MOBY_SHA256, cache / "thesaurus" / "moby.txt", progress, advice)


def read_thesaurus(path: Path, skipped: Counter[str]) -> dict[str, set[str]]:
    """Each headword's words. A headword may have several lines, as in a table of pairs."""
    words_in = cache(_words_in)
    entries: defaultdict[str, set[str]] = defaultdict(set)
    for line, cells in _entry_rows(path, skipped):
        if cells[0].startswith(("(", "<", "{", "[")):
            raise ReadError.at(path, line, f"this is no headword. {_FORM}")
        words = list(chain.from_iterable(map(words_in, cells)))
        if others := set(words).difference(words[:1]):
            entries[words[0]] |= others
        else:
            skipped["a line with fewer than two words"] += 1
    if not entries:
        raise ReadError(f"{path} lists no words. {_FORM}")
    return entries


def _words_in(cell: str) -> list[str]:
    """A cell may hold a list of its own. A number is a score or a row's number, and no word."""
    parts = (normalise(fold_ligatures(part.strip().strip('"'))) for part in _SEPARATOR.split(cell))
    return [part for part in parts if part and not _NUMBER.fullmatch(part)]


def _entry_rows(path: Path, skipped: Counter[str]) -> Iterator[Cells]:
    """The cells that hold words, the headword's first."""
    every = read_cells(path, Columns(COLUMNS, required=list(COLUMNS)))
    rows = ((line, cells) for line, cells in every if not cells[0].startswith("#"))
    head = list(islice(rows, HEAD))
    for at, (line, cells) in enumerate(head):
        roles = _roles(cells)
        if roles.count("word") == 1 and "synonym" in roles:
            if any(sum(map(bool, above)) > 1 for _, above in head[:at]):
                problem = "this could be a header under a title, or an entry."
                remedy = "Delete the title, or else put the header `word,synonyms` first."
                raise ReadError.at(path, line, f"{problem} {remedy}")
            if at:
                skipped["a title above the header"] += at
            used = [place for place, role in enumerate(roles) if role]
            warn_of_unused(path, cells, used, [row for _, row in head[at + 1 :]], COLUMNS)
            return _under_header(path, roles, chain(head[at + 1 :], rows))
    if head:
        _refuse_unknown_header(path, *head[0])
    margin = min((_first_filled(cells) for _, cells in head), default=0)
    return (
        _entry(path, line, cells[min(margin, _first_filled(cells)) :])
        for line, cells in chain(head, rows)
    )


def _refuse_unknown_header(path: Path, line: int, cells: list[str]) -> None:
    """A first row that begins as a header does is not taken for an entry."""
    cells = list(filter(None, cells))
    roles = _roles(cells)
    if len(cells) > 1 and (any(roles[:2]) or could_be_headings(*cells[:2])):
        missing = [name for name in COLUMNS if name not in roles] or ["word"]
        unknown = [cell for cell, role in zip(cells, roles, strict=True) if not role]
        raise missing_column(path, line, missing[0], unknown)


def _roles(cells: list[str]) -> list[str]:
    """The column that each heading names, as `Synonyms` and `synonym 2` do. Empty for any other."""
    names = (re.sub(r"s?[\W\d]*$", "", normalise(cell[:40])) for cell in cells)
    return [_ROLES.get(name.replace("head word", "word"), "") for name in names]


def _under_header(path: Path, roles: list[str], rows: Iterable[Cells]) -> Iterator[Cells]:
    """Other columns are left out. If the synonyms come last, they may run on past the header."""
    width = len(roles)
    places = [roles.index("word"), *(i for i, role in enumerate(roles) if role == "synonym")]
    for line, cells in rows:
        if any(cells[width:]) and places[-1] != width - 1:
            problem = "the row is wider than the header. Quote a list of words, or put it last."
            raise ReadError.at(path, line, problem)
        chosen = [cells[i] if i < len(cells) else "" for i in places]
        is_repeat = _roles(chosen) == [roles[i] for i in places]  # as where files were joined
        if not is_repeat:
            yield _entry(path, line, chosen + cells[width:])


def _first_filled(cells: list[str]) -> int:
    return next(i for i, cell in enumerate(cells) if cell)


def _entry(path: Path, line: int, cells: list[str]) -> Cells:
    if any(cells) and not cells[0]:
        raise ReadError.at(path, line, "the headword is missing. Fill it in on every row.")
    return line, cells

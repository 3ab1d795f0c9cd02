"""WordNet's own database files: data.noun, index.noun, noun.exc and the rest (see wndb(5WN))."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kb_loaders.english.ids import pos_of
from kb_loaders.english.spelling import normalise
from kb_loaders.errors import ReadError
from kb_loaders.text import lines
from kb_loaders.wordnet import Pointer, SenseRecord, SynsetRecord, WordNet, distinct, plain_key

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}

POINTERS = {
    "@": "HYPERNYM",
    "@i": "HYPERNYM",
    "~": "HYPONYM",
    "~i": "HYPONYM",
    "*": "ENTAILS",
    "&": "SIMILAR_TO",
    "!": "ANTONYM",
    "#m": "MEMBER_HOLONYM",
    "#s": "SUBSTANCE_HOLONYM",
    "#p": "PART_HOLONYM",
    "%m": "MEMBER_MERONYM",
    "%s": "SUBSTANCE_MERONYM",
    "%p": "PART_MERONYM",
    "=": "ATTRIBUTE",
    "+": "DERIVATION",
    ";c": "DOMAIN_TOPIC",
    "-c": "HAS_DOMAIN_TOPIC",
    ";r": "DOMAIN_REGION",
    "-r": "HAS_DOMAIN_REGION",
    ";u": "DOMAIN_USAGE",
    "-u": "HAS_DOMAIN_USAGE",
    ">": "CAUSES",
    "^": "ALSO_SEE",
    "$": "VERB_GROUP",
    "<": "PARTICIPLE",
    "\\": "PERTAINYM",
}
_INSTANCE = {"@": False, "@i": True, "~": False, "~i": True}

_NOUNS = """Tops act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state
substance time"""
_VERBS = """body change cognition communication competition consumption contact creation emotion
motion perception possession social stative weather"""
LEXNAMES = (  # by number; Princeton's own archive has no file that lists them
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUNS.split()),
    *(f"verb.{name}" for name in _VERBS.split()),
    "adj.ppl",
)

_FRAMES = """Something ----s|Somebody ----s|It is ----ing|Something is ----ing PP
Something ----s something Adjective/Noun|Something ----s Adjective/Noun|Somebody ----s Adjective
Somebody ----s something|Somebody ----s somebody|Something ----s somebody|Something ----s something
Something ----s to somebody|Somebody ----s on something|Somebody ----s somebody something
Somebody ----s something to somebody|Somebody ----s something from somebody
Somebody ----s somebody with something|Somebody ----s somebody of something
Somebody ----s something on somebody|Somebody ----s somebody PP|Somebody ----s something PP
Somebody ----s PP|Somebody's (body part) ----s|Somebody ----s somebody to INFINITIVE
Somebody ----s somebody INFINITIVE|Somebody ----s that CLAUSE|Somebody ----s to somebody
Somebody ----s to INFINITIVE|Somebody ----s whether INFINITIVE
Somebody ----s somebody into V-ing something|Somebody ----s something with something
Somebody ----s INFINITIVE|Somebody ----s VERB-ing|It ----s that CLAUSE|Something ----s INFINITIVE"""
FRAMES = dict(enumerate(re.split(r"[|\n]", _FRAMES), 1))  # the data files give only the numbers

_ILI_SOURCE = ("3.0", 117_659)  # its version and size
_KEY_TYPES = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}
_POS = {"n": "n", "v": "v", "a": "a", "r": "r", "s": "a"}
_MARKER = re.compile(r"\((a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:]\s*|(?<=\)) +|(?<!e\.g\.), (?="[^"]*"(?:;|$)))(?=")')
_TITLE = re.compile(r"^\s*\d+ +(.*word ?net) +(\S+) +copyright", re.IGNORECASE)


class _DataLine(NamedTuple):
    """A line of a data file."""

    synset: SynsetRecord
    line: int
    names: list[str]  # normalised lemmas
    key_parts: list[str]  # type, lexicographer file and lex_id of each lemma's sense key
    pointers: list[tuple[str, str, int, int]]  # symbol, target, and the lemmas' places from 1
    frames: list[tuple[int, int]]  # a frame's number, and its lemma's place, or 0 for all


def find_folder(path: Path) -> Path | None:
    """The folder with the database files: `path`, or one just below it such as `dict`."""
    found = (
        file for depth in ("", "*/", "*/*/") for file in sorted(path.glob(f"{depth}data.noun"))
    )
    return next((file.parent for file in found), None)


def files(folder: Path) -> list[Path]:
    """The files that are read. Exception lists and counts are optional."""
    needed = [folder / f"{kind}.{name}" for kind in ("data", "index") for name in FILES.values()]
    optional = [*(folder / f"{name}.exc" for name in FILES.values()), folder / "cntlist.rev"]
    return needed + [path for path in optional if path.exists()]


def read_wndb(folder: Path) -> WordNet:
    """Read a folder of database files. Offsets serve only as ids, so line ends do not matter."""
    entries = {entry.synset.id: entry for pos in FILES for entry in _entries(folder, pos)}
    if not entries:
        raise ReadError(f"{folder} holds no synsets. Get WordNet again.")
    pointers = list(dict.fromkeys(_pointers(folder, entries)))
    senses = list(_senses(folder, entries))
    version, licence = _title(folder)
    synsets = [entry.synset for entry in entries.values()]
    return WordNet(
        version=version,
        licence=licence,
        synsets=_with_ilis(synsets) if (version, len(synsets)) == _ILI_SOURCE else synsets,
        senses=senses,
        pointers=pointers,
        irregular=_irregular(folder, {sense.word for sense in senses}),
    )


def _with_ilis(synsets: list[SynsetRecord]) -> list[SynsetRecord]:
    """Give 3.0's synsets their interlingual ids, which number them in the order of the files."""
    ids = sorted((s.id for s in synsets), key=lambda id: ("arvn".index(pos_of(id)), id))
    ilis = {id: f"i{number}" for number, id in enumerate(ids, 1)}
    return [synset._replace(ili=ilis[synset.id]) for synset in synsets]


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples, without the authors that some examples name.

    A definition may hold semicolons and quoted words, and an example may lack a closing quote.
    """
    gloss = gloss.strip()
    start = _FIRST_EXAMPLE.search(gloss) if '"' in gloss else None
    if start is None:
        return gloss.rstrip("; "), []
    quoted = gloss[start.end() :]
    if quoted.count('"') % 2:
        examples = [
            part[1:].rpartition('"')[0] or part[1:] for part in re.split(r'; *(?=")', quoted)
        ]
    else:
        examples = quoted.split('"')[1::2]
    return gloss[: start.start()].rstrip("; "), [e.strip() for e in examples if e.strip('"; ')]


def _records(path: Path) -> Iterator[tuple[int, str]]:
    """The lines after the licence, which is indented."""
    return ((number, line) for number, line in lines(path) if line[:1].strip())


def _malformed(path: Path, line: int) -> ReadError:
    return ReadError.at(
        path, line, "this is not in WordNet's format, or is cut short. Get the file again."
    )


def _entries(folder: Path, pos: str) -> Iterator[_DataLine]:
    path = folder / f"data.{FILES[pos]}"
    for number, line in _records(path):
        try:
            yield _entry(line, number, pos)
        except (ValueError, LookupError) as error:
            raise _malformed(path, number) from error


def _entry(line: str, number: int, pos: str) -> _DataLine:
    columns, gloss = line.split("|", 1)
    offset, lexfile, kind, size, *fields = columns.split()
    if _POS[kind] != pos or not (offset + lexfile).isdecimal() or int(size, 16) < 1:
        raise ValueError(line)
    end = 2 * int(size, 16)
    lemmas = [lemma.replace("_", " ") for lemma in fields[:end:2]]
    if pos == "a":
        lemmas = [_MARKER.sub("", lemma) for lemma in lemmas]
    prefix = f"{_KEY_TYPES[kind]}:{lexfile}"
    key_parts = [f"{prefix}:{int(lex_id, 16):02}" for lex_id in fields[1:end:2]]
    last = end + 1 + 4 * int(fields[end])
    pointers = [
        (fields[i], f"{fields[i + 1]}-{_POS[fields[i + 2]]}", *divmod(int(fields[i + 3], 16), 256))
        for i in range(end + 1, last, 4)
    ]
    frames = [(int(fields[i]), int(fields[i + 1], 16)) for i in range(last + 2, len(fields), 3)]
    definition, examples = split_gloss(gloss)
    synset = SynsetRecord(
        f"{offset}-{pos}", pos, kind == "s", lemmas, definition, examples, LEXNAMES[int(lexfile)]
    )
    return _DataLine(
        synset, number, [normalise(lemma) for lemma in lemmas], key_parts, pointers, frames
    )


def _pointers(folder: Path, entries: dict[str, _DataLine]) -> Iterator[Pointer]:
    for source, entry in entries.items():
        for symbol, target, start, end in entry.pointers:
            try:
                names = entries[target].names
                words = (entry.names[start - 1], names[end - 1]) if start else (None, None)
                yield Pointer(POINTERS[symbol], source, target, _INSTANCE.get(symbol), *words)
            except LookupError as error:
                raise ReadError.at(
                    folder / f"data.{FILES[entry.synset.pos]}",
                    entry.line,
                    f"the pointer {symbol} to {target} leads nowhere. A data file is probably "
                    "cut short: get WordNet again.",
                ) from error


def _senses(folder: Path, entries: dict[str, _DataLine]) -> Iterator[SenseRecord]:
    ranks, counts = _ranks(folder, entries), read_counts(folder)
    for synset, entry in entries.items():
        pos, head = entry.synset.pos, _head(entry, entries)
        members: dict[str, dict[str, str]] = {}  # "Earth" and "earth" are one member
        for name, form, part in zip(entry.names, entry.synset.lemmas, entry.key_parts, strict=True):
            members.setdefault(name, {}).setdefault(form, part)
        for name, spellings in members.items():
            if (rank := ranks.get((name, synset))) is None:
                raise ReadError(
                    f"{folder / f'index.{FILES[pos]}'} does not list {name!r} in {synset}. It is "
                    "cut short or from another version: get WordNet again."
                )
            lemma = name.replace(" ", "_")
            keys = list(dict.fromkeys(f"{lemma}%{part}:{head}" for part in spellings.values()))
            count = sum([counts.get(key.replace("%5:", "%3:"), 0) for key in keys])
            frames = _frames(entry, name) if entry.frames else None
            word = f"{name}.{pos}"
            yield SenseRecord(word, synset, list(spellings), keys[0], rank, count, frames=frames)


def _frames(entry: _DataLine, name: str) -> list[str] | None:
    places = {0, *(place for place, other in enumerate(entry.names, 1) if other == name)}
    numbers = {number for number, place in entry.frames if place in places}
    return [FRAMES[number] for number in sorted(numbers & FRAMES.keys())] or None


def _head(entry: _DataLine, entries: dict[str, _DataLine]) -> str:
    """The end of a sense key, which for a satellite names its head adjective."""
    if entry.synset.satellite:
        for symbol, target, *_ in entry.pointers:
            if symbol == "&":
                head = entries[target]
                return f"{head.names[0].replace(' ', '_')}:{head.key_parts[0][-2:]}"
    return ":"


def _ranks(folder: Path, entries: dict[str, _DataLine]) -> dict[tuple[str, str], int]:
    ranks = {}
    for pos, name in FILES.items():
        path = folder / f"index.{name}"
        for number, line in _records(path):
            fields = line.split()
            if len(fields) < 7 or not fields[2].isdecimal() or len(fields[2]) > 4:
                raise _malformed(path, number)
            lemma = normalise(fields[0])
            for rank, offset in enumerate(fields[-int(fields[2]) :], 1):
                if (synset := f"{offset}-{pos}") not in entries:
                    problem = f"data.{name} has no synset {offset}. Get WordNet again."
                    raise ReadError.at(path, number, problem)
                ranks[lemma, synset] = rank
    return ranks


def read_counts(folder: Path) -> dict[str, int]:
    """How often each sense was tagged, by its `plain_key`."""
    path = folder / "cntlist.rev"
    counts = {}
    for number, line in _records(path) if path.exists() else ():
        try:
            key, _, count = line.split()
            counts[plain_key(key)] = int(count)
        except ValueError as error:
            raise _malformed(path, number) from error
    return counts


def _irregular(folder: Path, words: set[str]) -> dict[str, list[str]]:
    """Each word's irregular forms. A line such as "gas gas" only stops the regular rules."""
    forms = defaultdict(list)
    for pos, name in FILES.items():
        path = folder / f"{name}.exc"
        for _, line in _records(path) if path.exists() else ():
            form, *lemmas = map(normalise, line.split())
            for lemma in lemmas:
                if lemma != form and f"{lemma}.{pos}" in words:
                    forms[f"{lemma}.{pos}"].append(form)
    return {word: distinct(found) for word, found in forms.items()}


def _title(folder: Path) -> tuple[str, str]:
    """The version and the licence, from the notice at the top of a data file."""
    for _, line in lines(folder / "data.noun"):
        if line[:1].strip():
            break
        if match := _TITLE.match(line):
            return match[2], "CC BY 4.0" if "English" in match[1] else f"{match[1]} {match[2]}"
    return "unknown", "unknown"

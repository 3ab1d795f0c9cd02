"""A corpus: plain, or with a tag on each token, as in ``bugs/NNS``."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from kb_loaders.english.spelling import normalise
from kb_loaders.english.tokens import words
from kb_loaders.errors import ReadError
from kb_loaders.text import lines

_TAGGED = re.compile(r"(.+)(?:[/_|]([^/_|]+)|\.([nvar]))")
# Penn, Brown, Universal and WordNet tags. Brown's may have a suffix, as in "nn-tl".
_OPEN_CLASSES = re.compile(
    r"(?:(?P<n>n|n[np].*|noun|propn)|(?P<v>v|vb.*|verb)|(?P<a>a|j|jj.*|adj)|(?P<r>r|rb.*|adv))",
    re.IGNORECASE,
)
PASSAGE, WRAPPED = 5_000, 50  # characters: the most in a piece, and the fewest in a wrapped line
_SAMPLE = 5_000  # tokens that tell whether a corpus is tagged


def corpus_files(path: Path) -> list[Path]:
    """The file itself, or the files under a folder, leaving out hidden ones and READMEs."""
    if not path.is_dir():
        return [path]
    files = sorted(
        file
        for file in path.rglob("*")
        if file.is_file()
        and file.stem.upper() not in ("README", "CONTENTS", "LICENSE")
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    )
    if not files:
        raise ReadError(f"{path} holds no files. Give a text file, or a folder of them.")
    return files


def passages(path: Path) -> Iterator[str]:
    """The running text of a file or folder, in pieces of bounded size.

    A line that begins in lower case goes on with the one before, as in text that was wrapped.
    """
    for file in corpus_files(path):
        held = ""
        for _, line in lines(file, in_pieces=True):
            is_wrapped = len(held) > WRAPPED and held[-1] not in ".!?" and line[:1].islower()
            if held and not is_wrapped:
                yield held
            held = f"{held}\n{line}" if is_wrapped else line.strip()
            while len(held) > PASSAGE:
                ends = (held.rfind(mark, PASSAGE // 2, PASSAGE) + 1 for mark in (". ", " "))
                cut = next(filter(None, ends), PASSAGE)
                yield held[:cut]
                held = held[cut:]
        if held:
            yield held


def is_tagged(files: Iterable[Path]) -> bool:
    """Whether most tokens at the start of a corpus carry a tag."""
    every = (
        token for file in files for _, line in lines(file, in_pieces=True) for token in line.split()
    )
    tokens = list(islice(every, _SAMPLE))
    return 2 * sum(bool(_TAGGED.fullmatch(token)) for token in tokens) > len(tokens)


def sentences(path: Path, tagged: bool) -> Iterator[list[str]]:
    """The keys on each line that has any: lower-case words, without punctuation.

    In tagged text, nouns, verbs, adjectives and adverbs become keys such as ``bug.n``.
    A phrase joined by underscores stays one key, with spaces.
    """
    for _, line in lines(path, in_pieces=True):  # some corpora are one long line
        keys = map(_tagged_key, line.split()) if tagged else _plain_keys(line)
        if sentence := [key for key in keys if any(map(str.isalnum, key))]:
            yield sentence


def _plain_keys(line: str) -> list[str]:
    # Normalise first, so that a curly apostrophe or a combining accent does not split a word.
    tokens = (normalise(token).replace(" ", "_") for token in line.split())
    return [word.replace("_", " ").strip() for word in words(" ".join(tokens))]


def _tagged_key(token: str) -> str:
    if not (match := _TAGGED.fullmatch(token)):
        return normalise(token)
    word = normalise(match[1])
    open_class = _OPEN_CLASSES.fullmatch(match[2] or match[3])
    return f"{word}.{open_class.lastgroup}" if open_class and word else word

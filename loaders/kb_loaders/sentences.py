"""Sentences with a target word: typed with asterisks, or as JSON, one on each line of a file."""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from kb_loaders.errors import ReadError
from kb_loaders.text import MAX_LINE, encoding_problem, open_text, report_encoding

MAX_TARGET = 200  # characters of a target or a candidate
MAX_CANDIDATES = 10_000
MAX_PASSAGE = 100_000  # characters
STANDARD_INPUT = Path("-")

MARKED = re.compile(r"(\*{1,2})(?P<target>[^*\s](?:[^*]*[^*\s])?)\1")
WITHIN_A_WORD = re.compile(r"(?<=[^\W_]|[\u0300-\u036f])(?!n['’]t\b)(?:[^\W_]|[\u0300-\u036f])")
PLACEHOLDER = re.compile(r"""\{(?:[{%]|[^"'{}]+\}|\}.)""")
NOT_TEXT = re.compile("[\ud800-\udfff]")  # what a byte becomes when it is not UTF-8
PLAIN_WORDS = r"\w+(?:[ '-]\w+)*"  # anything else that is protected is a regular expression

T = TypeVar("T")


@dataclass(frozen=True)
class MarkedSentence:
    """The target is text[start:end]."""

    text: str
    start: int
    end: int
    pos: str | None = None
    candidates: list[str] | None = None


def passage(fields: Mapping[str, Any], *, asterisks: bool = True) -> MarkedSentence | str:
    """Check a text to disambiguate. One in which no word is marked is given back as it is."""
    check_keys(fields, ["text", "start", "end", "pos"])
    text = fields.get("text")
    if isinstance(text, str) and len(text) > MAX_PASSAGE:
        raise ReadError(
            f"A text may have up to {MAX_PASSAGE:,} characters, and this has {len(text):,}. "
            "Give it in parts, such as paragraphs."
        )
    has_offsets = (fields.get("start"), fields.get("end")) != (None, None)
    if isinstance(text, str) and not has_offsets and not (asterisks and _is_marked(text)):
        if fields.get("pos"):
            raise ReadError('"pos" is for one word. Mark it with asterisks, or "start" and "end".')
        _check_limits(text, [""])
        return text
    return sentence(fields)


def sentence(fields: Mapping[str, Any]) -> MarkedSentence:
    """Check `text`, `start`, `end`, `pos` and `candidates`. Asterisks may stand for the offsets."""
    keys = ["text", "start", "end", "pos", "candidates"]
    check_keys(fields, keys)
    text, start, end, pos, candidates = map(fields.get, keys)
    if not isinstance(text, str):
        raise ReadError('Give the sentence as "text".')
    if has_asterisks := start is None and end is None:
        text, start, end = _unmarked(text)
    start, end = _offset(start), _offset(end)
    if not 0 <= start < end <= len(text) or not text[start:end].strip():
        raise ReadError(
            f'"start" {start} and "end" {end} mark no word in a text of {len(text)} characters. '
            "Count characters from 0, and end after the word's last."
            + ("" if text.isascii() else " An emoji is one character, though two UTF-16 units.")
        )
    if not has_asterisks and any(at and WITHIN_A_WORD.match(text, at) for at in (start, end)):
        raise ReadError(
            f"{text[start:end]!r}, from {start} to {end}, cuts a word. Count Unicode characters "
            "from 0, and not bytes or UTF-16 units, of which an emoji takes two."
        )
    if not isinstance(pos, str | None):
        raise ReadError('"pos" must be n, v, a or r.')
    if candidates is not None:
        if not isinstance(candidates, list | tuple) or {*map(type, candidates)} - {str}:
            raise ReadError('"candidates" must be a list of words, such as ["germ", "insect"].')
        candidates = list(dict.fromkeys(candidates))
    _check_limits(text, [text[start:end], *(candidates or ())])
    return MarkedSentence(text, start, end, pos or None, candidates)


def check_keys(fields: Mapping[str, Any], known: Sequence[str]) -> None:
    if unknown := [key for key in fields if key not in known]:
        raise ReadError(
            f"A request may have only {_quoted(known)}. Remove {_quoted(unknown[:10])}. "
            "Options are given once, beside the requests."
        )


def _quoted(keys: Sequence[str]) -> str:
    return ", ".join(json.dumps(str(key)[:40]) for key in keys)


def _is_marked(text: str) -> bool:
    """Whether asterisks mark a word. Those of 2*3 and 4*5 do not."""
    return any(
        not text[mark.start() - 1 : mark.start()].isalnum() for mark in MARKED.finditer(text)
    )


def is_whole_number(value: Any) -> bool:
    return not isinstance(value, bool) and issubclass(type(value), Real) and value % 1 == 0


def _offset(value: Any) -> int:
    if not is_whole_number(value):
        raise ReadError('"start" and "end" must both be whole numbers, without quotes.')
    return int(value)


def _unmarked(text: str) -> tuple[str, int, int]:
    marks = list(MARKED.finditer(text))
    if len(marks) != 1:
        raise ReadError(
            f"{len(marks) or 'No'} words are marked. Put asterisks around one, as in "
            '"I caught a *bug* last week", or give "start" and "end".'
        )
    start, target = marks[0].start(), marks[0]["target"]
    return text[:start] + target + text[marks[0].end() :], start, start + len(target)


def _check_limits(text: str, words: list[str]) -> None:
    if any(map(NOT_TEXT.search, (text, *words))):
        raise ReadError("This is not UTF-8 text. Save it as UTF-8.")
    if max(map(len, words)) > MAX_TARGET:
        raise ReadError(f"A target or a candidate may have up to {MAX_TARGET} characters.")
    if len(words) - 1 > MAX_CANDIDATES:
        raise ReadError(f"A sentence may have up to {MAX_CANDIDATES:,} candidates.")


def read_sentences(
    path: Path, check: Callable[[Mapping[str, Any]], T]
) -> Iterator[T | ReadError | None]:
    """For each line, what `check` makes of it, or what is wrong with it. None if it is empty."""
    with _standard_input() if path == STANDARD_INPUT else open_text(path) as text:
        report_encoding(path, text.encoding)
        for number, line in enumerate(_lines(text), 1):
            problem = encoding_problem(line, text.encoding)
            if problem and "\0" in line and number == 1:  # so it is no text file at all
                raise ReadError.at(path, number, problem)
            if len(line) > MAX_LINE:
                problem = f"the line passes the limit of {MAX_LINE:,} characters. Split it."
            try:
                if problem:
                    raise ReadError(problem)
                yield check(_parse(line.strip())) if line.strip() else None
            except ReadError as error:
                yield error


@contextmanager
def _standard_input() -> Iterator[io.TextIOWrapper]:
    """Always UTF-8, as its first line is answered before the others can be seen."""
    text = io.TextIOWrapper(sys.stdin.buffer, "utf-8-sig", "surrogateescape")
    try:
        yield text
    finally:
        text.detach()  # or it would close standard input


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    """A line that is too long comes cut, and the rest of it is skipped."""
    while line := text.readline(MAX_LINE + 1):
        yield line
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE)


def _parse(line: str) -> dict[str, Any]:
    advice = 'Write one object on each line, as in {"text": "a bug", "start": 2, "end": 5}.'
    if re.match(r"\[\s*({|$)", line) and not PLACEHOLDER.match(line, 1):
        raise ReadError(f"This is a JSON list. {advice}")
    if not line.startswith("{") or PLACEHOLDER.match(line):
        return {"text": line}
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "too deep or too large")
        raise ReadError(f"This is not valid JSON ({cause}). {advice}") from None
    return {key.lower(): value for key, value in fields.items()}

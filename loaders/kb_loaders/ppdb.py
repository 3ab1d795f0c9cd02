"""Paraphrase pairs as their source spells them: PPDB 1.0 and 2.0 packs, and tables."""

import logging
import math
import re
import sys
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import numpy as np

from kb_loaders.cells import HEAD, is_workbook
from kb_loaders.english.spelling import fold_ligatures, normalise
from kb_loaders.errors import ReadError
from kb_loaders.headings import NOUNS, could_be_headings
from kb_loaders.scores import TOP_SCORE, is_number, read_scores, table_weights, weights
from kb_loaders.tables import Row, read_table
from kb_loaders.tags import UNTAGGED, Tag, parse_tag
from kb_loaders.text import MAX_LINE, open_bytes, open_stream, too_long


def _side_headings(*marks: str) -> list[str]:
    """Headings for one side of a pair, such as "phrase A" and "left word"."""
    return [a + b for noun in NOUNS for mark in marks for a, b in ((noun, mark), (mark, noun))]


_LEFT = _side_headings("1", "a", "left", "first", "source")
_RIGHT = _side_headings("2", "b", "right", "second", "target")
COLUMNS = {
    "word": ("phrase", "source", "target", "term", "lemma", "headword", *_LEFT),
    "paraphrase": ("synonym", "substitute", *_RIGHT),
    "pos": ("part of speech", "tag"),
    "score": ("scores", "weight", "ppdb2.0score", "ppdb score"),
    "entailment": ("relation",),
}

_PACK_ROW = re.compile(rb"[^|\r\n]\|{3}[^|\r\n]+\|{3}[^|\r\n]")  # and not a table's empty cells
_FIELD = b" ||| "
_SCORE = b"PPDB2.0Score="
_PROBABILITY = re.compile(rb"(?:^| )p\(e\|f\)=(\S+)")  # as a negative logarithm


@dataclass(frozen=True)
class Pairs:
    """One array element for each row. Texts, tags and entailments are codes into the lists."""

    texts: list[str]
    tags: list[Tag]
    entailments: list[str]  # "" for none
    left: np.ndarray
    right: np.ndarray
    tag: np.ndarray
    entailment: np.ndarray
    score: np.ndarray  # NaN for none
    weight: np.ndarray  # 0 to 1
    version: str  # "1.0" and "2.0" list each direction for itself; a "table" need not
    skipped: Counter[str] = field(default_factory=Counter)


def read_pairs(
    path: Path, progress: Callable[[int], None] = lambda rows: None, *, headless: bool = False
) -> Pairs:
    """Read a pack or a table, plain or gzipped. `progress` is told the rows read so far.

    Unless a table is known to be `headless`, a first row that could be headings is refused.
    """
    with open_bytes(path) as file:
        is_pack = _PACK_ROW.search(file.read(4096)) and not is_workbook(path)
    pairs = _read_pack(path, progress) if is_pack else _read_table(path, headless)
    if not len(pairs.left):
        raise ReadError(
            f"{path} holds no pairs. Give a PPDB pack, or a table with a word and its paraphrase "
            "in each row, separated by a tab, comma or semicolon."
        )
    return pairs


def _codes() -> defaultdict[Any, int]:
    """Numbers each key as it is first seen."""
    return defaultdict(count().__next__)


def _columns(codes: array) -> dict[str, Any]:
    columns = np.frombuffer(codes, np.int32).reshape(-1, 4).T
    return dict(zip(("left", "right", "tag", "entailment"), columns, strict=True))


def _read_pack(path: Path, progress: Callable[[int], None]) -> Pairs:
    """LHS ||| phrase ||| paraphrase ||| features ||| alignment, and in 2.0 ||| entailment.

    Nearly all of a row is features that we do not use, so they are neither split nor decoded.
    """
    texts, tags, entailments = _codes(), _codes(), _codes()
    codes, scores, logs = array("i"), array("d"), array("d")
    with open_stream(path) as stream:
        for number, line in enumerate(iter(partial(stream.readline, MAX_LINE + 1), b""), 1):
            if len(line) > MAX_LINE:
                raise too_long(path, number)
            try:
                tag, left, right, rest = line.split(_FIELD, 3)
                features, _, last = rest.rsplit(_FIELD, 2)
                score = float(features[: features.index(b" ")].split(_SCORE)[1])
            except (ValueError, IndexError):
                if not line.strip(b"\xef\xbb\xbf \t\r\n"):
                    continue
                tag, left, right, score, log, last = _unusual_row(path, number, line)
                if log is not None:
                    logs.extend((len(scores), log))
            codes.fromlist([texts[left], texts[right], tags[tag], entailments[last]])
            scores.append(score)
            if not number % 100_000:
                progress(number)

    values = np.frombuffer(scores)
    values = np.where(np.isfinite(values), values, np.nan)
    weight = weights(values, TOP_SCORE)
    places, negative_logs = np.frombuffer(logs).reshape(-1, 2).T
    weight[places.astype(int)] = np.exp(-negative_logs)
    return Pairs(
        [text.decode(errors="replace") for text in texts],
        [parse_tag(tag.decode("utf-8-sig", "replace")) or UNTAGGED for tag in tags],
        [label.decode(errors="replace").strip().removeprefix("NA") for label in entailments],
        **_columns(codes),
        score=values,
        weight=weight,
        version="1.0" if len(places) == len(values) else "2.0",
    )


def _unusual_row(
    path: Path, number: int, line: bytes
) -> tuple[bytes, bytes, bytes, float, float | None, bytes]:
    """Tag, phrase, paraphrase, score, -log p and entailment of a row that is not plain 2.0."""
    fields = [field.strip() for field in line.split(b"|||")]
    if len(fields) in (5, 6) and fields[0].endswith(b"]"):
        tag, left, right, features = fields[:4]
        if score := re.search(re.escape(_SCORE) + rb"(\S+)", features):
            if len(fields) == 6 and (value := _number(score[1])) is not None:
                return tag, left, right, value, None, fields[5]
        elif (log := _PROBABILITY.search(features)) and (value := _number(log[1])) is not None:
            return tag, left, right, math.nan, None if math.isnan(value) else abs(value), b""
    raise ReadError.at(
        path,
        number,
        "expected `[TAG] ||| phrase ||| paraphrase ||| features ||| alignment`, with p(e|f) among "
        "the features (PPDB 1.0), or with PPDB2.0Score and `||| entailment` (2.0). If the pack is "
        "cut short, download it again. If it has another layout, save it as a table of word, "
        "paraphrase, pos and score.",
    )


def _number(text: bytes) -> float | None:
    try:
        return math.nan if text == b"NA" else float(text)
    except ValueError:
        return None


def _read_table(path: Path, headless: bool) -> Pairs:
    texts, tags, entailments = _codes(), _codes(), _codes()
    codes, scores = array("i"), []
    first_lines: dict[str, int] = {}  # of each score, as it is written
    skipped: Counter[str] = Counter()
    rows = read_table(path, COLUMNS, required=("word", "paraphrase"))
    head = list(islice(rows, HEAD))
    if not headless:
        _check_first_pair(head)
    for row in chain(head, rows):
        word, paraphrase, _, _, entailment = row.cells.values()
        if word.startswith("# "):
            skipped["comment"] += 1
            continue
        if not word or not paraphrase:
            skipped["no word or no paraphrase"] += 1
            continue
        word, paraphrase = fold_ligatures(word), fold_ligatures(paraphrase)
        tag, score = _tag_and_score(row)
        codes.extend((texts[word], texts[paraphrase], tags[tag], entailments[entailment]))
        scores.append(sys.intern(score))
        first_lines.setdefault(score, row.line)

    value_of = read_scores(path, first_lines, exact=is_workbook(path))
    values = np.array([value_of[score] for score in scores], float)
    return Pairs(
        list(texts),
        list(tags),
        list(entailments),
        **_columns(codes),
        score=values,
        weight=table_weights(path, values),
        version="table",
        skipped=skipped,
    )


def _check_first_pair(head: list[Row]) -> None:
    """Keep headings that we do not know from passing for a pair."""
    rows = [row for row in head if row.cells["word"] and row.cells["paraphrase"]]
    if not rows or rows[0].has_header or is_number(rows[0].cells["score"]):
        return
    third = rows[0].cells["pos"]
    if third and (is_number(third) or parse_tag(third)):
        return
    first, *rest = ((row.cells["word"], row.cells["paraphrase"]) for row in rows)
    both = f"{first[0]!r} and {first[1]!r}"
    if could_be_headings(*first) or _stands_out(first, list(chain(*rest))):
        raise rows[0].error(
            f"{both} could be headings or a pair. Head the columns word and paraphrase."
        )
    # Any two English words could be headings, so it is always said.
    advice = f"{both} are read as a pair. If they are headings, write word and paraphrase."
    logging.getLogger("kb").info("%s", rows[0].error(advice))


def _stands_out(first: Sequence[str], below: Sequence[str]) -> bool:
    """Whether the first row alone has capitals, or alone has a text that is not English."""
    from wordfreq import word_frequency  # noqa: PLC0415  # slow to import

    def are_english(texts: Sequence[str]) -> bool:
        return all(word_frequency(normalise(text), "en") for text in texts)

    if all(text[0].isupper() for text in first) and "".join(below).islower():
        return True
    return bool(below) and are_english(below) and not are_english(first)


def _tag_and_score(row: Row) -> tuple[Tag, str]:
    _, _, pos, score, entailment = row.cells.values()
    if entailment and not row.has_header and is_number(entailment):
        raise row.error(
            f"the score and the entailment are {score!r} and {entailment!r}. If that is one "
            "number, write it without a comma. If not, name each column in a header row."
        )
    if (tag := parse_tag(pos)) is not None:
        return tag, score
    if not score and is_number(pos):  # no header and no tags
        return UNTAGGED, pos
    raise row.error(
        f"{pos!r} is not a part of speech. Use n, v, a, r, a Penn tag or nothing, and head the "
        "columns word, paraphrase, pos and score."
    )

"""Opening people's files: plain or gzipped, in UTF-8, UTF-16 or Windows-1252."""

import gzip
import hashlib
import io
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from isal import igzip, isal_zlib

from kb_loaders.errors import ReadError

MAX_LINE = 1_000_000  # characters; a PPDB row has about 900
SAMPLE = 1 << 24  # bytes from which the encoding is told
ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252")

DAMAGE: tuple[Any, ...] = (EOFError, UnicodeDecodeError, gzip.BadGzipFile, isal_zlib.error)
_GZIP = b"\x1f\x8b"
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", re.IGNORECASE)
_BARE_CARRIAGE_RETURN = re.compile(rb"[^\r\n]*\r+[^\r\n]")
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")  # NUL, or a byte that could not be decoded
_SAVE_AGAIN = 'Save the file as UTF-8 (in Excel, "CSV UTF-8").'

log = logging.getLogger("kb")


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a file, inflating it if it is gzipped. A fault in reading becomes a ReadError."""
    try:
        with path.open("rb") as file:
            start = file.peek(512)
            if is_web_page(start):
                raise ReadError(
                    f"{path} is a web page, probably an error page saved in place of the data. "
                    "Download it again."
                )
            yield igzip.open(file) if start.startswith(_GZIP) else file
    except DAMAGE as error:
        raise ReadError(
            f"{path} is cut short or damaged ({error}). Download or save it again."
        ) from error
    except OSError as error:
        if error.filename != str(path):
            raise
        raise ReadError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def is_web_page(start: bytes) -> bool:
    return bool(_WEB_PAGE.match(start))


@contextmanager
def open_stream(path: Path) -> Iterator["io.BufferedReader[Any]"]:
    """Open a large file whose lines are read as bytes, which is faster than decoding them."""
    with open_bytes(path) as file:
        stream = io.BufferedReader(cast(io.RawIOBase, file), 1 << 18)
        if _BARE_CARRIAGE_RETURN.match(stream.peek()):
            raise ReadError(f"{path} has old Mac line ends. Save it with Unix or Windows ones.")
        yield stream


@contextmanager
def open_text(path: Path) -> Iterator[io.TextIOWrapper]:
    """Open a text file. Bad bytes come as surrogates, which `encoding_problem` reports."""
    import chardet  # here, as most commands read no file

    with open_bytes(path) as file:
        stream = io.BufferedReader(cast(io.RawIOBase, file), SAMPLE)
        found = chardet.detect(stream.peek(), max_bytes=SAMPLE, include_encodings=ENCODINGS)
        encoding = "utf-8" if found["encoding"] in ("ascii", None) else found["encoding"]
        yield io.TextIOWrapper(stream, encoding, "surrogateescape")


def lines(path: Path, *, in_pieces: bool = False) -> Iterator[tuple[int, str]]:
    """Yield (number from 1, line without its ending), empty lines included.

    A line over the limit is refused, unless it may come `in_pieces`, each with a number.
    """
    with open_text(path) as text:
        report_encoding(path, text.encoding)
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            if problem := encoding_problem(line, text.encoding):
                raise ReadError.at(path, number, problem)
            if len(line) > MAX_LINE and not in_pieces:
                raise too_long(path, number)
            yield number, line.rstrip("\n")


def report_encoding(path: Path, encoding: str) -> None:
    """Warn of Windows-1252, as the code page of any other alphabet passes for it."""
    if encoding == "Windows-1252":
        advice = "If its language is not a Western European one, save it as UTF-8."
        log.warning("%s is read as Windows-1252. %s", path, advice)


def encoding_problem(line: str, encoding: str) -> str | None:
    """What is wrong with a line that was decoded from this encoding, and the remedy."""
    if line.isascii() and "\0" not in line:
        return None
    if _NOT_TEXT.search(line):
        return f"this is not {encoding.upper().removesuffix('-SIG')} text. {_SAVE_AGAIN}"
    if encoding == "Windows-1252" and "\ufffd" not in line.encode(encoding).decode(
        errors="replace"
    ):
        return f"this line is UTF-8, and others are not. {_SAVE_AGAIN}"
    return None


def too_long(path: Path, line: int) -> ReadError:
    return ReadError.at(
        path, line, f"the line passes the limit of {MAX_LINE:,} characters. Is this the right file?"
    )


def checksum(paths: Iterable[Path]) -> str:
    """SHA-256 over the contents of files, in the order given."""
    digest = hashlib.sha256()
    for path in paths:
        if not path.is_file():  # a pipe could not be read a second time
            raise ReadError(f"Cannot read {path}: it is missing, or is not a plain file.")
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()

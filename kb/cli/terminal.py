"""The encoding of the standard streams and arguments, and the signals that stop a command."""

import io
import os
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType

import click

# Windows has no SIGHUP.
STOPS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def prepare_streams() -> None:
    """Files and pipes get UTF-8. A terminal gets an escape for a character that it lacks."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        encoding = None if sys.stdout.isatty() else "utf-8"
        sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.isatty():
        sys.stdin.reconfigure(errors="replace")


def require_text(arguments: Iterable[str]) -> None:
    """Refuse bytes that could not be decoded, except in the name of a file that exists."""
    for argument in arguments:
        path = Path(argument.partition("=")[2] if argument.startswith("--") else argument)
        if not _is_text(argument) and not _is_found(path):
            shown = os.fsencode(argument).decode(errors="backslashreplace")
            raise click.ClickException(
                f"The argument '{shown}' is not {sys.getfilesystemencoding().upper()} text. Set "
                "the terminal to that encoding, or set LANG to match the terminal's."
            )


@contextmanager
def tidy_stops() -> Iterator[None]:
    """Let `kill` and a closed terminal unwind the command as Ctrl-C does, so that it clears up."""

    def stop(number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        sys.exit(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    ours = [one for one in STOPS if is_main and signal.getsignal(one) == signal.SIG_DFL]
    for number in ours:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)


def _is_text(text: str) -> bool:
    return not any("\ud800" <= character <= "\udfff" for character in text)


def _is_found(path: Path) -> bool:
    """Whether the part of a path that is not text is on disk."""
    odd = next((part for part in (path, *path.parents) if not _is_text(part.name)), None)
    return odd is not None and os.access(odd, os.F_OK)

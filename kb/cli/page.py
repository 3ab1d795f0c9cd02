"""Text laid out as in a dictionary: wrapped, with hanging indents, and coloured on a terminal."""

import shutil
from collections.abc import Iterable, Sequence
from typing import Any

import click

WIDEST = 100
MARGIN = 5
LABEL = 13

Phrase = list[str]  # styled words, between which a line may break


def phrase(text: str, **style: Any) -> Phrase:
    """The words of a text. A control character in it is shown, and not sent to the terminal."""
    words = (word if word.isprintable() else repr(word)[1:-1] for word in text.split())
    return [click.style(word, **style) if style else word for word in words]


def marked(word: str, is_offensive: bool) -> str:
    return f"{word} (offensive)" if is_offensive else word


def series(items: Sequence[Phrase], limit: int | None = None) -> Phrase:
    """Items with commas between them, each kept on one line, and a count of those left out."""
    shown = [" ".join(item) for item in items[:limit]]
    more = [click.style(f"and {len(items) - len(shown):,} more", dim=True)]
    joined = [f"{item}," for item in shown[:-1]] + shown[-1:]
    return joined + (more if len(shown) < len(items) else [])


class Page:
    def __init__(self) -> None:
        self.width = min(shutil.get_terminal_size((WIDEST, 0)).columns, WIDEST)
        self._lines: list[str] = []

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def heading(self, title: str, remarks: Iterable[str]) -> None:
        self.gap()
        words = phrase(title, bold=True, fg="cyan") + phrase(f"· {' · '.join(remarks)}", dim=True)
        rule = "─" * max(0, self.width - _length(" ".join(words)) - 1)
        self._flow("", [*words, click.style(rule, dim=True)] if rule else words)
        self.gap()

    def text(self, words: Phrase, number: str = "") -> None:
        self._flow(click.style(number.rjust(MARGIN - 2), bold=True) + "  ", words)

    def field(self, label: str, words: Phrase, width: int = LABEL) -> None:
        """A labelled line, unless there is nothing to put on it."""
        if words:
            self._flow(" " * MARGIN + click.style(f"{label} ".ljust(width), dim=True), words)

    def _flow(self, start: str, words: Phrase) -> None:
        indent = _length(start)
        line, used = start, indent
        for word in words:
            size = _length(word)
            if used > indent and used + size > self.width:
                self._lines.append(line.rstrip())
                line, used = " " * indent, indent
            line, used = f"{line}{word} ", used + size + 1
        self._lines.append(line.rstrip())


def _length(styled: str) -> int:
    return len(click.unstyle(styled))

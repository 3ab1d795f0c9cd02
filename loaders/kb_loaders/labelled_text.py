"""A request to augment: a text, or tokens with their labels, and what must stay in it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from kb_loaders.errors import ReadError
from kb_loaders.protection import Protection, Spans
from kb_loaders.sentences import check_keys, passage

OUTSIDE = "O"  # the label of a token that is in no span


@dataclass(frozen=True)
class LabelledText:
    """Tokens are read as a text with one space between them. `kept` has spans of that text."""

    text: str
    kept: Spans
    tokens: list[str] | None = None
    labels: list[str] | None = None

    def aligned(
        self, edits: Sequence[tuple[int, int, str]]
    ) -> tuple[list[str] | None, list[str] | None]:
        """The tokens and labels after edits, in order, that touch no labelled token."""
        if self.tokens is None:
            return None, None
        pieces = [[token] for token in self.tokens]
        places, edited = _places(self.tokens), dict[int, str]()
        for start, end, new in reversed(edits):
            for at, (first, last) in enumerate(places):
                if max(start, first) < min(end, last) or start == end == last:
                    old = edited.get(at, self.tokens[at])
                    edited[at] = old[: max(start - first, 0)] + new + old[end - first :]
                    pieces[at], new = edited[at].split(), ""
        tokens = [piece for some in pieces for piece in some]
        if self.labels is None:
            return tokens, None
        return tokens, [x for x, some in zip(self.labels, pieces, strict=True) for _ in some]


def labelled_text(fields: Mapping[str, Any], spans: Iterable[tuple[int, int]] = ()) -> LabelledText:
    """Check `text` or `tokens`, `labels` and `protect`. `spans` are protected too."""
    check_keys(fields, ["text", "tokens", "labels", "protect"])
    text, tokens, labels = fields.get("text"), _list(fields, "tokens"), _list(fields, "labels")
    if tokens is not None:
        if text is not None:
            raise ReadError('Give "text" or "tokens", and not both.')
        text = " ".join(tokens)
    if labels is not None and (tokens is None or len(labels) != len(tokens)):
        raise ReadError(
            f'There are {len(labels)} "labels" and {len(tokens or ())} "tokens". '
            f'Give each token a label, which is "{OUTSIDE}" outside the spans.'
        )
    text = str(passage({"text": text}, asterisks=False))
    protection = Protection.of(fields.get("protect"))
    kept = _in_characters([*spans, *protection.spans], text, tokens) + protection.matches(text)
    if tokens and labels:
        kept += [place for place, x in zip(_places(tokens), labels, strict=True) if x != OUTSIDE]
    return LabelledText(text, kept, tokens, labels)


def _list(fields: Mapping[str, Any], key: str) -> list[str] | None:
    if (given := fields.get(key)) is None:
        return None
    if isinstance(given, Iterable) and not isinstance(given, str | Mapping):
        items = list(given)
        if all(isinstance(item, str) for item in items):
            return items
    example = '["play", "jazz"]' if key == "tokens" else '["O", "B-GENRE"]'
    raise ReadError(f'"{key}" must be a list of strings, such as {example}.')


def _in_characters(spans: Spans, text: str, tokens: list[str] | None) -> Spans:
    """Check spans, and turn those that count tokens into offsets in the text."""
    size, unit = (len(text), "characters") if tokens is None else (len(tokens), "tokens")
    for start, end in spans:
        if not 0 <= start < end <= size:
            raise ReadError(
                f"Cannot protect [{start}, {end}] in a text of {size} {unit}. "
                f"Count {unit} from 0, and end after the last."
            )
    if tokens is None:
        return spans
    places = _places(tokens)
    return [(places[start][0], places[end - 1][1]) for start, end in spans]


def _places(tokens: Sequence[str]) -> Spans:
    ends = accumulate(len(token) + 1 for token in tokens)
    return [(end - 1 - len(token), end - 1) for token, end in zip(tokens, ends, strict=True)]

"""Texts varied with strict synonyms."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from numbers import Real
from typing import Any, overload

from kb.api.ranking import RankerOptions, chosen_ranker
from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.api.substitutes import edits
from kb.defaults import SAFE
from kb.errors import InputError
from kb.options import listing
from kb.results.substituting import Augmentation, Variant
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb_analytics.snapshot import Overlay
from kb_analytics.substitutes.augmenter import Augmenter
from kb_analytics.substitutes.replacements import Replacement, Replacer
from kb_loaders.labelled_text import LabelledText, labelled_text
from kb_loaders.protection import Protection
from kb_loaders.sentences import NOT_TEXT

MOST_VARIANTS = 1_000

Request = str | Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class AugmentOptions(RankerOptions):
    """Which words are replaced.

    Args:
        rate: The share of the content words to replace. Above 0, one is, if any can be.
        seed: A text's result depends on this, and not on the other texts.
        min_score: How sure it must be of a word's sense. From 0.5 down, looser words come in.
        protect: Words, regular expressions, or spans as (start, end), that must stay.
    """

    rate: float = 0.3
    seed: int = 0
    min_score: float = SAFE
    protect: str | re.Pattern[str] | Iterable[str | re.Pattern[str] | Sequence[int]] = ()


@listing(AugmentOptions)
def augment(session: Session, texts: Request | Iterable[Request], **options: Any) -> list[Any]:
    """Return each text with some of its content words replaced. `variants` tells which.

    Names, function words, placeholders, markup and code stay, as do spacing and punctuation.

    Args:
        texts: One text or many, as for `variants`. Tokens come back as a dictionary of `tokens`
            and `labels`.
        {options}

    Raises:
        InputError: An item is not text, or an option is out of range.
        StateError: The encoder or the vectors are not loaded.
    """
    given: list[Any] = [texts] if is_single(texts) else list(texts)
    check, vary = _checker_and_augmenter(session, 1, AugmentOptions(**options))
    requests = []
    for one in given:
        if not isinstance(one, str | Mapping) or (isinstance(one, str) and NOT_TEXT.search(one)):
            raise InputError(f"Only text can be augmented, not {one!r}. Leave that out.")
        requests.append(check(one if isinstance(one, Mapping) else {"text": one}))
    found = in_batches(vary, requests, "Augmenting", session.progress)
    return [
        one.text if one.tokens is None else {"tokens": one.tokens, "labels": one.labels}
        for one in (each.variants[0] if each.variants else each for each in found)
    ]


@overload
def variants(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, texts: Request, **options: Any
) -> Augmentation: ...


@overload
def variants(session: Session, texts: Iterable[Request], **options: Any) -> Table[Augmentation]: ...


@listing(AugmentOptions)
def variants(
    session: Session, texts: Any, *, n: int = 1, **options: Any
) -> Augmentation | Table[Augmentation]:
    """Return distinct variants of a text, as `augment` makes them, each with its edits.

    Args:
        texts: A text, or a dictionary of `text` or `tokens`, with any `labels` of the tokens and a
            `protect` of its own. Only tokens labelled `O` may change. Many give a list.
        n: How many variants. There are fewer if the text does not allow so many.
        {options}

    Raises:
        InputError: An item is not text or is too long, or an option is out of range.
    """
    check, vary = _checker_and_augmenter(session, n, AugmentOptions(**options))
    found = Table(in_batches(vary, checked(texts, check), "Augmenting", session.progress))
    return found[0] if is_single(texts) else found


@listing(AugmentOptions)
def variants_file(
    session: Session, path: Location, *, n: int = 1, **options: Any
) -> Iterator[Augmentation]:
    """Yield the variants of every line of a file, in order. A bad one gets an `error`.

    Args:
        path: Plain text, or a JSON object as for `variants`, on each line; `-` is standard input.
        n: How many variants. There are fewer if the text does not allow so many.
        {options}

    Raises:
        InputError: The file cannot be read, or an option is out of range.
    """
    check, vary = _checker_and_augmenter(session, n, AugmentOptions(**options))
    yield from answered_lines(session, path, check, vary, Augmentation)


def _checker_and_augmenter(
    session: Session, n: int, options: AugmentOptions
) -> tuple[Callable[..., LabelledText], Callable[..., Iterator[Augmentation]]]:
    """Check the options. Give the functions that check a request, and vary a batch, by them."""
    if not _is_share(options.rate):
        raise InputError(f"The rate is a share of the words, from 0 to 1, not {options.rate!r}.")
    if not _is_share(options.min_score):
        raise InputError(f"The least score is a chance, from 0 to 1, not {options.min_score!r}.")
    if not isinstance(n, int) or not 1 <= n <= MOST_VARIANTS:
        raise InputError(f"Ask for 1 to {MOST_VARIANTS:,} variants, not {n}.")
    protection = Protection.of(options.protect)
    check = partial(labelled_text, spans=protection.spans)
    return check, partial(_augmentations, session, n, protection, options)


def _augmentations(
    session: Session,
    n: int,
    protection: Protection,
    options: AugmentOptions,
    requests: Sequence[LabelledText],
) -> Iterator[Augmentation]:
    substituter, ranker = chosen_ranker(session, options)
    other_ranker = None if options.ranker == "default" else ranker
    replacer = Replacer(substituter, options.min_score, other_ranker)
    augmenter = Augmenter(replacer, n, options.rate, options.seed)
    docs = substituter.reader.read([request.text for request in requests])
    for request, doc in zip(requests, docs, strict=True):
        found = augmenter.variants(doc, request.kept + protection.matches(doc.text))
        varied = Table(
            _variant(substituter.reader.overlay, request, *variant) for variant in found.items()
        )
        yield Augmentation(doc.text, varied, tokens=request.tokens, labels=request.labels)


def _variant(
    overlay: Overlay, request: LabelledText, text: str, replacements: Sequence[Replacement]
) -> Variant:
    every = (edit for replacement in replacements for edit in edits(overlay, *replacement))
    in_order = Table(sorted(every, key=lambda edit: (edit.start, edit.end)))
    return Variant(text, in_order, *request.aligned([(e.start, e.end, e.new) for e in in_order]))


def _is_share(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1

"""Texts varied with substitutes that are safe."""

import re
from collections.abc import Iterable, Iterator, Sequence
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
from kb_analytics.models import shipped_arrays
from kb_analytics.substitutes.augmenter import Augmenter
from kb_analytics.substitutes.config import PLAIN_WORDS
from kb_analytics.substitutes.safety import Replacement, SafetyModel
from kb_loaders.english.inflection import inflect
from kb_loaders.sentences import NOT_TEXT, whole_text

MOST_VARIANTS = 1_000


@dataclass(frozen=True, kw_only=True)
class AugmentOptions(RankerOptions):
    """Which words are replaced.

    Args:
        rate: The share of the content words to replace. Above 0, one is, if any can be.
        seed: A text's result depends on this, and not on the other texts.
        min_score: The least chance that a replacement is good. Other words are left alone.
        protect: Words, or regular expressions, that must stay.
    """

    rate: float = 0.3
    seed: int = 0
    min_score: float = SAFE
    protect: str | re.Pattern[str] | Iterable[str | re.Pattern[str]] = ()


@listing(AugmentOptions)
def augment(session: Session, texts: str | Iterable[str], **options: Any) -> list[str]:
    """Return each text with some of its content words replaced. `variants` tells which.

    Names, function words, placeholders, markup and code stay, as do spacing and punctuation.

    Args:
        texts: One text, or many.
        {options}

    Raises:
        InputError: An item is not text, or an option is out of range.
        StateError: The encoder or the vectors are not loaded.
    """
    given: list[Any] = [texts] if is_single(texts) else list(texts)
    if wrong := [text for text in given if not isinstance(text, str) or NOT_TEXT.search(text)]:
        raise InputError(f"Only text can be augmented, not {wrong[0]!r}. Leave that out.")
    vary = _varying(session, 1, AugmentOptions(**options))
    found = zip(given, in_batches(vary, given, "Augmenting", session.progress), strict=True)
    return [one.variants[0].text if one.variants else text for text, one in found]


@overload
def variants(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, texts: str, **options: Any
) -> Augmentation: ...


@overload
def variants(session: Session, texts: Iterable[str], **options: Any) -> Table[Augmentation]: ...


@listing(AugmentOptions)
def variants(
    session: Session, texts: Any, *, n: int = 1, **options: Any
) -> Augmentation | Table[Augmentation]:
    """Return distinct variants of a text, as `augment` makes them, each with its edits.

    Args:
        texts: One text. Many give a list.
        n: How many variants. There are fewer if the text does not allow so many.
        {options}

    Raises:
        InputError: An item is not text or is too long, or an option is out of range.
    """
    given, vary = checked(texts, whole_text), _varying(session, n, AugmentOptions(**options))
    found = Table(in_batches(vary, given, "Augmenting", session.progress))
    return found[0] if is_single(texts) else found


@listing(AugmentOptions)
def variants_file(
    session: Session, path: Location, *, n: int = 1, **options: Any
) -> Iterator[Augmentation]:
    """Yield the variants of every line of a file, in order. A bad one gets an `error`.

    Args:
        path: Plain text or {"text"} on each line; `-` is standard input.
        n: How many variants. There are fewer if the text does not allow so many.
        {options}

    Raises:
        InputError: The file cannot be read, or an option is out of range.
    """
    vary = _varying(session, n, AugmentOptions(**options))
    yield from answered_lines(session, path, whole_text, vary, Augmentation)


def _varying(session: Session, n: int, options: AugmentOptions) -> partial[Iterator[Augmentation]]:
    """Check the options, and give the function that varies a batch of texts by them."""
    if not _is_share(options.rate):
        raise InputError(f"The rate is a share of the words, from 0 to 1, not {options.rate!r}.")
    if not _is_share(options.min_score):
        raise InputError(f"The least score is a chance, from 0 to 1, not {options.min_score!r}.")
    if not isinstance(n, int) or not 1 <= n <= MOST_VARIANTS:
        raise InputError(f"Ask for 1 to {MOST_VARIANTS:,} variants, not {n}.")
    protect = () if options.protect is None else options.protect
    patterns = [*map(_pattern, [protect] if isinstance(protect, str | re.Pattern) else protect)]
    return partial(_augmentations, session, n, patterns, options)


def _augmentations(
    session: Session,
    n: int,
    protect: Sequence[re.Pattern[str]],
    options: AugmentOptions,
    texts: Sequence[str],
) -> Iterator[Augmentation]:
    substituter, ranker = chosen_ranker(session, options)
    weights = shipped_arrays(session.store, "safety")
    safety = SafetyModel(substituter, weights, None if options.ranker == "default" else ranker)
    augmenter = Augmenter(safety, n, options.rate, options.seed, options.min_score, protect)
    for doc in substituter.reader.read(texts):
        found = augmenter.variants(doc)
        yield Augmentation(doc.text, Table(map(_variant, found, found.values())))


def _variant(text: str, replacements: Sequence[Replacement]) -> Variant:
    every = (edit for replacement in replacements for edit in edits(*replacement))
    return Variant(text, Table(sorted(every, key=lambda edit: (edit.start, edit.end))))


def _is_share(value: Any) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= 1


def _pattern(protected: str | re.Pattern[str]) -> re.Pattern[str]:
    """Plain words are protected whole, in any letter case and in the plural."""
    if isinstance(protected, str) and re.fullmatch(PLAIN_WORDS, protected):
        forms = f"{protected}(?:e?s)?|{inflect(protected.lower(), 'NNS')}".replace(" ", r"\s+")
        return re.compile(rf"\b(?:{forms})\b", re.IGNORECASE)
    try:
        return re.compile(protected)
    except (re.error, TypeError) as error:
        raise InputError(
            f"Cannot protect {protected!r}: {error}. Give words, or a regular expression with a "
            "backslash before any sign that stands for itself."
        ) from error

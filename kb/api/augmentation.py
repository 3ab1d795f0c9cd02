"""Texts varied with substitutes that are safe."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from numbers import Real
from typing import Any

from kb.api.rankers import chosen_ranker
from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.errors import InputError
from kb.results.substituting import Augmentation
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb.substitution.augmenting import Augmenter
from kb_analytics.models import shipped_arrays
from kb_analytics.substitutes.config import PLAIN_WORDS, AugmentConfig
from kb_analytics.substitutes.safety import SafetyModel
from kb_loaders.english.inflection import inflect
from kb_loaders.sentences import NOT_TEXT, whole_text

MOST_VARIANTS = 1_000


def variants(
    session: Session, texts: Any, config: AugmentConfig
) -> Augmentation | Table[Augmentation]:
    """Distinct variants of a text. Many texts, a list."""
    given = checked(texts, whole_text)
    augmenter = _augmenter(session, config)
    found = Table(in_batches(augmenter.augmentations, given, "Augmenting", session.progress))
    return found[0] if is_single(texts) else found


def variants_file(
    session: Session, path: Location, config: AugmentConfig
) -> Iterator[Augmentation]:
    """A result for each line of a file that is not empty."""
    augmenter = cache(lambda: _augmenter(session, config))
    return answered_lines(
        path,
        whole_text,
        lambda batch: augmenter().up_to_date().augmentations(batch),
        lambda error: Augmentation(error=error),
    )


def augment(session: Session, texts: str | Iterable[str], config: AugmentConfig) -> list[str]:
    """Each text's first variant, or the text itself if it has none."""
    given: list[Any] = [texts] if is_single(texts) else list(texts)
    if wrong := [text for text in given if not isinstance(text, str) or NOT_TEXT.search(text)]:
        raise InputError(f"Only text can be augmented, not {wrong[0]!r}. Leave that out.")
    found = in_batches(
        _augmenter(session, config).augmentations, given, "Augmenting", session.progress
    )
    return [
        next((v.text for v in one.variants), text) for text, one in zip(given, found, strict=True)
    ]


def _augmenter(session: Session, config: AugmentConfig) -> Augmenter:
    if not _is_share(config.rate):
        raise InputError(f"The rate is a share of the words, from 0 to 1, not {config.rate!r}.")
    if not _is_share(config.min_score):
        raise InputError(f"The least score is a chance, from 0 to 1, not {config.min_score!r}.")
    if not isinstance(config.n, int) or not 1 <= config.n <= MOST_VARIANTS:
        raise InputError(f"Ask for 1 to {MOST_VARIANTS:,} variants, not {config.n}.")
    protect = () if config.protect is None else config.protect
    patterns = [*map(_pattern, [protect] if isinstance(protect, str | re.Pattern) else protect)]
    substituter, ranker = chosen_ranker(
        session, config.ranker, config.inventory, config.models, offensive=config.offensive
    )
    safety = SafetyModel(
        substituter, shipped_arrays("safety"), None if config.ranker == "default" else ranker
    )
    return Augmenter(safety, config.n, config.rate, config.seed, config.min_score, patterns)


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

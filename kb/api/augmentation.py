"""Texts varied with substitutes that are safe."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from numbers import Real
from typing import Any, overload

from kb.api.rankers import chosen_ranker
from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.defaults import SAFE
from kb.errors import InputError
from kb.results.substituting import Augmentation
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb.substitution.augmenting import Augmenter
from kb_analytics.models import shipped_arrays
from kb_analytics.substitutes.config import PLAIN_WORDS, AugmentConfig, Protected, RankerConfig
from kb_analytics.substitutes.safety import SafetyModel
from kb_loaders.english.inflection import inflect
from kb_loaders.sentences import NOT_TEXT, whole_text

MOST_VARIANTS = 1_000


@overload
def variants(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, texts: str, *, n: int = 1, **options: Any
) -> Augmentation: ...


@overload
def variants(
    session: Session, texts: Iterable[str], *, n: int = 1, **options: Any
) -> Table[Augmentation]: ...


def variants(  # type: ignore[misc]
    session: Session,
    texts: Any,
    *,
    n: int = 1,
    rate: float = 0.3,
    seed: int = 0,
    min_score: float = SAFE,
    protect: Protected = (),
    offensive: bool = False,
    ranker: str = "default",
    inventory: str | None = None,
    vectors: str = "default",
    encoder: Location | None = None,
    language_model: Location | None = None,
    corpus: Location | None = None,
    parses: Location | None = None,
    sense_model: str = "default",
) -> Augmentation | Table[Augmentation]:
    """Return distinct variants of a text, as `augment` makes them, each with its edits.

    Args:
        texts: One text. Many give a list.
        n: How many variants. There are fewer if the text does not allow so many.
        rate: The share of the content words to replace. Above 0, one is, if any can be.
        seed: A text's result depends on this, and not on the other texts.
        min_score: The least chance that a replacement is good. Other words are left alone.
        protect: Words, or regular expressions, that must stay.
        offensive: Allow slurs and obscenities.
        ranker: `default`, `encoder`, `addcos` or `synvsm`.
        inventory: The clusters to draw on. With `addcos` and `synvsm` it turns on the sense
            filter.
        vectors: The set of word vectors.
        encoder: For the `encoder` ranker: another encoder's name on the model hub, or its
            folder.
        language_model: Likewise, another masked language model.
        corpus: For `synvsm`: CoNLL-U, or plain text for spaCy to parse.
        parses: For `synvsm`: the sentences as CoNLL-U, in place of spaCy.
        sense_model: `default`, or `large`, which needs the `encoder` extra.

    Raises:
        InputError: An item is not text or is too long, or an option is out of range.
    """
    models = RankerConfig(vectors, encoder, language_model, corpus, parses, sense_model)
    config = AugmentConfig(n, rate, seed, min_score, protect, offensive, ranker, inventory, models)
    given = checked(texts, whole_text)
    augmenter = _augmenter(session, config)
    found = Table(in_batches(augmenter.augmentations, given, "Augmenting", session.progress))
    return found[0] if is_single(texts) else found


def variants_file(
    session: Session,
    path: Location,
    *,
    n: int = 1,
    rate: float = 0.3,
    seed: int = 0,
    min_score: float = SAFE,
    protect: Protected = (),
    offensive: bool = False,
    ranker: str = "default",
    inventory: str | None = None,
    vectors: str = "default",
    encoder: Location | None = None,
    language_model: Location | None = None,
    corpus: Location | None = None,
    parses: Location | None = None,
    sense_model: str = "default",
) -> Iterator[Augmentation]:
    """Yield the variants of every line of a file, in order. A bad one gets an `error`.

    Args:
        path: Plain text or {"text"} on each line; `-` is standard input.
        n: How many variants. There are fewer if the text does not allow so many.
        rate: The share of the content words to replace. Above 0, one is, if any can be.
        seed: A text's result depends on this, and not on the other texts.
        min_score: The least chance that a replacement is good. Other words are left alone.
        protect: Words, or regular expressions, that must stay.
        offensive: Allow slurs and obscenities.
        ranker: `default`, `encoder`, `addcos` or `synvsm`.
        inventory: The clusters to draw on. With `addcos` and `synvsm` it turns on the sense
            filter.
        vectors: The set of word vectors.
        encoder: For the `encoder` ranker: another encoder's name on the model hub, or its
            folder.
        language_model: Likewise, another masked language model.
        corpus: For `synvsm`: CoNLL-U, or plain text for spaCy to parse.
        parses: For `synvsm`: the sentences as CoNLL-U, in place of spaCy.
        sense_model: `default`, or `large`, which needs the `encoder` extra.

    Raises:
        InputError: The file cannot be read, or an option is out of range.
    """
    models = RankerConfig(vectors, encoder, language_model, corpus, parses, sense_model)
    config = AugmentConfig(n, rate, seed, min_score, protect, offensive, ranker, inventory, models)
    augmenter = cache(lambda: _augmenter(session, config))
    yield from answered_lines(
        path,
        whole_text,
        lambda batch: augmenter().up_to_date().augmentations(batch),
        Augmentation,
    )


def augment(
    session: Session,
    texts: str | Iterable[str],
    *,
    rate: float = 0.3,
    seed: int = 0,
    min_score: float = SAFE,
    protect: Protected = (),
    offensive: bool = False,
    ranker: str = "default",
    inventory: str | None = None,
    vectors: str = "default",
    encoder: Location | None = None,
    language_model: Location | None = None,
    corpus: Location | None = None,
    parses: Location | None = None,
    sense_model: str = "default",
) -> list[str]:
    """Return each text with some of its content words replaced. `variants` tells which.

    Names, function words, placeholders, markup and code stay, as do spacing and punctuation.

    Args:
        texts: One text, or many.
        rate: The share of the content words to replace. Above 0, one is, if any can be.
        seed: A text's result depends on this, and not on the other texts.
        min_score: The least chance that a replacement is good. Other words are left alone.
        protect: Words, or regular expressions, that must stay.
        offensive: Allow slurs and obscenities.
        ranker: `default`, `encoder`, `addcos` or `synvsm`.
        inventory: The clusters to draw on. With `addcos` and `synvsm` it turns on the sense
            filter.
        vectors: The set of word vectors.
        encoder: For the `encoder` ranker: another encoder's name on the model hub, or its
            folder.
        language_model: Likewise, another masked language model.
        corpus: For `synvsm`: CoNLL-U, or plain text for spaCy to parse.
        parses: For `synvsm`: the sentences as CoNLL-U, in place of spaCy.
        sense_model: `default`, or `large`, which needs the `encoder` extra.

    Raises:
        InputError: An item is not text, or an option is out of range.
    """
    models = RankerConfig(vectors, encoder, language_model, corpus, parses, sense_model)
    config = AugmentConfig(1, rate, seed, min_score, protect, offensive, ranker, inventory, models)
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

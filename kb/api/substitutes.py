"""Substitutes for a word in its sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from numbers import Integral
from typing import Any, overload

from kb.api.rankers import chosen_ranker
from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.errors import InputError
from kb.results.substituting import Substitution
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb.substitution.answering import Answerer
from kb_analytics.substitutes.config import RankerConfig
from kb_loaders.sentences import sentence


@overload
def substitute(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session,
    text: str | Mapping[str, Any],
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    candidates: Sequence[str] | None = None,
    top: int | None = None,
    **options: Any,
) -> Substitution: ...


@overload
def substitute(
    session: Session,
    text: Iterable[str | Mapping[str, Any]],
    *,
    pos: str | None = None,
    candidates: Sequence[str] | None = None,
    top: int | None = None,
    **options: Any,
) -> Table[Substitution]: ...


def substitute(  # type: ignore[misc]
    session: Session,
    text: Any,
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    candidates: Sequence[str] | None = None,
    top: int | None = None,
    offensive: bool = False,
    ranker: str = "default",
    inventory: str | None = None,
    vectors: str = "default",
    encoder: Location | None = None,
    language_model: Location | None = None,
    corpus: Location | None = None,
    parses: Location | None = None,
    sense_model: str = "default",
) -> Substitution | Table[Substitution]:
    """Return substitutes for a word in its sentence, inflected to fit, best first.

    Args:
        text: A sentence with asterisks around the word, or a dictionary of `text`, `start`,
            `end`, `pos` and `candidates`. Many of either give a list.
        start: Where the word begins, in characters from 0, in place of asterisks.
        end: Where it ends.
        pos: Its part of speech, if that is misread.
        candidates: Rank these words and no others.
        top: How many substitutes; by default ten, or all `candidates`.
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
        InputError: No one word is marked, or the options do not go together.
    """
    config = RankerConfig(vectors, encoder, language_model, corpus, parses, sense_model)
    sentences = checked(text, sentence, start=start, end=end, pos=pos, candidates=candidates)
    answerer = _answerer(session, top, ranker, inventory, config, offensive)
    if is_single(text):
        return next(answerer.substitutions(sentences))
    return Table(in_batches(answerer.substitutions, sentences, "Substituting", session.progress))


def substitute_file(
    session: Session,
    path: Location,
    *,
    top: int | None = None,
    offensive: bool = False,
    ranker: str = "default",
    inventory: str | None = None,
    vectors: str = "default",
    encoder: Location | None = None,
    language_model: Location | None = None,
    corpus: Location | None = None,
    parses: Location | None = None,
    sense_model: str = "default",
) -> Iterator[Substitution]:
    """Yield what `substitute` gives for every line of a file, in order.

    Args:
        path: A JSON object, or a sentence with asterisks, on each line. A bad line gets a
            result with only an `error`.
        top: How many substitutes; by default ten, or all `candidates`.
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
        InputError: The file cannot be read, or the options do not go together.
    """
    config = RankerConfig(vectors, encoder, language_model, corpus, parses, sense_model)
    answerer = cache(lambda: _answerer(session, top, ranker, inventory, config, offensive))
    yield from answered_lines(
        path,
        sentence,
        lambda batch: answerer().up_to_date().substitutions(batch),
        Substitution,
    )


def _answerer(
    session: Session,
    top: int | None,
    ranker: str,
    inventory: str | None,
    config: RankerConfig,
    offensive: bool,
) -> Answerer:
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise InputError(f"top must be 1 or more, not {top!r}.")
    return Answerer(*chosen_ranker(session, ranker, inventory, config, offensive=offensive), top)

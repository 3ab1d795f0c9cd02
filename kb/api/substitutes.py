"""Substitutes for a word in its sentence."""

from collections.abc import Iterator, Sequence
from functools import cache
from numbers import Integral
from typing import Any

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


def substitute(
    session: Session,
    text: Any,
    start: int | None,
    end: int | None,
    *,
    pos: str | None,
    candidates: Sequence[str] | None,
    top: int | None,
    ranker: str,
    inventory: str | None,
    config: RankerConfig,
    offensive: bool,
) -> Substitution | Table[Substitution]:
    """Substitutes for the word between asterisks, or at text[start:end]. Many texts, a list."""
    sentences = checked(text, sentence, start=start, end=end, pos=pos, candidates=candidates)
    answerer = _answerer(session, top, ranker, inventory, config, offensive)
    if is_single(text):
        return next(answerer.substitutions(sentences))
    return Table(in_batches(answerer.substitutions, sentences, "Substituting", session.progress))


def substitute_file(
    session: Session,
    path: Location,
    *,
    top: int | None,
    ranker: str,
    inventory: str | None,
    config: RankerConfig,
    offensive: bool,
) -> Iterator[Substitution]:
    """Stream one result for each line of a file that is not empty, as `substitute` gives them."""
    answerer = cache(lambda: _answerer(session, top, ranker, inventory, config, offensive))
    return answered_lines(
        path,
        sentence,
        lambda batch: answerer().up_to_date().substitutions(batch),
        lambda error: Substitution(error=error),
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

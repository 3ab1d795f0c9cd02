"""The exports' options. Each is declared once, with its default and its documentation."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from kb.filters import Filters, Texts
from kb.options import listing
from kb.results.exporting import Export
from kb.session import Session
from kb.settings import Location

P = ParamSpec("P")
Options = TypeVar("Options")


@dataclass(frozen=True, kw_only=True)
class ExportOptions(Filters):
    """Which added words an export holds.

    Args:
        min_weight: Also write the undecided proposals of this weight or more.
        accepted_only: Leave those out, even with `min_weight`.
        model: The model whose proposals count: `default` if it has any, and else all.
        by: Of the accepted words, only those that this reviewer accepted.
        targets: Only for these synsets, or for the senses of these words.
    """

    min_weight: float | None = None
    accepted_only: bool = False
    model: str | None = None
    by: str | None = None
    targets: Texts = ()


@dataclass(frozen=True, kw_only=True)
class LmfOptions(ExportOptions):
    """What a WN-LMF extension extends.

    Args:
        base: The base lexicon's `id:version`; by default the one loaded from WN-LMF, or wn's
            copy of Princeton's WordNet.
    """

    base: str | None = None


@dataclass(frozen=True, kw_only=True)
class RuleOptions(ExportOptions):
    """Which words and senses get synonym rules.

    Args:
        senses: Take so many of each word's first senses to be likely, in each part of speech.
            By default only its usual sense is, or one that fits the documents.
        vocabulary: A file that lists the index's terms, to which alone a word expands.
        corpus: A text file, or a folder of them, with the documents that will be searched.
            A word then expands only to their terms, in the senses that they have there.
        queries: A query log. Only the words and phrases in it get rules.
        loose: Besides strict synonyms, take all the members of a synset, and with `corpus` the
            nouns that are directly broader and narrower.
        offensive: Allow slurs and obscenities. The rules that hold one are marked.
        wordnet_only: Leave out the new senses of glossaries.
    """

    senses: int | None = None
    vocabulary: Location | None = None
    corpus: Location | None = None
    queries: Location | None = None
    loose: bool = False
    offensive: bool = False
    wordnet_only: bool = False


def takes(
    kind: Callable[P, Options],
) -> Callable[
    [Callable[[Session, Location, Options], Export]],
    Callable[Concatenate[Session, Location, P], Export],
]:
    """Turn an export's `options` into keywords, which its signature and docstring then list."""

    def decorate(write: Callable[..., Export]) -> Callable[..., Export]:
        @functools.wraps(write)
        def export(session: Session, path: Location, *args: P.args, **kwargs: P.kwargs) -> Export:
            return write(session, path, kind(*args, **kwargs))

        return listing(kind)(export)

    return decorate

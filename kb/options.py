"""Options that several methods share. Each is declared and documented once, in a dataclass."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from kb.settings import Location

Texts = str | Iterable[str]
Function = TypeVar("Function", bound=Callable[..., Any])


def listing(kind: Any) -> Callable[[Function], Function]:
    """List a dataclass's fields in place of a function's last parameter, `options`.

    They then stand in its signature, and in its docstring where that says `{options}`.
    """

    def decorate(function: Function) -> Function:
        signature = inspect.signature(function)
        *own, _ = signature.parameters.values()
        keywords = inspect.signature(kind).parameters.values()
        function.__signature__ = signature.replace(parameters=[*own, *keywords])  # type: ignore[attr-defined]
        classes = reversed(inspect.getmro(kind))
        described = "".join((inspect.getdoc(one) or "").partition("Args:")[2] for one in classes)
        function.__doc__ = (inspect.getdoc(function) or "").replace("\n    {options}", described)
        return function

    return decorate


@dataclass(frozen=True, kw_only=True)
class Filters:
    """Which pairs of a word and a synset to keep.

    Args:
        adds: Only those that add a `word`, a `sense`, or a `twin` of a sense that the word has.
        new_only: Only words that WordNet lacks.
        pos: Only this part of speech: n, v, a or r.
        lexname: Only for synsets of these lexicographer files, such as `noun.food`.
        below: Only for these synsets and all below them.
        words: Only these added words, with or without their hyphens and spaces.
        in_neighbour: True for only the words that a neighbouring synset has already, and
            False for only the others.
    """

    adds: Texts = ()
    new_only: bool = False
    pos: str | None = None
    lexname: Texts = ()
    below: Texts = ()
    words: Texts | None = None
    in_neighbour: bool | None = None

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, Iterator):  # proposals and new senses each read it
                object.__setattr__(self, name, list(value))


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

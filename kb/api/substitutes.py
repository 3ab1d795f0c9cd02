"""Substitutes for a word in its sentence."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any, NamedTuple, overload

from more_itertools import unique_everseen

from kb.api.ranking import RankerOptions, chosen_ranker
from kb.api.requests import answered_lines, checked, in_batches, is_single
from kb.errors import InputError
from kb.options import listing
from kb.results.substituting import Edit, Substitute, Substitution
from kb.results.table import Table
from kb.session import Session
from kb.settings import Location
from kb_analytics.doc import Span, Token
from kb_analytics.snapshot import Overlay, Sense
from kb_analytics.snapshot.new_senses import MODERN
from kb_analytics.substitutes.edits import fitted, splices
from kb_analytics.substitutes.features import Target
from kb_analytics.substitutes.substituter import Ranking
from kb_loaders.sentences import MarkedSentence, sentence

TOP = 10


@overload
def substitute(  # type: ignore[overload-overlap]  # a str is also an iterable of str
    session: Session, text: str | Mapping[str, Any], *offsets: int | None, **options: Any
) -> Substitution: ...


@overload
def substitute(
    session: Session, text: Iterable[str | Mapping[str, Any]], **options: Any
) -> Table[Substitution]: ...


@listing(RankerOptions)  # type: ignore[misc]
def substitute(
    session: Session,
    text: Any,
    start: int | None = None,
    end: int | None = None,
    *,
    pos: str | None = None,
    candidates: Sequence[str] | None = None,
    top: int | None = None,
    **options: Any,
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
        {options}

    Raises:
        InputError: No one word is marked, or the options do not go together.
        StateError: The encoder or the vectors are not loaded.
    """
    sentences = checked(text, sentence, start=start, end=end, pos=pos, candidates=candidates)
    answer = partial(_substitutions, session, top, RankerOptions(**options))
    if is_single(text):
        return answer(sentences)[0]
    return Table(in_batches(answer, sentences, "Substituting", session.progress))


@listing(RankerOptions)
def substitute_file(
    session: Session, path: Location, *, top: int | None = None, **options: Any
) -> Iterator[Substitution]:
    """Yield what `substitute` gives for every line of a file, in order.

    Args:
        path: A JSON object, or a sentence with asterisks, on each line. A bad line gets a
            result with only an `error`.
        top: How many substitutes; by default ten, or all `candidates`.
        {options}

    Raises:
        InputError: The file cannot be read, or the options do not go together.
    """
    answer = partial(_substitutions, session, top, RankerOptions(**options))
    yield from answered_lines(session, path, sentence, answer, Substitution)


def _substitutions(
    session: Session, top: int | None, options: RankerOptions, sentences: Sequence[MarkedSentence]
) -> list[Substitution]:
    if top is not None and not (isinstance(top, Integral) and top >= 1):
        raise InputError(f"top must be 1 or more, not {top!r}.")
    substituter, ranker = chosen_ranker(session, options)
    # Given candidates are for the marked word, and not for a phrase around it.
    spans = [Span(s.text, s.start, s.end, s.pos, alone=s.candidates is not None) for s in sentences]
    found = []
    for marked, target in zip(sentences, substituter.marked(spans), strict=True):
        given, pos = marked.candidates, target.token.pos
        lemmas = None if given is None else [substituter.lemma(word, pos) for word in given]
        ranking = substituter.answer(target, ranker, lemmas)
        found.append(_substitution(substituter.reader.overlay, marked, target, ranking, top))
    return found


def _substitution(
    overlay: Overlay, marked: MarkedSentence, target: Target, ranking: Ranking, top: int | None
) -> Substitution:
    token, given, (sense, choices) = target.token, marked.candidates, ranking
    if given is None:
        # In the place of "bigger", the lemmas "large" and "larger" are one word.
        distinct = unique_everseen(choices, lambda choice: fitted(token, choice.lemma))
        choices = list(islice(distinct, top or TOP))
    spellings = [
        target.entry.glossed.get(c.lemma, c.lemma)
        if given is None
        else _as_given(c.lemma, given[c.number])
        for c in choices
    ]
    substitutes = Table(
        Substitute(
            lemma=choice.lemma if given is None else given[choice.number],
            form=fitted(token, spelling),
            score=choice.score,
            sense=_described(overlay, choice.sense).name,
            origin=target.entry.origin(choice.lemma),
            edits=edits(overlay, token, spelling, choice.sense, choice.score),
        )
        for choice, spelling in zip(choices[:top], spellings, strict=False)
    )
    name, definition, source = _described(overlay, sense)
    return Substitution(
        marked.text,
        marked.start,
        marked.end,
        token.lemma,
        token.pos,
        name,
        definition,
        substitutes,
        is_name=token.is_name,
        missing=round(token.missing, 3),
        source=source,
        model_written=source == MODERN,
    )


def _as_given(lemma: str, candidate: str) -> str:
    """A candidate's lemma keeps capitals such as those of MBA and iPhone, which are its own."""
    spelt = candidate.strip()[: len(lemma)]
    return spelt if spelt.lower() == lemma and spelt[1:] != lemma[1:] else lemma


def edits(
    overlay: Overlay, token: Token, lemma: str, sense: Sense | None, score: float
) -> Table[Edit]:
    """What puts a lemma in a token's place."""
    name, _, source = _described(overlay, sense)
    return Table(
        Edit(start, end, token.text[start:end], new, name, score, source)
        for start, end, new in splices(token, lemma)
    )


class _Description(NamedTuple):
    name: str | None = None
    definition: str | None = None
    source: str | None = None


def _described(overlay: Overlay, sense: Sense | None) -> _Description:
    if sense is None:
        return _Description()
    if sense.new >= 0:
        new = overlay.new_senses[sense.new]
        return _Description(new.id, new.definition, new.source)
    snapshot = overlay.snapshot
    return _Description(snapshot.synset_names[sense.synset], snapshot.definitions[sense.synset])

"""Texts to work on, from arguments or from the lines of a file, checked and in batches."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

from more_itertools import chunked

from kb.errors import InputError
from kb.references import part_of_speech
from kb.session import Session
from kb.settings import Location, absolute
from kb_cypher import Progress
from kb_loaders.errors import ReadError
from kb_loaders.sentences import STANDARD_INPUT, MarkedSentence, read_sentences

T = TypeVar("T")
Request = TypeVar("Request")
Check = Callable[[Mapping[str, Any]], Request]

BATCH = 96  # texts that are read together


def is_single(texts: Any) -> bool:
    return isinstance(texts, str | Mapping) or not isinstance(texts, Iterable)


def checked(texts: Any, check: Check[Request], **shared: Any) -> list[Request]:
    """One text or many. Each is a string, or a dictionary whose fields go before the `shared`."""
    return [
        _with_pos(check(shared | (dict(one) if isinstance(one, Mapping) else {"text": one})))
        for one in ([texts] if is_single(texts) else texts)
    ]


def answered_lines(
    session: Session,
    path: Location,
    check: Check[Request],
    answer: Callable[[list[Request]], Iterable[T]],
    result: Callable[..., T],
) -> Iterator[T]:
    """One result for every line. Standard input's lines are answered as they arrive.

    `result` is the class of the answers. It makes those for an empty line and for a bad one.
    """
    file = STANDARD_INPUT if str(path) == "-" else absolute(path)

    def requests() -> Iterator[Request | InputError | None]:
        for number, line in enumerate(read_sentences(file, check), 1):
            try:
                if isinstance(line, ReadError):
                    raise line
                yield None if line is None else _with_pos(line)
            except (InputError, ReadError) as error:
                yield InputError(f"{file}, line {number}: {error}")

    for batch in chunked(requests(), 1 if file == STANDARD_INPUT else BATCH):
        sound = [line for line in batch if line is not None and not isinstance(line, InputError)]
        with session.call():  # each batch sees the verdicts that were given since the last
            answers = iter(list(answer(sound)) if sound else [])
        for line in batch:
            if line is None:
                yield result(text="")
            elif isinstance(line, InputError):
                yield result(error=str(line))
            else:
                yield next(answers)


def in_batches(
    work: Callable[[list[Any]], Iterable[T]], items: Sequence[Any], task: str, progress: Progress
) -> Iterator[T]:
    results = (result for batch in chunked(items, BATCH) for result in work(batch))
    for done, result in enumerate(results, 1):
        progress(task, done, len(items))
        yield result


def _with_pos(request: Request) -> Request:
    if isinstance(request, MarkedSentence) and request.pos:
        return cast(Request, replace(request, pos=part_of_speech(request.pos)))
    return request

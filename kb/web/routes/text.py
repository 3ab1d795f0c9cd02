"""Routes that disambiguate, substitute in and augment a text, or a list of texts."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Body

import kb
from kb.results.table import plain
from kb.web import bodies
from kb.web.routes import Db, Router
from kb_loaders.sentences import MAX_PASSAGE

router = Router("Text")


def _each(body: bodies.Text | list[bodies.Text], answer: Callable[[dict[str, Any]], Any]) -> Any:
    """The answer to a request, or a list of answers to a list."""
    if not isinstance(body, list):
        return answer(dict(body))
    if sum(request.size for request in body) > MAX_PASSAGE:
        raise kb.InputError(f"A list may have up to {MAX_PASSAGE:,} characters. Send it in parts.")
    answers = []
    for number, request in enumerate(body):
        try:
            answers.append(answer(dict(request)))
        except kb.InputError as error:
            raise kb.InputError(f"Request {number} of the list, from 0: {error}") from error
    return answers


def _as_printed(found: kb.Augmentation | kb.Disambiguation) -> dict[str, Any]:
    return {key: value for key, value in plain(found).items() if key != "error"}


@router.endpoint("POST", "/api/disambiguate")
def disambiguate(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.SenseRequest], Body()]
) -> kb.Disambiguation | list[kb.Disambiguation]:
    """The sense of every content word and phrase, or of the marked one."""
    return _each(body, lambda request: _as_printed(db.disambiguate(**request)))


@router.endpoint("POST", "/api/substitute")
def substitute(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.SubstituteRequest], Body()]
) -> kb.Substitution | list[kb.Substitution]:
    """Substitutes for a word in its sentence, inflected to fit, best first."""
    return _each(body, lambda request: db.substitute(**request))


@router.endpoint("POST", "/api/augment")
def augment(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.AugmentRequest], Body()]
) -> kb.Augmentation | list[kb.Augmentation]:
    """Variants of a text, or of tokens with their labels, with some content words replaced."""

    def answer(options: dict[str, Any]) -> dict[str, Any]:
        request = {key: options.pop(key) for key in ("text", "tokens", "labels")}
        return _as_printed(db.variants(request, **options))

    return _each(body, answer)

"""From the API's results and errors to HTTP answers, and to their description in OpenAPI."""

import dataclasses
import functools
import inspect
import json
import operator
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from kb.api.reviews import AlreadyDecided
from kb.errors import Error, InputError, NotFound, ServerError, StateError
from kb.results.table import OMITTED, Table, plain
from kb_cypher.errors import Unreachable

STATUSES = {NotFound: 404, InputError: 400, StateError: 409, ServerError: 503, Error: 500}


@dataclasses.dataclass(frozen=True)
class Refusal:
    """The cause, and what to do about it."""

    error: str


def as_json(result: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps(plain(result), default=str), status, headers, "application/json")


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return as_json(Refusal(message), status, headers)


def json_endpoint(route: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a function so that its result is answered as the JSON that commands print."""
    if inspect.iscoroutinefunction(route):  # it needs no worker thread, and is given none
        return route

    @functools.wraps(route)
    def answer(**arguments: Any) -> Response:
        result = reconnecting(lambda: route(**arguments))  # every route is safe to repeat
        return result if isinstance(result, Response) else as_json(result)

    return answer


def reconnecting(call: Callable[[], Any]) -> Any:
    """Call again if Neo4j was unreachable, as a connection from before its restart fails once."""
    try:
        return call()
    except ServerError as error:
        if not isinstance(error.__cause__, Unreachable):
            raise
    return call()


@functools.cache
def openapi_type(kind: Any) -> Any:
    """A result's type with `list` in the place of `Table`, which pydantic cannot describe."""
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        # Only a line of a file has an error, so an answer may lack that key too.
        optional = {"error", *(f.name for f in dataclasses.fields(kind) if OMITTED in f.metadata)}
        fields: list[Any] = [
            (name, openapi_type(hint), *[None] * (name in optional))
            for name, hint in get_type_hints(kind).items()
        ]
        return dataclasses.make_dataclass(
            kind.__name__, fields, namespace={"__doc__": kind.__doc__}, kw_only=True
        )
    if get_origin(kind) in (Table, list):
        return list[openapi_type(*get_args(kind))]  # type: ignore[misc]
    if isinstance(kind, UnionType):
        return functools.reduce(operator.or_, map(openapi_type, get_args(kind)))
    return kind


async def refuse(request: Request, error: Exception) -> Response:
    """Any error as `{"error": ...}`, with the status that fits it."""
    match error:
        case AlreadyDecided():
            return as_json({"error": str(error), "reviews": error.reviews}, 409)
        case Error():
            status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
            return refusal(status, str(error))
        case RequestValidationError():
            return refusal(400, " ".join(map(_validation_message, error.errors()[:3])))
        case HTTPException(status_code=404 | 405):
            message = f"There is no {request.method} {request.url.path}. /docs lists the routes."
            return refusal(error.status_code, message, error.headers)
        case HTTPException(__cause__=UnicodeDecodeError()):
            return refusal(400, "The body is not UTF-8 text. Send JSON in UTF-8.")
        case HTTPException():
            return refusal(error.status_code, error.detail, error.headers)
    return refusal(500, "This is a fault in kb. The output of `kb serve` has the details.")


def _validation_message(found: Mapping[str, Any]) -> str:
    place, *path = found["loc"]
    if found["type"] == "json_invalid":
        return f"The body is not valid JSON: {found['ctx']['error']}, at character {path[0]}."
    if path[:1] in (["one"], ["many"]):  # the form of a text route's body
        path = path[1:]
    if not path and found["type"] in ("too_long", "value_error"):
        return f"The body: {found['msg']}."
    if not path:
        return 'The body must be one JSON object, such as {"text": "a *bug*"}.'
    return f"{'.'.join(map(str, path))!r} in the {place}: {found['msg']}."

"""The routes, a module for each topic, and what they share. Each calls `KnowledgeBase`."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse

import kb
from kb.web.answers import Refusal, json_endpoint, openapi_type
from kb.web.guard import OPEN_ROUTES
from kb_loaders.sentences import MAX_TARGET

Route = TypeVar("Route", bound=Callable[..., Any])


class Router(APIRouter):
    """The routes under one heading of the API's description."""

    def __init__(self, heading: str) -> None:
        super().__init__(tags=[heading], responses={"4XX": {"model": Refusal}})

    def endpoint(self, method: str, path: str) -> Callable[[Route], Route]:
        """Add a function as a route. Its docstring and result type describe it in OpenAPI."""

        def add(function: Route) -> Route:
            summary, _, description = inspect.cleandoc(function.__doc__ or "").partition("\n\n")
            result = function.__annotations__["return"]
            self.add_api_route(
                path,
                json_endpoint(function),
                methods=[method],
                dependencies=[] if "{" in path else [Depends(_known_parameters)],
                operation_id=function.__name__,
                summary=summary,
                description=description or " ",
                response_model=None if result is Response else openapi_type(result),
                response_class=Response if result is Response else JSONResponse,
                openapi_extra={"security": []} if path in OPEN_ROUTES else None,
            )
            return function

        return add


async def _known_parameters(request: Request) -> None:
    """A misspelt filter would otherwise be passed over without a word."""
    takes = [field.name for field in request.scope["route"].dependant.query_params]
    if unknown := sorted(request.query_params.keys() - set(takes)):
        raise kb.InputError(
            f"{request.url.path} has no parameter {unknown[0]!r} in its address. "
            f"It takes {', '.join(takes) or 'none'}."
        )


async def _db(request: Request) -> kb.KnowledgeBase:
    return request.app.state.db


def require_writable(request: Request) -> None:
    if request.app.state.access.read_only:
        raise HTTPException(403, "This server was started with --read-only, so it records nothing.")


async def _writable_db(request: Request) -> kb.KnowledgeBase:
    require_writable(request)
    return request.app.state.db


def short_text(example: str | None = None) -> Any:
    """A parameter of the address that is at most as long as a word or a name may be."""
    return Query(max_length=MAX_TARGET, examples=[example] if example else None)


Db = Annotated[kb.KnowledgeBase, Depends(_db)]
WritableDb = Annotated[kb.KnowledgeBase, Depends(_writable_db)]
WordText = Annotated[str, short_text("bug")]
SynsetText = Annotated[str, short_text("bug.n.02")]
OptionalText = Annotated[str | None, short_text()]

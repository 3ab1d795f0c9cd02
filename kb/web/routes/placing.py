"""Routes that place new senses, and find synsets and gaps."""

from typing import Annotated

from fastapi import Query, Request

import kb
from kb.results.table import Table
from kb.web import bodies
from kb.web.routes import Db, OptionalText, Router, require_writable

router = Router("Placing")


@router.endpoint("POST", "/api/place")
def place(db: Db, request: Request, body: bodies.PlaceRequest) -> kb.Placement:
    """The places in WordNet for a sense of a word, best first."""
    if body.save:
        require_writable(request)
    return db.place(**dict(body))


@router.endpoint("GET", "/api/find")
def find(
    db: Db,
    text: Annotated[str, Query(examples=["a place where bees are kept"])],
    pos: OptionalText = None,
    top: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Table[kb.FoundSynset]:
    """The synsets that a description means, best first."""
    return db.find(text, pos, top=top)


@router.endpoint("POST", "/api/gaps")
def gaps(db: Db, body: bodies.GapsRequest) -> Table[kb.Gap]:
    """The words and senses of a text that the knowledge base lacks."""
    return db.gaps(**dict(body))

"""Routes that look up words, synsets and named queries."""

from typing import Annotated, Any

from fastapi import Query, Request

import kb
from kb.results.table import Table
from kb.web import bodies
from kb.web.routes import Db, OptionalText, Router, SynsetText, WordText, short_text
from kb_cypher.named import named_queries
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import normalise

router = Router("Looking up")


@router.endpoint("GET", "/api/words")
def words(
    db: Db,
    text: WordText,
    pos: OptionalText = None,
    model: OptionalText = None,
    wordnet_only: bool = False,
) -> Table[kb.Word]:
    """The words that a text names or is a form of."""
    return db.words(text, pos, model=model, wordnet_only=wordnet_only)


@router.endpoint("GET", "/api/synset")
def synset(
    db: Db, text: SynsetText, model: OptionalText = None, wordnet_only: bool = False
) -> kb.Synset:
    """A synset, by name, id or sense key."""
    return db.synset(text, model=model, wordnet_only=wordnet_only)


@router.endpoint("GET", "/api/show")
def show(
    db: Db,
    text: WordText,
    pos: OptionalText = None,
    model: OptionalText = None,
    wordnet_only: bool = False,
) -> list[kb.Word] | kb.Synset:
    """The synset, if the text is written as one is, and else the words."""
    return db.show(text, pos, model=model, wordnet_only=wordnet_only)


@router.endpoint("GET", "/api/completions")
def completions(
    db: Db,
    prefix: Annotated[str, short_text("bu")],
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> list[str]:
    """The words that begin with some letters."""
    return db.completions(prefix, limit)


@router.endpoint("POST", "/api/offensive")
def offensive(body: bodies.WordsRequest) -> list[str]:
    """Those of some words that may offend, whichever sense is meant."""
    return [word for word in body.words if is_tainted(normalise(word))]


@router.endpoint("GET", "/api/synonyms")
def synonyms(
    db: Db,
    word: WordText,
    pos: OptionalText = None,
    sense: OptionalText = None,
    min_weight: Annotated[float | None, Query(ge=0, le=1)] = None,
    context: str | None = None,
    wordnet_only: bool = False,
) -> list[str]:
    """The other members of a word's synsets, commonest sense first.

    `sense` is a number or a synset. `context` is a sentence with asterisks around the word.
    """
    chosen = int(sense) if sense and sense.isdecimal() and len(sense) < 5 else sense
    return db.synonyms(
        word, pos, chosen, min_weight=min_weight, context=context, wordnet_only=wordnet_only
    )


@router.endpoint("GET", "/api/similarity")
def similarity(
    db: Db,
    a: Annotated[str, short_text("cockroach")],
    b: Annotated[str, short_text("beetle")],
    measure: Annotated[str, short_text()] = "path",
    pos: OptionalText = None,
) -> kb.Similarity:
    """How alike two words or synsets are, and their lowest common hypernym.

    `measure` is path, wup, lch, res, jcn, lin or sense.
    """
    return db.similarity(a, b, measure=measure, pos=pos)


@router.endpoint("GET", "/api/queries")
def queries(db: Db) -> list[dict[str, Any]]:
    """The named queries, each with the defaults of its parameters."""
    return [
        {"name": named.name, "summary": named.summary, "parameters": named.defaults}
        for named in db.queries()
    ]


@router.endpoint("GET", "/api/queries/{name}")
def query(db: Db, request: Request, name: str) -> Table[dict[str, Any]]:
    """The rows of a named query.

    Its parameters go in the address, as in /api/queries/senses?word=bug.
    """
    if name not in named_queries():  # `db.query` would run it as Cypher
        raise kb.NotFound(f"No query is named {name!r}. GET /api/queries lists them.")
    return db.query(name, dict(request.query_params))

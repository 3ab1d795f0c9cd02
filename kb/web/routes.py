"""The routes. Each calls a method of `KnowledgeBase`, and its docstring is its OpenAPI summary."""

import inspect
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Body, Depends, HTTPException, Query, Request, Response
from fastapi.responses import JSONResponse

import kb
from kb.api.reviews import reviewer
from kb.defaults import WORTH_REVIEWING
from kb.results.table import Table, plain
from kb.web import bodies
from kb.web.answers import Refusal, answering, as_json, described
from kb.web.claims import Claim, Reviewer
from kb.web.guard import OPEN_ROUTES
from kb_cypher.named import named_queries
from kb_loaders.english.offence import is_tainted
from kb_loaders.english.spelling import normalise
from kb_loaders.sentences import MAX_PASSAGE, MAX_TARGET

Route = TypeVar("Route", bound=Callable[..., Any])

QUEUE_LIMIT = 10_000
DOWNLOADS = {  # each format's file name and media type
    "tsv": ("accepted.tsv", "text/tab-separated-values"),
    "lmf": ("extension.xml", "application/xml"),
    "ewe": ("changes.yaml", "application/yaml"),
    "solr": ("synonyms.txt", "text/plain"),
    "elasticsearch": ("synonyms.json", "application/json"),
}

router = APIRouter(responses={"4XX": {"model": Refusal}})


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


def _require_writable(request: Request) -> None:
    if request.app.state.access.read_only:
        raise HTTPException(403, "This server was started with --read-only, so it records nothing.")


async def _writable_db(request: Request) -> kb.KnowledgeBase:
    _require_writable(request)
    return request.app.state.db


def _text(example: str | None = None) -> Any:
    return Query(max_length=MAX_TARGET, examples=[example] if example else None)


Db = Annotated[kb.KnowledgeBase, Depends(_db)]
WritableDb = Annotated[kb.KnowledgeBase, Depends(_writable_db)]
WordText = Annotated[str, _text("bug")]
SynsetText = Annotated[str, _text("bug.n.02")]
OptionalText = Annotated[str | None, _text()]
Repeated = Annotated[list[bodies.Name], Query(default_factory=list)]


def route(method: str, path: str, tag: str) -> Callable[[Route], Route]:
    def add(function: Route) -> Route:
        summary, _, description = inspect.cleandoc(function.__doc__ or "").partition("\n\n")
        result = function.__annotations__["return"]
        router.add_api_route(
            path,
            answering(function),
            methods=[method],
            dependencies=[] if "{" in path else [Depends(_known_parameters)],
            tags=[tag],
            operation_id=function.__name__,
            summary=summary,
            description=description or " ",
            response_model=None if result is Response else described(result),
            response_class=Response if result is Response else JSONResponse,
            openapi_extra={"security": []} if path in OPEN_ROUTES else None,
        )
        return function

    return add


@route("GET", "/api/words", "Looking up")
def words(
    db: Db,
    text: WordText,
    pos: OptionalText = None,
    model: OptionalText = None,
    wordnet_only: bool = False,
) -> Table[kb.Word]:
    """The words that a text names or is a form of."""
    return db.words(text, pos, model=model, wordnet_only=wordnet_only)


@route("GET", "/api/synset", "Looking up")
def synset(
    db: Db, text: SynsetText, model: OptionalText = None, wordnet_only: bool = False
) -> kb.Synset:
    """A synset, by name, id or sense key."""
    return db.synset(text, model=model, wordnet_only=wordnet_only)


@route("GET", "/api/show", "Looking up")
def show(
    db: Db,
    text: WordText,
    pos: OptionalText = None,
    model: OptionalText = None,
    wordnet_only: bool = False,
) -> list[kb.Word] | kb.Synset:
    """The synset, if the text is written as one is, and else the words."""
    return db.show(text, pos, model=model, wordnet_only=wordnet_only)


@route("GET", "/api/completions", "Looking up")
def completions(
    db: Db, prefix: Annotated[str, _text("bu")], limit: Annotated[int, Query(ge=1, le=100)] = 10
) -> list[str]:
    """The words that begin with some letters."""
    return db.completions(prefix, limit)


@route("POST", "/api/offensive", "Looking up")
def offensive(body: bodies.WordsRequest) -> list[str]:
    """Those of some words that may offend, whichever sense is meant."""
    return [word for word in body.words if is_tainted(normalise(word))]


@route("GET", "/api/synonyms", "Looking up")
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


@route("GET", "/api/similarity", "Looking up")
def similarity(
    db: Db,
    a: Annotated[str, _text("cockroach")],
    b: Annotated[str, _text("beetle")],
    measure: Annotated[str, _text()] = "path",
    pos: OptionalText = None,
) -> kb.Similarity:
    """How alike two words or synsets are, and their lowest common hypernym.

    `measure` is path, wup, lch, res, jcn, lin or sense.
    """
    return db.similarity(a, b, measure=measure, pos=pos)


@route("GET", "/api/queries", "Looking up")
def queries(db: Db) -> list[dict[str, Any]]:
    """The named queries, each with the defaults of its parameters."""
    return [
        {"name": named.name, "summary": named.summary, "parameters": named.defaults}
        for named in db.queries()
    ]


@route("GET", "/api/queries/{name}", "Looking up")
def query(db: Db, request: Request, name: str) -> Table[dict[str, Any]]:
    """The rows of a named query.

    Its parameters go in the address, as in /api/queries/senses?word=bug.
    """
    if name not in named_queries():  # `db.query` would run it as Cypher
        raise kb.NotFound(f"No query is named {name!r}. GET /api/queries lists them.")
    return db.query(name, dict(request.query_params))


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


@route("POST", "/api/disambiguate", "Text")
def disambiguate(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.SenseRequest], Body()]
) -> kb.Disambiguation | list[kb.Disambiguation]:
    """The sense of every content word and phrase, or of the marked one."""
    return _each(body, lambda request: _as_printed(db.disambiguate(**request)))


@route("POST", "/api/substitute", "Text")
def substitute(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.SubstituteRequest], Body()]
) -> kb.Substitution | list[kb.Substitution]:
    """Substitutes for a word in its sentence, inflected to fit, best first."""
    return _each(body, lambda request: db.substitute(**request))


@route("POST", "/api/augment", "Text")
def augment(
    db: Db, body: Annotated[bodies.OneOrMany[bodies.AugmentRequest], Body()]
) -> kb.Augmentation | list[kb.Augmentation]:
    """Variants of a text, or of tokens with their labels, with some content words replaced."""

    def answer(options: dict[str, Any]) -> dict[str, Any]:
        request = {key: options.pop(key) for key in ("text", "tokens", "labels")}
        return _as_printed(db.variants(request, **options))

    return _each(body, answer)


@route("POST", "/api/place", "Placing")
def place(db: Db, request: Request, body: bodies.PlaceRequest) -> kb.Placement:
    """The places in WordNet for a sense of a word, best first."""
    if body.save:
        _require_writable(request)
    return db.place(**dict(body))


@route("GET", "/api/find", "Placing")
def find(
    db: Db,
    text: Annotated[str, Query(examples=["a place where bees are kept"])],
    pos: OptionalText = None,
    top: Annotated[int, Query(ge=1, le=100)] = 10,
) -> Table[kb.FoundSynset]:
    """The synsets that a description means, best first."""
    return db.find(text, pos, top=top)


@route("POST", "/api/gaps", "Placing")
def gaps(db: Db, body: bodies.GapsRequest) -> Table[kb.Gap]:
    """The words and senses of a text that the knowledge base lacks."""
    return db.gaps(**dict(body))


@route("GET", "/api/explain", "Reviewing")
def explain(
    db: Db,
    word: Annotated[str, _text("principle")],
    synset: Annotated[str, _text("rule.n.01")],
    example: Annotated[list[str], Query(default_factory=list)],
    definition: str | None = None,
    model: OptionalText = None,
    train: Annotated[bool, Query(include_in_schema=False)] = False,  # taken, and never obeyed
) -> kb.Explanation:
    """The weight of a word in a synset, and the reasons for it.

    The `model` is by default the one whose proposal a look-up shows. No request trains, so a
    classifier that is out of date gets 409. With a `definition` or an `example`, or for a new
    sense, it explains a place.
    """
    if model is None and not (db.bundle or definition or example):
        found = db.graph.rows("attachments/proposing-model", word=word, synset=synset)
        model = found[0]["model"] if found else None
    sense: dict[str, Any] = {"definition": definition, "examples": example}
    return db.explain(word, synset, model=model or "default", train=False, **sense)


@route("GET", "/api/queue", "Reviewing")
def queue(
    db: Db,
    target: Repeated,
    lexname: Repeated,
    below: Repeated,
    word: Repeated,
    adds: Repeated,
    min_weight: Annotated[float, Query(ge=0, le=1)] = WORTH_REVIEWING,
    model: OptionalText = None,
    new_only: bool = False,
    pos: OptionalText = None,
    in_neighbour: bool | None = None,
    limit: Annotated[int, Query(ge=1, le=QUEUE_LIMIT)] = 100,
) -> Table[kb.PendingProposal]:
    """The undecided proposals: new words, then senses, then twins, each grouped by synset.

    The filters are those of `kb review`. `target` is a word or a synset, and `word` a proposed
    word. They may be repeated, as may `lexname`, `below` and `adds`. The header X-Total-Count
    says how many pass the filters, also past the `limit`.
    """
    found = db.review_queue(
        target,
        min_weight=min_weight,
        model=model,
        new_only=new_only,
        limit=limit,
        pos=pos,
        lexname=lexname,
        below=below,
        words=word or None,
        in_neighbour=in_neighbour,
        adds=adds,
    )
    return as_json(found, headers={"X-Total-Count": str(found.total)})  # type: ignore[return-value]


@route("POST", "/api/claims", "Reviewing")
def claim(db: WritableDb, request: Request, body: bodies.ClaimRequest) -> Claim:
    """Hold a synset for five minutes, unless another reviewer does."""
    claims, who = request.app.state.claims, Reviewer(_reviewer(body.by), body.tab)
    # An open page renews its claim, which must not start a Neo4j that somebody has stopped.
    synset = body.synset if claims.synset_of(who) == body.synset else db.synset(body.synset).id
    return claims.claim(synset, who, stay=body.stay)


@route("DELETE", "/api/claims", "Reviewing")
def release(
    db: WritableDb,
    request: Request,
    by: Annotated[str, _text("ana")],
    tab: Annotated[str, _text()] = "",
) -> dict[str, bool]:
    """Let go of the synset that a reviewer holds."""
    request.app.state.claims.release(Reviewer(_reviewer(by), tab))
    return {"released": True}


@route("GET", "/api/reviews", "Reviewing")
def reviews(
    db: Db,
    request: Request,
    by: OptionalText = None,
    word: OptionalText = None,
    synset: OptionalText = None,
) -> Table[kb.Review]:
    """The verdicts, oldest first: all, or those of one reviewer, word or synset."""
    # A client that lost an answer asks here, and must see a verdict that is still being written.
    with request.app.state.recording:
        pass
    return db.reviews(by=by, word=word, synset=synset)


@route("POST", "/api/reviews", "Reviewing")
def review(db: WritableDb, request: Request, body: bodies.VerdictRequest) -> kb.Review:
    """Record a verdict on a word or a new sense. Among reviewers, the latest decides.

    If the pair has a verdict that is not in `seen`, the 409 lists the pair's `reviews`.
    """
    with request.app.state.recording:  # or two at once would each find the pair undecided
        return db.review(**body.model_dump(exclude={"by"}), by=_reviewer(body.by))


@route("DELETE", "/api/reviews", "Reviewing")
def undo_review(
    db: WritableDb,
    word: Annotated[str, _text("malfunction")],
    synset: SynsetText,
    by: Annotated[str | None, _text("ana")] = None,
    sense: OptionalText = None,
) -> dict[str, bool]:
    """Take back one reviewer's verdict on a word, or on the new `sense` with this id."""
    db.undo_review(word, synset, by=_reviewer(by), sense=sense)
    return {"undone": True}


@route("GET", "/api/blocks", "Reviewing")
def blocks(db: Db) -> Table[kb.Block]:
    """The blocked pairs, oldest first."""
    return db.blocks()


@route("POST", "/api/blocks", "Reviewing")
def block(db: WritableDb, body: bodies.BlockRequest) -> kb.Block:
    """Bar a pair from substitutes, variants, synonyms and search rules."""
    return db.block(**body.model_dump(exclude={"by"}), by=_reviewer(body.by))


@route("DELETE", "/api/blocks", "Reviewing")
def undo_block(
    db: WritableDb, word: WordText, other: Annotated[str, _text("glitch")]
) -> Table[kb.Block]:
    """Take back the blocks that keep `other` from being put for `word`."""
    return db.undo_block(word, other)


@route("GET", "/api/export", "Reviewing")
def export(
    db: Db,
    format: Literal["tsv", "lmf", "ewe", "solr", "elasticsearch"] = "tsv",
    by: OptionalText = None,
    base: OptionalText = None,
    wordnet_only: bool = False,
) -> Response:
    """The file that `kb export` writes, with the words that one reviewer or anyone has accepted.

    `format` is tsv, lmf, ewe, solr or elasticsearch. `base` is the lexicon that lmf extends. The
    header X-Total-Count says how many accepted words the file holds.
    """
    if base and format != "lmf":
        raise kb.InputError("Only the format lmf has a base.")
    name, media_type = DOWNLOADS[format]
    options: dict[str, Any] = {"base": base} if base else {}
    if format in ("solr", "elasticsearch"):
        options["wordnet_only"] = wordnet_only
    elif wordnet_only:
        raise kb.InputError("Only the formats solr and elasticsearch take wordnet_only.")
    with tempfile.TemporaryDirectory() as folder:
        done = getattr(db, f"export_{format}")(Path(folder, name), by=by or None, **options)
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "X-Total-Count": str(done.accepted),
        }
        return Response(done.path.read_bytes(), headers=headers, media_type=media_type)


@route("GET", "/api/status", "Server")
def status(db: Db) -> kb.Status:
    """What is loaded and computed."""
    return db.status()


@route("GET", "/api/access", "Server")
def access(request: Request) -> dict[str, bool]:
    """Whether the server is `read_only`."""
    return {"read_only": request.app.state.access.read_only}


@route("GET", "/api/health", "Server")
async def health(request: Request) -> dict[str, str]:
    """200 if Neo4j answers, and else 503. It needs no token, and waits for no other call."""
    if not await request.app.state.health.is_well():
        # The cause is not for those without a token.
        raise kb.ServerError("Neo4j does not answer. GET /api/status says why.")
    return {"status": "ok"}


def _reviewer(name: str | None) -> str:
    return reviewer(name or os.environ.get("KB_REVIEWER"))

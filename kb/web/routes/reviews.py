"""Routes of the review page: the queue, claims, verdicts, blocks and their export."""

import os
import tempfile
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query, Request, Response

import kb
from kb.api.reviews import reviewer
from kb.defaults import WORTH_REVIEWING
from kb.results.table import Table
from kb.web import bodies
from kb.web.answers import as_json
from kb.web.claims import Claim, Reviewer
from kb.web.routes import Db, OptionalText, Router, SynsetText, WordText, WritableDb, short_text

Repeated = Annotated[list[bodies.Name], Query(default_factory=list)]

QUEUE_LIMIT = 10_000
DOWNLOADS = {  # each format's file name and media type
    "tsv": ("accepted.tsv", "text/tab-separated-values"),
    "lmf": ("extension.xml", "application/xml"),
    "ewe": ("changes.yaml", "application/yaml"),
    "solr": ("synonyms.txt", "text/plain"),
    "elasticsearch": ("synonyms.json", "application/json"),
}

router = Router("Reviewing")


@router.endpoint("GET", "/api/explain")
def explain(
    db: Db,
    word: Annotated[str, short_text("principle")],
    synset: Annotated[str, short_text("rule.n.01")],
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


@router.endpoint("GET", "/api/queue")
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


@router.endpoint("POST", "/api/claims")
def claim(db: WritableDb, request: Request, body: bodies.ClaimRequest) -> Claim:
    """Hold a synset for five minutes, unless another reviewer does."""
    claims, who = request.app.state.claims, Reviewer(_reviewer(body.by), body.tab)
    # An open page renews its claim, which must not start a Neo4j that somebody has stopped.
    synset = body.synset if claims.synset_of(who) == body.synset else db.synset(body.synset).id
    return claims.claim(synset, who, stay=body.stay)


@router.endpoint("DELETE", "/api/claims")
def release(
    db: WritableDb,
    request: Request,
    by: Annotated[str, short_text("ana")],
    tab: Annotated[str, short_text()] = "",
) -> dict[str, bool]:
    """Let go of the synset that a reviewer holds."""
    request.app.state.claims.release(Reviewer(_reviewer(by), tab))
    return {"released": True}


@router.endpoint("GET", "/api/reviews")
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


@router.endpoint("POST", "/api/reviews")
def review(db: WritableDb, request: Request, body: bodies.VerdictRequest) -> kb.Review:
    """Record a verdict on a word or a new sense. Among reviewers, the latest decides.

    If the pair has a verdict that is not in `seen`, the 409 lists the pair's `reviews`.
    """
    with request.app.state.recording:  # or two at once would each find the pair undecided
        return db.review(**body.model_dump(exclude={"by"}), by=_reviewer(body.by))


@router.endpoint("DELETE", "/api/reviews")
def undo_review(
    db: WritableDb,
    word: Annotated[str, short_text("malfunction")],
    synset: SynsetText,
    by: Annotated[str | None, short_text("ana")] = None,
    sense: OptionalText = None,
) -> dict[str, bool]:
    """Take back one reviewer's verdict on a word, or on the new `sense` with this id."""
    db.undo_review(word, synset, by=_reviewer(by), sense=sense)
    return {"undone": True}


@router.endpoint("GET", "/api/blocks")
def blocks(db: Db) -> Table[kb.Block]:
    """The blocked pairs, oldest first."""
    return db.blocks()


@router.endpoint("POST", "/api/blocks")
def block(db: WritableDb, body: bodies.BlockRequest) -> kb.Block:
    """Bar a pair from substitutes, variants, synonyms and search rules."""
    return db.block(**body.model_dump(exclude={"by"}), by=_reviewer(body.by))


@router.endpoint("DELETE", "/api/blocks")
def undo_block(
    db: WritableDb, word: WordText, other: Annotated[str, short_text("glitch")]
) -> Table[kb.Block]:
    """Take back the blocks that keep `other` from being put for `word`."""
    return db.undo_block(word, other)


@router.endpoint("GET", "/api/export")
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


def _reviewer(name: str | None) -> str:
    return reviewer(name or os.environ.get("KB_REVIEWER"))

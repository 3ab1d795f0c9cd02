"""Routes about the server itself."""

from fastapi import Request

import kb
from kb.web.routes import Db, Router

router = Router("Server")


@router.endpoint("GET", "/api/status")
def status(db: Db) -> kb.Status:
    """What is loaded and computed."""
    return db.status()


@router.endpoint("GET", "/api/access")
def access(request: Request) -> dict[str, bool]:
    """Whether the server is `read_only`."""
    return {"read_only": request.app.state.access.read_only}


@router.endpoint("GET", "/api/health")
async def health(request: Request) -> dict[str, str]:
    """200 if Neo4j answers, and else 503. It needs no token, and waits for no other call."""
    if not await request.app.state.health.is_well():
        # The cause is not for those without a token.
        raise kb.ServerError("Neo4j does not answer. GET /api/status says why.")
    return {"status": "ok"}

"""The routes, the page and the guard as one application, and the server that runs it."""

import mimetypes
import socket
import threading
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from kb import Error, InputError, KnowledgeBase
from kb.web.answers import refuse
from kb.web.claims import Claims
from kb.web.guard import Access, Guard
from kb.web.health import Health
from kb.web.routes import lookup, placing, reviews, server, text

PAGE = Path(__file__).parent / "page"
API_VERSION = "1"  # the routes only grow

mimetypes.add_type("text/javascript", ".js")  # Windows's registry may say text/plain


def application(db: KnowledgeBase, access: Access) -> FastAPI:
    # FastAPI's own pages about the routes load their scripts from another host.
    app = FastAPI(title="kb", version=API_VERSION, docs_url=None, redoc_url=None)
    app.state.db, app.state.access, app.state.claims = db, access, Claims()
    app.state.health, app.state.recording = Health(db), threading.Lock()
    app.add_middleware(
        Guard, access=access, fingerprint=db.bundle.fingerprint if db.bundle else None
    )
    for kind in (Error, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, refuse)
    for topic in (lookup, text, placing, reviews, server):
        app.include_router(topic.router)
    app.add_route("/", lambda _: FileResponse(PAGE / "index.html"), include_in_schema=False)
    app.add_route("/docs", lambda _: RedirectResponse("./#/api"), include_in_schema=False)
    app.mount("/page", StaticFiles(directory=PAGE))

    description = app.openapi()
    description["security"] = [{"token": []}]
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    app.openapi = lambda: description  # type: ignore[method-assign]
    return app


def listen(host: str, port: int) -> socket.socket:
    """A socket that takes connections from now on, so that its address can be told at once."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Give another --port, or a "
            "--host that is an address of this machine."
        ) from error
    # Or each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def http_server(db: KnowledgeBase, access: Access) -> uvicorn.Server:
    """Call its `run` with a list of sockets."""
    config = uvicorn.Config(
        application(db, access), log_level="warning", access_log=False, lifespan="off", ws="none"
    )
    return uvicorn.Server(config)

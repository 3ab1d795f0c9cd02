"""The checks on every request: its host, origin, token and size."""

import ipaddress
import secrets
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kb.web.answers import refusal

MAX_BODY = 1_000_000  # bytes
OPEN_ROUTES = ("/api/health",)
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@dataclass(frozen=True)
class Access:
    """Who may ask, and for what. `hosts` are the server's names beside those of loopback."""

    token: str = field(repr=False)
    read_only: bool = False
    hosts: frozenset[str] = frozenset()

    def answers_to(self, name: str) -> bool:
        """Whether a Host header names this server, which guards against DNS rebinding."""
        try:
            address = ipaddress.ip_address(name)
        except ValueError:
            return name in ("localhost", *self.hosts)
        return address.is_loopback or not self.hosts.isdisjoint((name, "0.0.0.0", "::"))


class Guard:
    """ASGI middleware that checks each request, and reads no more of its body than the limit."""

    def __init__(self, app: ASGIApp, access: Access, fingerprint: str | None) -> None:
        self.app = app
        self.access = access
        self.headers = HEADERS | ({"X-KB-Fingerprint": fingerprint} if fingerprint else {})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self.headers)
            await send(message)

        request = Request(scope)
        try:
            self._check_site(request)
            if scope["path"].startswith("/api/") and scope["path"] not in OPEN_ROUTES:
                self._check_token(request)
            _check_size(int(request.headers.get("content-length", 0)))
        except HTTPException as error:
            answer = refusal(error.status_code, error.detail, error.headers)
            await answer(scope, receive, send_with_headers)
        else:
            # Every body is JSON, also when `curl -d` calls it a form.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
            await self.app(scope, _limited(receive), send_with_headers)

    def _check_site(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self.access.answers_to(_name(f"//{host}")):
            raise HTTPException(
                403,
                f"This server does not answer to the Host {host!r}. If that name is yours, "
                "start `kb serve` with --allow-host NAME.",
            )
        if origin not in (None, f"http://{host}", f"https://{host}"):
            raise HTTPException(
                403, f"The Origin {origin!r} is another site. Only this server's page may call it."
            )

    def _check_token(self, request: Request) -> None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        is_right = secrets.compare_digest(token.strip().encode(), self.access.token.encode())
        if scheme.lower() != "bearer" or not is_right:
            raise HTTPException(
                401,
                f"The token is {'wrong' if token else 'missing'}. Send the one that `kb serve` "
                "printed, in the header `Authorization: Bearer TOKEN`.",
                {"WWW-Authenticate": "Bearer"},
            )


def _name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _limited(receive: Receive) -> Receive:
    """`receive` with the limit on size, for a body that comes in chunks with no length."""
    size = 0

    async def counted() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        _check_size(size)
        return message

    return counted


def _check_size(size: int) -> None:
    if size > MAX_BODY:
        raise HTTPException(413, f"A body may have up to {MAX_BODY:,} bytes. Send it in parts.")

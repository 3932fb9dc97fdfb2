"""Keeps other sites' pages away from the server, and tells the browser what our own pages may do."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable.core.language import ENGLISH, speaking
from wartable.server.settings import Settings

HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _from_this_machine(scope: Scope) -> bool:
    """What a proxy or a tunnel passes on comes from loopback too, and says so in its headers."""
    passed_on = {b"forwarded", b"x-forwarded-for", b"x-real-ip", b"via"} & {
        name for name, _ in scope.get("headers", ())
    }
    client = scope.get("client")
    return bool(client and client[0] in ("127.0.0.1", "::1", "::ffff:127.0.0.1") and not passed_on)


def _language(request: HTTPConnection) -> str:
    """The one chosen on our pages, or else the browser's first."""
    return request.cookies.get("wartable-language") or request.headers.get("accept-language", "")[:2].lower()


class Guard:
    """Refuses a Host that is neither an address nor one of ours, and an Origin that is not that Host.

    A foreign name that resolves to this machine is how a page would get round the browser's own checks.
    """

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self.app = app
        self.public = urlsplit((settings.public_url or "").lower()) if settings.public_url else None
        self.names = {"localhost", *(name.lower() for name in settings.host_names)}
        self.names |= {self.public.hostname or ""} if self.public else set()

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name not in self.names:
                ipaddress.ip_address(name)
        except ValueError:
            return "this server does not answer to that host name"
        ours = (host, self.public.netloc) if self.public else (host,)
        if origin is not None and origin.lower().partition("://")[2] not in ours:
            return "this server does not answer other sites' pages"
        return None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        objection = None if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        if objection is None:
            scope["local"] = not self.public and _from_this_machine(scope)
            with speaking(ENGLISH if scope["type"] == "lifespan" else _language(HTTPConnection(scope))):
                await self.app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await JSONResponse({"error": objection}, 403)(scope, receive, send_with_headers)

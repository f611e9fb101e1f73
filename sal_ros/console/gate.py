"""Who may use the console: its own page, in a browser of the user who started the robot."""

import os
import socket
import sys
from pathlib import Path

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# A port is not checked, so that `ssh -L` may forward from any.
HOSTS = ("127.0.0.1", "localhost")
ESTABLISHED = "01"
HEADERS = {
    # NiceGUI needs inline scripts and eval. What matters is that no other site is ever reached.
    "Content-Security-Policy": (
        "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
        "style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}


class Gate:
    """ASGI middleware, for requests and websockets alike."""

    def __init__(self, app: ASGIApp, any_user: bool = False) -> None:
        self._app = app
        # Root could read the journal anyway, and it owns the relays of WSL and of some containers.
        self._users = None if any_user else {os.getuid(), 0}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (refusal := self._refusal(scope)):
            app = PlainTextResponse(refusal, 403) if scope["type"] == "http" else WebSocketClose()
        await app(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> str:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        if host.partition(":")[0] not in HOSTS:
            return f"The console answers only to {' and '.join(HOSTS)}."
        # A browser leaves Origin out of a plain GET, but then says where that comes from.
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        followed_link = headers.get("sec-fetch-dest") == "document" and scope["path"] == "/"
        origin = headers.get("origin", f"http://{host}")
        if origin != f"http://{host}" or (foreign and not followed_link):
            return "The console takes no requests from other sites."
        if self._users and user_of(scope["client"], scope["server"]) not in self._users:
            return (
                "This console is another user's. They can share it by `any_user` in console.yaml."
            )
        return ""


def user_of(client: tuple[str, int], server: tuple[str, int]) -> int | None:
    """The id of the user who holds the client's end of a loopback connection, while it is open."""
    wanted = [_as_listed(*client), _as_listed(*server), ESTABLISHED]
    with Path("/proc/net/tcp").open() as table:
        return next((int(row[7]) for row in map(str.split, table) if row[1:4] == wanted), None)


def _as_listed(host: str, port: int) -> str:
    return f"{int.from_bytes(socket.inet_aton(host), sys.byteorder):08X}:{port:04X}"

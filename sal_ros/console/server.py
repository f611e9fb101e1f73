"""The web server, on a thread of its own."""

import select
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp

MAX_EVENT = 200_000
"""Bytes in one message from a page."""
GRACE = 1.0


class Server(threading.Thread):
    """Loads nothing until the first visit, so a robot that nobody watches pays nothing for it."""

    def __init__(self, listener: socket.socket, make_app: Callable[[], "ASGIApp"]) -> None:
        super().__init__(name="web", daemon=True)
        self._listener = listener
        self._make_app = make_app
        self._uvicorn: uvicorn.Server | None = None

    def run(self) -> None:
        select.select([self._listener], [], [])
        import uvicorn

        config = uvicorn.Config(
            self._make_app(),
            log_level="warning",
            # The gate must see the true peer.
            proxy_headers=False,
            server_header=False,
            ws_max_size=MAX_EVENT,
            ws_per_message_deflate=False,
        )
        self._uvicorn = uvicorn.Server(config)
        self._uvicorn.run([self._listener])

    def close(self) -> None:
        if self._uvicorn:
            self._uvicorn.should_exit = True
            self.join(GRACE)

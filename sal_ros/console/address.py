"""The console's port on the loopback interface."""

import os
import socket
import zlib
from contextlib import suppress

from sal_ros.errors import SalError

HOST = "127.0.0.1"
# Below those that Linux hands out by itself, so that none is taken in passing during a restart.
PORTS = range(20_000, 30_000)
TRIES = 20


def listen(port: int, robot: str) -> socket.socket:
    """A socket on this port, or for 0 on the robot's own; if that is taken, on one just above.

    A robot's own port depends only on its name and its user. So a page that is left open finds it
    again after a restart, and not some other robot. Raises SalError.
    """
    first = port or PORTS[zlib.crc32(f"{os.getuid()} {robot}".encode()) % len(PORTS)]
    for candidate in range(first, min(first + TRIES, 2**16)):
        with suppress(OSError):
            return socket.create_server((HOST, candidate))
    raise SalError(f"The console cannot use port {first}, nor the next ones; choose another.")


def address_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"

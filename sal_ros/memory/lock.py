"""One robot to a home."""

import fcntl
import os
from pathlib import Path
from typing import IO

from sal_ros.errors import SalError


class HomeInUseError(SalError):
    """Another process holds the home."""


def claim(home: Path) -> IO[bytes]:
    """Hold the home until the returned file is closed or the process dies. Raises SalError."""
    try:
        lock = os.fdopen(os.open(home / "journal.lock", os.O_RDWR | os.O_CREAT, 0o600), "rb")
    except OSError as error:
        raise SalError(f"Cannot use {home} as the robot's home: {error.strerror}.") from error
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError as error:
        lock.close()
        raise HomeInUseError(
            f"Another robot is running on the home {home}; stop it, or choose another --home."
        ) from error
    return lock

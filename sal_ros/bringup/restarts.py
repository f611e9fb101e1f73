"""Whether a process that has ended is worth starting again."""

from collections import deque

REFUSED = 2
"""The status of a node that cannot use its configuration, which another start will not mend."""
MAX_CRASHES = 5
WINDOW = 60.0


class Restarts:
    """One process's record. It is given up at one more than MAX_CRASHES in WINDOW seconds."""

    def __init__(self) -> None:
        self._crashes: deque[float] = deque()

    def allows(self, status: int, now: float) -> bool:
        """Note that it ended with this status, `now` being seconds on a steady clock."""
        self._crashes.append(now)
        while self._crashes[0] < now - WINDOW:
            self._crashes.popleft()
        return status != REFUSED and len(self._crashes) <= MAX_CRASHES

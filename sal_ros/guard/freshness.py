"""Whether an arm's last joint state is new enough to steer by, without synchronised clocks."""

import math

FRESH = 0.1
"""Seconds for which a joint state is good."""
BURST = 4
"""Joint states that come this many times faster than their stamps advance had been queued."""
PACED = 4
"""After so many in a row that come no faster, it is the body that lost the time, as Gazebo can."""


class Freshness:
    """Times are seconds on the steady clock."""

    def __init__(self) -> None:
        self._felt_at = -math.inf
        self._behind = 0.0
        """How old the last one was when it came, as far as a hold-up has made that known."""
        self._paced = 0

    def note(self, now: float, advance: float) -> None:
        """One has come, whose stamp is `advance` seconds after that of the one before."""
        gap, self._felt_at = now - self._felt_at, now
        if self._behind or FRESH < gap - advance < math.inf:
            self._behind += gap - advance
            self._paced = 0 if gap < advance / BURST else self._paced + 1
        if self._behind <= 0 or self._paced >= PACED:
            self._behind, self._paced = 0.0, 0

    def holds(self, now: float) -> bool:
        return now - self._felt_at + self._behind < FRESH

"""What must keep coming for the robot to stay armed."""

import time
from collections.abc import Callable, Iterable

from sal_ros.robot.profile import Timeouts

CAMERA = "my camera is sending no pictures"
DECISION = "my decision node is silent"
HUMANOID = "no joint states are coming from my humanoid"
WIRELESS = 2.0
"""The shortest time-out for a humanoid's joint states, in seconds, since they come by radio."""


def numbness(part: str) -> str:
    return f"no joint states are coming from {part}"


class Watchdog:
    """A signal goes by the clause that says it is missing."""

    def __init__(
        self,
        timeouts: Timeouts,
        parts: Iterable[str] = (),
        humanoid: bool = False,
        steady: Callable[[], float] = time.monotonic,
    ) -> None:
        """`parts` are senders of joint states; a body without them has no camera to watch."""
        self._timeouts = {numbness(part): timeouts.joint_states for part in parts}
        if self._timeouts:
            self._timeouts[CAMERA] = timeouts.camera
        if humanoid:
            self._timeouts[HUMANOID] = max(timeouts.joint_states, WIRELESS)
        if self._timeouts:
            self._timeouts[DECISION] = timeouts.decision
        self._steady = steady
        self._heard: dict[str, float] = {}

    def hear(self, signal: str) -> None:
        if signal in self._timeouts:
            self._heard[signal] = self._steady()

    def overdue(self) -> str:
        """A signal that has come before, and is now late."""
        now = self._steady()
        return next((s for s, then in self._heard.items() if now - then > self._timeouts[s]), "")

    def missing(self) -> str:
        """The same, or one that has never come."""
        return self.overdue() or next((s for s in self._timeouts if s not in self._heard), "")

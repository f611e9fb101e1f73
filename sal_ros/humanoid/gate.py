"""The gate to the humanoid's motors."""

import threading
import time
from collections.abc import Callable

import numpy as np

from sal_ros.guard import checks
from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.humanoid.senses import STAND, Joints, Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.messages import new_id
from sal_ros.messages.humanoid import Permit

PATIENCE = 0.5
"""Seconds without a command, after which the walk is zeroed."""
TOLERANCE = 0.5
"""How far from the joints a motion may start, in radians. They may be moving, and report slowly."""
LONGEST = 10.0
HOLD_TIME = 0.05


class HumanoidGate:
    """Passes on only what bears the present Permit's key. Any thread may call it."""

    def __init__(
        self,
        walk: Callable[[Walk], None],
        move: Callable[[Trajectory], None],
        steady: Callable[[], float] = time.monotonic,
        clock: Callable[[], float] = time.time,
    ) -> None:
        """`walk` and `move` publish to the body. `clock` is that of the messages' stamps."""
        self._walk, self._move, self._steady, self._clock = walk, move, steady, clock
        self._lock = threading.Lock()
        self._angles: dict[str, float] = {}
        self._driven: dict[str, None] = {}
        self._walked_at: float | None = None
        self.permit = Permit(key="", since=clock())

    def feel(self, joints: Joints) -> None:
        with self._lock:
            self._angles |= {name: a for name, a in joints.angles.items() if np.isfinite(a)}

    def halt(self, armed: bool) -> Permit:
        """Stand still and hold the joints. Nothing that is already on its way gets through."""
        with self._lock:
            self.permit = Permit(key=new_id() if armed else "", since=self._clock())
            self._stand()
            if joints := tuple(self._driven):
                here = np.array([[self._angles[name] for name in joints]])
                self._move(Trajectory(joints, np.array([HOLD_TIME]), here, np.zeros_like(here)))
                self._driven.clear()
            return self.permit

    def walk(self, key: str, walk: Walk) -> str:
        """Pass it on and return nothing, or return the fault as a clause."""
        with self._lock:
            if fault := self._unpermitted(key):
                return fault
            if not walk.is_allowed:
                self._stand()
                return "the walk is backwards or too fast"
            self._walk(walk)
            self._walked_at = None if walk == STAND else self._steady()
            return ""

    def move(self, key: str, trajectory: Trajectory) -> str:
        """The same for a motion of the head and arms."""
        with self._lock:
            fault = (
                self._unpermitted(key) or checks.malformed(trajectory) or self._unsafe(trajectory)
            )
            if not fault:
                self._driven |= dict.fromkeys(trajectory.joints)
                self._move(trajectory)
            return fault

    def watch(self) -> None:
        """Call it several times a second, so that a walk ends with the node that asked for it."""
        with self._lock:
            if self._walked_at is not None and self._steady() > self._walked_at + PATIENCE:
                self._stand()

    def _stand(self) -> None:
        self._walk(STAND)
        self._walked_at = None

    def _unpermitted(self, key: str) -> str:
        if not self.permit.key:
            return "my motors are disabled"
        return "" if key == self.permit.key else "I was stopped"

    def _unsafe(self, trajectory: Trajectory) -> str:
        names = trajectory.joints
        if not names or len(JOINTS.keys() & names) < len(names):
            return "the motion's joints are not those of my head and arms, once each"
        if not self._angles.keys() >= set(names):
            return "I cannot feel where my joints are"
        if np.abs(trajectory.positions[0] - [self._angles[n] for n in names]).max() > TOLERANCE:
            return "the motion does not start where my joints are"
        if trajectory.duration > LONGEST:
            return f"the motion lasts more than {LONGEST:g} seconds"
        lower, upper, speeds = np.array([JOINTS[name] for name in names]).T
        return checks.out_of_range(trajectory, lower, upper) or checks.too_fast(trajectory, speeds)

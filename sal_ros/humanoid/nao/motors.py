"""What NAO's motors are told. Metres, radians and seconds."""

import math
import threading
import time
from collections.abc import Callable

import numpy as np

from sal_ros.guard import checks
from sal_ros.humanoid.anatomy import JOINTS
from sal_ros.humanoid.nao.naoqi import Call, NaoError, Naoqi
from sal_ros.humanoid.nao.stretches import RENEWAL, stretch
from sal_ros.humanoid.senses import STAND, Walk
from sal_ros.manipulation.motion import Trajectory

SILENCE = 0.5
"""Without a command for so long, the walk is zeroed."""
WAKING = 30.0
LIMP = 0.1
"""No joint is stiffer than this once the fall manager has cushioned a fall."""
JOINT_SPEED = 0.4
"""The share of a motor's full speed that is about the most that `JOINTS` allows."""


class Motors:
    """Any thread may give commands. One calls `connect`, then `drive` often, then `disconnect`.

    Only an arming that comes during a connection counts, and only for that connection.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._connected = self._guard_armed = self._armed = self._awake = False
        self._walk, self._walk_at = STAND, -math.inf
        self._motion: tuple[Trajectory, float] | None = None
        self._told, self._told_at = STAND, -math.inf
        self._stretch: Call | None = None

    @property
    def overdue(self) -> bool:
        """Whether the guard is still armed from before this connection."""
        with self._lock:
            return self._guard_armed and not self._armed

    def arm(self, armed: bool) -> None:
        """Follow the guard."""
        with self._lock:
            if armed != self._guard_armed:
                self._drop()
                self._guard_armed, self._armed = armed, armed and self._connected

    def walk(self, walk: Walk) -> None:
        """One that is backwards, too fast or not a number means stand."""
        with self._lock:
            if self._awake:
                self._walk, self._walk_at = walk if walk.is_allowed else STAND, self._clock()

    def move(self, trajectory: Trajectory) -> None:
        """It replaces the motion under way. One that is not sound only ends that."""
        with self._lock:
            if self._awake:
                self._motion = (trajectory, self._clock()) if _sound(trajectory) else None

    def connect(self, naoqi: Naoqi) -> None:
        # It may be walking still, for the last connection or for another program.
        naoqi.call("ALMotion.stopMove", patience=WAKING)
        self._told, self._stretch = STAND, None
        with self._lock:
            self._connected = True

    def drive(self, naoqi: Naoqi) -> None:
        """Pass on what is due now. Raises NaoError."""
        with self._lock:
            now, motion = self._clock(), self._motion
            walk = self._walk if now - self._walk_at < SILENCE else STAND
            if motion and now - motion[1] >= motion[0].duration:
                self._motion = None
        if walk == STAND:
            self._stand(naoqi)
        else:
            self._stride(naoqi, walk, now)
        if motion:
            trajectory, start = motion
            angles = [
                float(np.interp(now - start, trajectory.times, p)) for p in trajectory.positions.T
            ]
            naoqi.call("ALMotion.setAngles", list(trajectory.joints), angles, JOINT_SPEED)
        if self._armed and not self._awake:
            self._wake(naoqi)

    def has_gone_limp(self, naoqi: Naoqi) -> bool:
        """Whether NAO has cut its own motors since it woke, as after a fall. Raises NaoError.

        It is told once. Nothing more is passed on until the guard is armed anew.
        """
        if not self._awake or (
            naoqi.call("ALMotion.robotIsWakeUp")
            and max(naoqi.call("ALMotion.getStiffnesses", "Body")) > LIMP
        ):
            return False
        with self._lock:
            self._drop()
            self._armed = False
        return True

    def disconnect(self, naoqi: Naoqi) -> None:
        """Forget every command, and stop the walk if NAO can still be told. Raises NaoError."""
        with self._lock:
            self._drop()
            self._connected = self._armed = False
        self._stand(naoqi)

    def _drop(self) -> None:
        self._awake, self._walk, self._motion = False, STAND, None

    def _stride(self, naoqi: Naoqi, walk: Walk, now: float) -> None:
        """NAO is never given more than one stretch, so it comes to rest if this process is lost."""
        if self._stretch:
            self._stretch.check()
        if walk != self._told or now - self._told_at >= RENEWAL:
            self._told, self._told_at = walk, now
            self._stretch = naoqi.start("ALMotion.moveTo", *stretch(walk))

    def _stand(self, naoqi: Naoqi) -> None:
        if self._told != STAND:
            naoqi.call("ALMotion.move", 0.0, 0.0, 0.0)
            self._told, self._stretch = STAND, None
            naoqi.start("ALMotion.stopMove")  # It ends the step sooner, but blocks till then.

    def _wake(self, naoqi: Naoqi) -> None:
        # Autonomous Life would turn the head and move the arms as it likes.
        if naoqi.call("ALAutonomousLife.getState") != "disabled":
            naoqi.call("ALAutonomousLife.setState", "disabled", patience=WAKING)
        if not self._armed:
            return
        if naoqi.call("ALMotion.wakeUp", patience=WAKING) is False:
            raise NaoError("NAO would not wake up.")
        # The sonars would hear arms that swing.
        naoqi.call("ALMotion.setMoveArmsEnabled", False, False)
        with self._lock:
            self._awake = self._armed


def _sound(trajectory: Trajectory) -> bool:
    """The guard has checked it, but others can publish on its topic too."""
    joints, times, positions = trajectory.joints, trajectory.times, trajectory.positions
    fits = positions.size and positions.shape == (len(times), len(joints))
    if not (fits and JOINTS.keys() >= set(joints)):
        return False
    lower, upper, _ = np.array([JOINTS[name] for name in joints]).T
    orderly = np.isfinite(positions).all() and (np.diff(times) > 0).all()
    return bool(orderly) and not checks.out_of_range(trajectory, lower, upper)

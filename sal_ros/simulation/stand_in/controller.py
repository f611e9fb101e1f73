"""joint_trajectory_controller's rules, as its `jazzy` branch has them with default parameters."""

import numpy as np

from sal_ros.manipulation.motion import Array, Trajectory

AT_REST = float(np.finfo(np.float32).eps)


class TrajectoryController:
    """Like the real one, it checks neither limits nor NaN, and sees a trajectory through."""

    def __init__(self, joints: tuple[str, ...], positions: Array) -> None:
        self.joints = joints
        self._times = np.zeros(1)
        self._positions, self._velocities = positions[None], np.zeros((1, len(joints)))

    def rejection(self, trajectory: Trajectory, now: float) -> str:
        """Why it would ignore the message and go on with the one before."""
        shape = (len(trajectory.times), len(self.joints))
        if sorted(trajectory.joints) != sorted(self.joints):
            return "its joints are not the controller's"
        if not len(trajectory.times):
            return "it has no points"
        if trajectory.positions.shape != shape or (
            trajectory.velocities.size and trajectory.velocities.shape != shape
        ):
            return "a point has too many or too few values"
        if (np.abs(trajectory.velocities[-1:]) > AT_REST).any():
            return "its last velocity is not zero"
        if trajectory.stamp and trajectory.stamp + trajectory.duration < now:
            return "it ends in the past"
        if (np.diff(trajectory.times) <= 0).any():
            return "its times do not rise"
        return ""

    def accept(self, trajectory: Trajectory, now: float, state: tuple[Array, Array]) -> None:
        """A first point that lies ahead is reached from the measured `state`, and not from the
        last command. One that lies behind is not reached at all: the command jumps.
        """
        order = [trajectory.joints.index(joint) for joint in self.joints]
        self._times = (trajectory.stamp or now) + trajectory.times
        self._positions = trajectory.positions[:, order]
        stated = trajectory.velocities
        self._velocities = stated[:, order] if stated.size else np.empty((0, len(order)))
        if self._times[0] > now:
            self._times = np.append(now, self._times)
            self._positions = np.vstack([state[0], self._positions])
            if stated.size:
                self._velocities = np.vstack([state[1], self._velocities])

    def fall_behind(self, seconds: float) -> None:
        """Under speed scaling its own clock runs slow, and each message sets that right again."""
        self._times = self._times + seconds

    def is_running(self, now: float) -> bool:
        return bool(now < self._times[-1])

    def sample(self, now: float) -> tuple[Array, Array]:
        """Positions and velocities: on a cubic if the points have velocities, else on a line."""
        if not self.is_running(now):
            return self._positions[-1], np.zeros(len(self.joints))
        at = int(np.searchsorted(self._times, now, side="right")) - 1
        span, time = self._times[at + 1] - self._times[at], now - self._times[at]
        start = self._positions[at]
        slope = (self._positions[at + 1] - start) / span
        first, last = self._velocities[at : at + 2] if self._velocities.size else (slope, slope)
        square = (3 * slope - 2 * first - last) / span
        cube = (first + last - 2 * slope) / span**2
        return (
            start + time * (first + time * (square + time * cube)),
            first + time * (2 * square + time * 3 * cube),
        )

"""A dry run: every check is made, as if the motions before it had been, and nothing is sent."""

from typing import TYPE_CHECKING

import numpy as np

from sal_ros.language import english
from sal_ros.manipulation.motion import Array, Request, Trajectory
from sal_ros.messages.executor import DryRunReport

if TYPE_CHECKING:
    from sal_ros.manipulation.robot import Robot


class ImaginedBody:
    def __init__(self) -> None:
        self._step: str | None = None
        self._posture: Array = np.empty(0)

    def posture(self, request: Request, true: Array) -> Array:
        """Where the joints would be by now. Each step's dry run starts from where they are."""
        if request.step != self._step:
            self._step, self._posture = request.step, true
        return self._posture

    def move(self, robot: "Robot", trajectory: Trajectory) -> None:
        positions = dict(zip(robot.model.names[1:], self._posture, strict=True))
        positions.update(zip(trajectory.joints, trajectory.positions[-1], strict=True))
        posture = robot.posture(positions)
        assert posture is not None
        self._posture = posture


def account(report: DryRunReport) -> str:
    """What the robot would have done, as sentences."""
    deeds = ", then ".join(
        f"{english.imperative(operator)} with {arm}" for operator, arm in report.deeds
    )
    if not report.reason:
        return f"I would {deeds}. That is {report.seconds:.0f} seconds of motion."
    if deeds:
        return f"I would {deeds}, and get no further: {report.reason}."
    return f"I would not move: {report.reason}."

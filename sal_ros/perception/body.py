"""The robot's own shape, so that it is never taken for a thing."""

from collections.abc import Collection, Mapping

import numpy as np
import pinocchio as pin

from sal_ros.description import describe
from sal_ros.innerese import Expr
from sal_ros.profile import Profile

MARGIN = 0.008


class Body:
    """The URDF's collision shapes: cylinders as they are, and the rest as their boxes.

    Raises DescriptionError.
    """

    def __init__(self, profile: Profile) -> None:
        self._description = description = describe(profile)
        self._model, self._geometry = description.model, description.geometry
        self._data, self._placements = self._model.createData(), self._geometry.createData()
        self._shapes = [shape.geometry for shape in self._geometry.geometryObjects]
        for shape in self._shapes:
            shape.computeLocalAABB()
        self._grasp_frames: dict[Expr, int] = {
            (arm.name, "gripper"): self._model.getFrameId(arm.grasp_frame) for arm in profile.arms
        }
        self.move({})

    @property
    def root(self) -> str:
        """The name of the URDF's root link."""
        return str(next(f.name for f in self._model.frames if f.type == pin.FrameType.BODY))

    @property
    def grippers(self) -> Collection[Expr]:
        return self._grasp_frames.keys()

    def move(self, positions: Mapping[str, float]) -> None:
        """Take up these joint positions. Joints that are left out are at zero."""
        pin.framesForwardKinematics(self._model, self._data, self._description.posture(positions))
        pin.updateGeometryPlacements(self._model, self._data, self._geometry, self._placements)

    def grasp_point(self, gripper: Expr, beyond: float = 0.0) -> np.ndarray:
        """The point between that gripper's fingertips, or one further out of the hand."""
        return np.array(self._data.oMf[self._grasp_frames[gripper]].act(np.array([0, 0, beyond])))

    def covers(self, points: np.ndarray) -> np.ndarray:
        """Which of the points lie on the robot."""
        covered = np.zeros(len(points), bool)
        region = np.array([points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)])
        for shape, placement in zip(self._shapes, self._placements.oMg, strict=True):
            low, high = shape.aabb_local.min_ - MARGIN, shape.aabb_local.max_ + MARGIN
            middle, half = placement.act((low + high) / 2), (high - low) / 2
            reach = abs(placement.rotation) @ half
            if (middle + reach < region[0]).any() or (middle - reach > region[1]).any():
                continue
            x, y, z = ((points - middle) @ placement.rotation).T
            within = (abs(x) < half[0]) & (abs(y) < half[1]) & (abs(z) < half[2])
            if hasattr(shape, "radius"):
                within &= x * x + y * y < half[0] ** 2
            covered |= within
        return covered

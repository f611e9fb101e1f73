"""The robot's own shape, so that it is never taken for a thing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

import numpy as np
import pinocchio as pin

from sal_ros.innerese import Expr
from sal_ros.robot.description import describe
from sal_ros.robot.hand import Hand
from sal_ros.robot.meshes import triangles
from sal_ros.robot.profile import Profile
from sal_ros.robot.urdf import DescriptionError

MARGIN = 0.008
# A mesh is cut into cubes of at least this side, in metres, and at most so many along one edge.
VOXEL, MAX_VOXELS = MARGIN / 2, 120


class Body:
    """The URDF's collision shapes, and its visual meshes, which often bulge out of those.

    Raises DescriptionError.
    """

    def __init__(self, profile: Profile) -> None:
        self._description = describe(profile)
        self._model, self._data = self._description.model, self._description.model.createData()
        self._parts = [_Part(shape) for shape in self._description.geometry.geometryObjects]
        # A description may come without the files of its visual meshes.
        with suppress(DescriptionError):
            visible = describe(profile, pin.GeometryType.VISUAL).geometry.geometryObjects
            self._parts += [part for part in map(_Part, visible) if part.is_mesh]
        self._arms = {profile.grippers[arm.name]: arm for arm in profile.arms}
        self._leans = {arm.name: Hand.of(self._description, arm).lean for arm in profile.arms}
        self.move({})

    @property
    def root(self) -> str:
        """The name of the URDF's root link."""
        return str(next(f.name for f in self._model.frames if f.type == pin.FrameType.BODY))

    @property
    def grippers(self) -> Collection[Expr]:
        return self._arms.keys()

    def move(self, positions: Mapping[str, float]) -> None:
        """Take up these joint positions. Joints that are left out are at zero."""
        self._positions = positions
        pin.framesForwardKinematics(self._model, self._data, self._description.posture(positions))

    def grasp_point(
        self, gripper: Expr, beyond: float = 0.0, aside: Sequence[float] = (0.0, 0.0)
    ) -> np.ndarray:
        """The point between that gripper's fingertips, or one that far from it."""
        arm = self._arms[gripper]
        fingers = arm.gripper
        gap = fingers.gap(self._positions.get(fingers.joints[0], fingers.closed))
        lean = self._leans[arm.name] * (gap - fingers.closed_gap) / 2
        frame = self._data.oMf[self._model.getFrameId(arm.grasp_frame)]
        return np.array(frame.act(np.array([aside[0], aside[1] + lean, beyond])))

    def rotation(self, gripper: Expr) -> np.ndarray:
        """Of that gripper's grasp frame; none for a gripper that it does not have."""
        if gripper not in self._arms:
            return np.eye(3)
        frame = self._model.getFrameId(self._arms[gripper].grasp_frame)
        return np.array(self._data.oMf[frame].rotation)

    def covers(self, points: np.ndarray) -> np.ndarray:
        """Which of the points lie on the robot."""
        covered = np.zeros(len(points), bool)
        for part, local in self._around(points, 0.0):
            covered |= part.holds(local)
        return covered

    def is_near(self, points: np.ndarray, margin: float) -> np.ndarray:
        """Which of them lie within that many metres of the box around one of its shapes."""
        near = np.zeros(len(points), bool)
        for part, local in self._around(points, margin):
            near |= part.bounds(local, margin - MARGIN)
        return near

    def _around(self, points: np.ndarray, margin: float) -> Iterator[tuple["_Part", np.ndarray]]:
        """Each part that may be near some of the points, with all of them in its own axes."""
        low, high = points.min(axis=0, initial=np.inf), points.max(axis=0, initial=-np.inf)
        for part in self._parts:
            placement = self._data.oMi[part.joint] * part.placement
            middle = placement.act(part.middle)
            reach = abs(placement.rotation) @ (part.half + margin)
            if (middle + reach >= low).all() and (middle - reach <= high).all():
                yield part, (points - middle) @ placement.rotation


class _Part:
    """One shape, grown by the margin."""

    def __init__(self, shape: Any) -> None:
        self.joint, self.placement = shape.parentJoint, shape.placement.copy()
        self._geometry = shape.geometry
        self._geometry.computeLocalAABB()
        low, high = self._geometry.aabb_local.min_, self._geometry.aabb_local.max_
        self.middle, self.half = (low + high) / 2, (high - low) / 2 + MARGIN
        self.is_mesh = hasattr(self._geometry, "num_tris")
        self._voxel = max(VOXEL, 2 * self.half.max() / MAX_VOXELS)

    def bounds(self, points: np.ndarray, margin: float = 0.0) -> np.ndarray:
        """Whether points in its own axes, about its middle, are in its box."""
        (x, y, z), half = abs(points.T), self.half + margin
        return np.asarray((x < half[0]) & (y < half[1]) & (z < half[2]))

    def holds(self, points: np.ndarray) -> np.ndarray:
        """Likewise, whether they are in the shape itself."""
        (x, y, _), within = points.T, self.bounds(points)
        if self.is_mesh and within.any():
            within[within] = self._solid[self._cells(points[within])]
        elif hasattr(self._geometry, "radius"):
            within &= x * x + y * y < self.half[0] ** 2
        return within

    def _cells(self, points: np.ndarray) -> tuple[np.ndarray, ...]:
        return tuple(((points + self.half) / self._voxel).astype(int).T)

    @cached_property
    def _solid(self) -> np.ndarray:
        """The voxels that have the mesh on all six sides, which needs no watertight mesh."""
        skin = np.zeros((2 * self.half / self._voxel).astype(int) + 1, bool)
        skin[self._cells(self._samples() - self.middle)] = True
        solid = np.ones_like(skin)
        for axis in range(3):
            layers = skin.swapaxes(0, axis)
            for _ in range(max(round(MARGIN / self._voxel), 1)):
                layers[1:] |= layers[:-1]
                layers[:-1] |= layers[1:]
        for axis in range(3):
            solid &= np.logical_or.accumulate(skin, axis)
            solid &= np.flip(np.logical_or.accumulate(np.flip(skin, axis), axis), axis)
        return solid

    def _samples(self) -> np.ndarray:
        """Points strewn over its triangles, several to a voxel."""
        mesh = self._geometry
        corners = mesh.vertices()[triangles(mesh)]
        doubled = np.linalg.norm(
            np.cross(*(corners[:, 1:] - corners[:, :1]).swapaxes(0, 1)), axis=1
        )
        corners = corners.repeat(np.ceil(2 * doubled / self._voxel**2).astype(int), axis=0)
        shares = np.random.default_rng(0).dirichlet((1, 1, 1), len(corners))
        return np.vstack([mesh.vertices(), np.einsum("ij,ijk->ik", shares, corners)])

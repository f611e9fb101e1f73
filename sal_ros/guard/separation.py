"""Keep a moving arm away from whatever has come into its way: a protective stop, which resumes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pinocchio as pin
from scipy.spatial import KDTree

from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Request, resampled
from sal_ros.manipulation.robot import Robot
from sal_ros.world.things import Vector

STRIDE = 0.04
"""The most that a joint turns between two poses that are checked, in radians."""
HYSTERESIS = 0.03
"""Metres by which an intruder must draw back beyond the separation, for the way to be clear."""
LUNGE = 0.2
"""Metres that are added to the separation from what moves: how far it gets before an arm stops."""
STIRRED, LINGER = 0.045, 0.6
"""A point that is so many metres from all the last frame's is moving, for so many seconds."""


class Intruders:
    """Points (n, 3) on whatever has come in among the arms."""

    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady, self._seen_at = steady, -np.inf
        self._points = self._moving = np.empty((0, 3))

    def see(self, points: Sequence[Vector]) -> None:
        before, self._points = self._points, np.reshape(points, (-1, 3))
        self._moving = self._points[KDTree(before).query(self._points)[0] > STIRRED]
        self._seen_at = self._steady()

    def distance(self, sweep: "Sweep", angles: Array) -> float:
        """From what is left of the motion to the nearest that they may soon be."""
        moving = self._moving if self._steady() < self._seen_at + LINGER else self._moving[:0]
        return min(sweep.distance(self._points, angles), sweep.distance(moving, angles) - LUNGE)


@dataclass(frozen=True)
class Sweep:
    """The room that a motion takes, as balls around the arm at poses along it."""

    robot: Robot
    limb: Limb
    request: Request
    load: float
    """How far from the grasp frame what the hand holds may reach, in metres."""

    def distance(self, points: Array, angles: Array) -> float:
        """From the nearest of the points to what is left of it, once the arm is at these angles."""
        if not len(points):
            return np.inf
        path, centres, radii = self._balls
        here = np.abs(path - self.limb.unwound(angles, path)).max(axis=1).argmin()
        return float((KDTree(points).query(centres[here:])[0] - radii).min())

    @cached_property
    def _balls(self) -> tuple[Array, Array, Array]:
        """The poses; each ball's centre at each of them; and the balls' radii."""
        robot, limb = self.robot, self.limb
        path, data = resampled(self.request.trajectory.positions, STRIDE), robot.model.createData()
        hand = robot.model.frames[limb.frame]
        chains = [(hand.parentJoint, hand.placement.translation[None], self.load)]
        chains += (
            (shape.parentJoint, *_chain(shape))
            for shape in robot.geometry.geometryObjects
            if shape.parentJoint in limb.moved_joints
        )
        centres = []
        for angles in path:
            pin.forwardKinematics(robot.model, data, limb.posed(robot.parked, angles))
            poses = ((data.oMi[joint], local) for joint, local, _ in chains)
            centres.append(
                np.vstack([it @ pose.rotation.T + pose.translation for pose, it in poses])
            )
        radii = np.concatenate([np.full(len(local), radius) for _, local, radius in chains])
        return path, np.array(centres), radii


def _chain(shape: pin.GeometryObject) -> tuple[Array, float]:
    """Balls along the longest side of its box: their centres in its joint's frame, and radius."""
    shape.geometry.computeLocalAABB()
    low, high = shape.geometry.aabb_local.min_, shape.geometry.aabb_local.max_
    short, middle, long = np.argsort(size := high - low)
    radius = float(np.hypot(size[short], size[middle])) / 2
    shares = np.linspace(-0.5, 0.5, int(size[long] / max(radius, 0.02)) + 2)
    centres = (low + high) / 2 + np.outer(shares * size[long], np.eye(3)[long])
    return centres @ shape.placement.rotation.T + shape.placement.translation, radius

"""The room that a motion takes, as balls around the arm at poses along it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pinocchio as pin
from scipy.spatial.distance import cdist

from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory, resampled
from sal_ros.manipulation.robot import Robot

STRIDE = 0.04
"""The most that a joint turns between two poses that are checked, in radians."""
APART = 0.04
"""Metres between the sweeps of two arms that move at once. It covers what lies between poses."""


@dataclass(frozen=True)
class Sweep:
    robot: Robot
    limb: Limb
    trajectory: Trajectory
    load: float
    """How far from the grasp frame what the hand holds may reach, in metres."""

    def distances(self, points: Array, angles: Array) -> Array:
        """From each point to what is left of it, once the arm is at these angles."""
        _, centres, radii = self._balls
        apart = cdist(points, centres[self.progress(angles) :].reshape(-1, 3))
        return np.asarray((apart.reshape(len(points), -1, len(radii)) - radii).min(axis=(1, 2)))

    def progress(self, angles: Array) -> int:
        """How many of its poses lie behind an arm that is at these angles."""
        path = self._balls[0]
        return int(np.abs(path - self.limb.unwound(angles, path)).max(axis=1).argmin())

    def clears(self, other: "Sweep", margin: float = APART) -> int:
        """The progress after which this arm stays so far from all of the other arm's sweep.

        Time has no part in it, so it holds however either arm is slowed or paused.
        """
        (_, mine, my_radii), (_, theirs, their_radii) = self._balls, other._balls
        reach = my_radii[:, None] + np.tile(their_radii, len(theirs)) + margin
        near = (i for i in reversed(range(len(mine))) if _meet(mine[i], theirs, reach))
        return next(near, -1) + 1

    @cached_property
    def _balls(self) -> tuple[Array, Array, Array]:
        """The poses; each ball's centre at each of them; and the balls' radii."""
        robot, limb = self.robot, self.limb
        path, data = resampled(self.trajectory.positions, STRIDE), robot.model.createData()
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


def _meet(centres: Array, others: Array, reach: Array) -> bool:
    return bool((cdist(centres, others.reshape(-1, 3)) < reach).any())


def _chain(shape: pin.GeometryObject) -> tuple[Array, float]:
    """Balls along the longest side of its box: their centres in its joint's frame, and radius."""
    shape.geometry.computeLocalAABB()
    low, high = shape.geometry.aabb_local.min_, shape.geometry.aabb_local.max_
    short, middle, long = np.argsort(size := high - low)
    radius = float(np.hypot(size[short], size[middle])) / 2
    shares = np.linspace(-0.5, 0.5, int(size[long] / max(radius, 0.02)) + 2)
    centres = (low + high) / 2 + np.outer(shares * size[long], np.eye(3)[long])
    return centres @ shape.placement.rotation.T + shape.placement.translation, radius

"""For a new profile: where an arm can work, and where it should wait."""

from collections.abc import Iterator

import numpy as np
import pinocchio as pin

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.limb import Limb, pointing_down
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import RUNG, WIDE
from sal_ros.manipulation.solids import Solid
from sal_ros.robot.meshes import corners
from sal_ros.robot.profile import Surface
from sal_ros.robot.viewpoint import with_viewpoint

LOW = 0.03
"""The height above a surface at which a hand takes hold of things, in metres."""
ABOVE = 3
"""A parked hand is so many of its own openings above the surface."""
SEEDS = 40
ROOM = 0.04
"""Allowed around the arm, for what it holds."""


def reachable_table(robot: Robot, height: float) -> Surface:
    """One at that height, in front of the robot and within its reach. Raises ImpossibleError."""
    limb = robot.limbs[0]
    levels = (height + LOW, height + limb.arm.gripper.opening)
    ahead = [
        x
        for x in np.arange(0.1, 1.5, 0.01)
        if all(limb.reach_down((x, 0.0, z), 0.0) for z in levels)
    ]
    if not ahead:
        raise ImpossibleError(f"the hand cannot point down at a height of {height:g} m")
    near, far = max(ahead[0], 0.4 * ahead[-1]), 0.85 * ahead[-1]
    centre = (round((near + far) / 2, 2), 0.0, height)
    return Surface(name="table", centre=centre, size=(round(far - near, 2), round(0.8 * far, 2)))


def parked_pose(robot: Robot, limb: Limb) -> Array:
    """High beside the first surface, out of the camera's view, and bent as the arm will work.

    Raises ImpossibleError.
    """
    clearance = Clearance(robot, limb, robot.parked, robot.furniture, {}, 0.0)
    wide = Clearance(robot, limb, robot.parked, robot.furniture, {}, WIDE)
    middle = (limb.lower + limb.upper) / 2
    poses = [angles for angles in _over_the_work(robot, limb) if not clearance.collides(angles)]

    def awkwardness(angles: Array) -> float:
        """An elbow is best up, and a joint far from its limits."""
        strain = np.square((angles - middle) / (limb.upper - limb.lower)).sum()
        return float(strain - 10 * np.mean([solid.top for solid in _bulk(robot, limb, angles)]))

    for angles in sorted(poses, key=awkwardness):
        turns = np.outer(np.arange(1, 21), (0.1, -0.1)).ravel()
        aside = [angles + turn * np.eye(len(angles))[0] for turn in turns]
        aside = [each for each in aside if limb.lower[0] < each[0] < limb.upper[0]]
        # Where the arm's first links are near the furniture, they always will be.
        wide.leaving(angles)
        if aside := [each for each in aside if not wide.collides(each)]:
            return min(aside, key=lambda each: _hidden(robot, limb, each))
    raise ImpossibleError(f"the hand cannot point down at the {robot.profile.surfaces[0].name}")


def _over_the_work(robot: Robot, limb: Limb) -> Iterator[Array]:
    x, y, z = robot.profile.surfaces[0].centre
    seeds = np.random.default_rng(0).uniform(limb.lower, limb.upper, (SEEDS, len(limb.lower)))
    # From near the middle of the ranges, a seventh joint stays untwisted.
    seeds += np.linspace(1, 0, SEEDS)[:, None] * ((limb.lower + limb.upper) / 2 - seeds)
    for seed in seeds:
        for yaw in np.arange(4) * np.pi / 2:
            if (angles := limb.solve(pointing_down((x, y, z + LOW), yaw), seed)) is not None:
                for _ in range(round(ABOVE * limb.arm.gripper.opening / RUNG)):
                    higher = limb.raised(angles, RUNG)
                    angles = angles if higher is None else higher
                yield angles


def _bulk(robot: Robot, limb: Limb, angles: Array) -> Iterator[Solid]:
    """An upright box around each of the arm's shapes."""
    data = robot.model.createData()
    pin.forwardKinematics(robot.model, data, limb.posed(robot.parked, angles))
    for shape in robot.geometry.geometryObjects:
        if shape.parentJoint in limb.moved_joints:
            pose = data.oMi[shape.parentJoint]
            points = corners(shape) @ pose.rotation.T + pose.translation
            centre = (points.min(axis=0) + points.max(axis=0)) / 2
            yield Solid("", tuple(centre), tuple(np.ptp(points, axis=0) + 2 * ROOM))


def _hidden(robot: Robot, limb: Limb, angles: Array) -> int:
    """How many places on the surfaces it hides from the camera, or hangs over."""
    eye, _ = with_viewpoint(robot.profile).camera.pose
    places = np.vstack([surface.grid(10) for surface in robot.profile.surfaces])
    covered = [
        solid.hides(places, eye) | (solid.distance(places[:, :2]) < 0)
        for solid in _bulk(robot, limb, angles)
    ]
    return int(np.any(covered, axis=0).sum())

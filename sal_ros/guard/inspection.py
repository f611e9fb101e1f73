"""The checks that need a robot's model."""

import numpy as np

from sal_ros.guard import checks
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array, Trajectory
from sal_ros.manipulation.robot import Robot

FINGER_TOLERANCE = 0.2
"""How far from the fingers a stroke may start, as a share of their travel."""
LONGEST_STROKE = 10.0
"""Seconds, unless the URDF makes them slower. Nothing stops fingers that have their command."""
GIVE = 0.002
"""How much further out of the workspace than it starts a hand may go, in metres."""


def objection(robot: Robot, trajectory: Trajectory, posture: Array) -> str:
    """Why a robot that stands so must not make this motion, as a clause; empty if it may."""
    if fault := checks.malformed(trajectory):
        return fault
    for limb in robot.limbs:
        if trajectory.joints == limb.arm.joints:
            return _to_arm(robot, limb, trajectory, posture)
        if trajectory.joints == limb.arm.gripper.joints:
            return _to_fingers(robot, limb, trajectory, posture)
    return "the motion's joints are not those of one arm or gripper, in the profile's order"


def _to_arm(robot: Robot, limb: Limb, trajectory: Trajectory, posture: Array) -> str:
    here = limb.unwound(posture[limb.indices], trajectory.positions[0])
    if np.abs(trajectory.positions[0] - here).max() > robot.profile.limits.starting_error:
        return "the motion does not start where my arm is"
    if fault := (
        _out_of_range(robot, trajectory, limb.indices)
        or checks.too_fast(trajectory, limb.speeds)
        or checks.too_sudden(trajectory, limb.acceleration)
        or checks.ambiguous(trajectory, limb.acceleration)
        or _out_of_workspace(robot, limb, trajectory)
    ):
        return fault
    clearance = Clearance(robot, limb, posture, robot.furniture, {}, margin=0.0)
    obstacle = clearance.leaving(here).obstacle_along(trajectory.positions)
    return f"my arm would hit {obstacle}" if obstacle else ""


def _to_fingers(robot: Robot, limb: Limb, trajectory: Trajectory, posture: Array) -> str:
    travel = abs(limb.arm.gripper.open - limb.arm.gripper.closed)
    if np.abs(trajectory.positions[0] - posture[limb.fingers]).max() > FINGER_TOLERANCE * travel:
        return "the motion does not start where my fingers are"
    longest = max(LONGEST_STROKE, 2 * travel / limb.finger_speeds.min())
    if trajectory.duration > longest:
        return f"my fingers would move for more than {longest:.3g} seconds"
    return _out_of_range(robot, trajectory, limb.fingers) or checks.too_fast(
        trajectory, limb.finger_speeds
    )


def _out_of_range(robot: Robot, trajectory: Trajectory, indices: np.ndarray) -> str:
    lower, upper = robot.model.lowerPositionLimit, robot.model.upperPositionLimit
    return checks.out_of_range(trajectory, lower[indices], upper[indices])


def _out_of_workspace(robot: Robot, limb: Limb, trajectory: Trajectory) -> str:
    """A hand that is outside already must be able to come back."""
    if (box := robot.profile.workspace) is None:
        return ""
    hands = np.array([limb.hand(angles).translation.copy() for angles in trajectory.positions])
    outside = np.linalg.norm(hands - hands.clip(box.lower, box.upper), axis=1)
    allowed = outside[0] + GIVE if outside[0] else 0.0
    return f"{limb.my('hand')} would leave its workspace" if outside.max() > allowed else ""

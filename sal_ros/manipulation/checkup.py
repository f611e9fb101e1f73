"""The doctor's checks of whether a profile's arms, furniture and workspace go together."""

from collections.abc import Iterator, Sequence

import numpy as np

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.hand_check import check_hand
from sal_ros.manipulation.handover import is_reached
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import CLOSE
from sal_ros.robot.doctor.evidence import Evidence
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn
from sal_ros.robot.doctor.joints import positions
from sal_ros.robot.profile import Surface

GRASP_HEIGHT = 0.03
QUARTER_SPEED = 0.25
PAST_THE_LIMIT = 0.05
"""The share of its range by which a joint may read beyond it."""


def check_model(robot: Robot) -> Iterator[Finding]:
    profile = robot.profile
    yield ok("description", f"{robot.model.nq} joints and {robot.geometry.ngeoms} shapes.")
    for limb in robot.limbs:
        yield from _check_arm(robot, limb)
        yield check_hand(limb)
        if profile.handover and not is_reached(robot, limb, profile.handover):
            text = f"The {limb.name} arm cannot hold its hand out there."
            yield warn("handover", text, "Move 'handover' nearer, or correct 'workspace'.")
    if not profile.surfaces:
        remedy = "Measure each top that things stand on, and list it under 'surfaces'."
        yield fail("surfaces", "The profile has none.", remedy)
    for surface in profile.surfaces:
        yield _check_reach(robot, surface)
    if profile.workspace is None:
        text = "There is none, so the hands may go wherever the arms reach."
        yield warn("workspace", text, "Give 'workspace' a box that keeps them from people.")
    if profile.limits.speed > QUARTER_SPEED:
        text = f"The arms will move at {profile.limits.speed:.0%} of full speed."
        yield warn("limits", text, "Leave 'speed' at 0.25 until the first picks have gone well.")


def check_posture(robot: Robot, evidence: Evidence) -> Iterator[Finding]:
    """A model in which the robot, as it stands, could not be is a wrong model."""
    posture = robot.posture(positions(evidence.of(*robot.profile.joint_states)))
    if posture is None:
        return
    model = robot.model
    lower, upper = model.lowerPositionLimit, model.upperPositionLimit
    beyond = np.abs(posture - posture.clip(lower, upper)) > PAST_THE_LIMIT * (upper - lower)
    for limb in robot.limbs:
        subject = f"{limb.name} arm"
        clearance = Clearance(robot, limb, posture, robot.furniture, {}, margin=0.0)
        if wrong := [index for index in (*limb.indices, *limb.fingers) if beyond[index]]:
            index = int(wrong[0])
            text = (
                f"{model.names[index + 1]} reads {posture[index]:.3g}, and the URDF lets it go "
                f"from {lower[index]:.3g} to {upper[index]:.3g}."
            )
            yield fail(
                subject, text, "Check the driver's zero and units, and that it is this URDF."
            )
        elif obstacle := clearance.obstacle(posture[limb.indices]):
            text = f"As it stands, the model has it at or past {obstacle}.".replace("my ", "its ")
            yield warn(subject, text, "If it is not, correct 'surfaces', 'workspace' or the URDF.")


def _check_arm(robot: Robot, limb: Limb) -> Iterator[Finding]:
    subject = f"{limb.name} arm"
    shapes = robot.geometry.geometryObjects
    clearance = Clearance(robot, limb, robot.parked, robot.furniture, {}, CLOSE)
    if not any(shape.parentJoint in limb.moved_joints for shape in shapes):
        text = "Its links have no <collision> shapes, so nothing keeps it from hitting things."
        yield fail(subject, text, "Use a URDF that has them.")
    elif obstacle := clearance.obstacle(limb.parked):
        x, y, z = limb.hand(limb.parked).translation
        text = f"Parked, with its hand at ({x:.2f}, {y:.2f}, {z:.2f}), it is at or past {obstacle}."
        remedy = "Choose another 'parked', or correct 'surfaces' or 'workspace'."
        yield fail(subject, text.replace("my ", "its "), remedy)
    else:
        yield ok(subject, f"It parks clear, and turns at up to {limb.speeds.max():.2g} rad/s.")


def can_point_down(robot: Robot, position: Sequence[float]) -> bool:
    """Whether any hand can, without touching the robot or the furniture."""
    for limb in robot.limbs:
        clearance = Clearance(robot, limb, robot.parked, robot.furniture, {}, CLOSE)
        ways = (way for yaw in (0.0, np.pi / 2) for way in limb.reach_down(position, yaw))
        if any(not clearance.collides(angles) for angles in ways):
            return True
    return False


def _check_reach(robot: Robot, surface: Surface) -> Finding:
    places = surface.grid(4)
    above = (0.0, 0.0, surface.rim + GRASP_HEIGHT)
    reached = np.array([can_point_down(robot, place + above) for place in places])
    text = f"A hand can point down at {reached.sum()} of {len(places)} places on it."
    if reached.mean() >= 0.5:
        return ok(surface.name, text)
    remedy = "Check its 'centre', which is in the URDF's frame, and 'workspace'; or move it nearer."
    return warn(surface.name, text, remedy)

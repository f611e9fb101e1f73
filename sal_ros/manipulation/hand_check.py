"""Whether a grasp frame is where the URDF's own fingers end."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pinocchio as pin

from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.robot import Robot
from sal_ros.robot.doctor.findings import Finding, fail, ok, warn

TIP = 0.01
"""So many metres at the end of a finger are its tip."""
TOLERANCE = 0.005


def check_hand(robot: Robot, limb: Limb) -> Iterator[Finding]:
    subject, gripper = f"{limb.name} hand", limb.arm.gripper
    closed, opened = (_fingers(robot, limb, gap) for gap in (0.0, gripper.opening))
    if len(closed) < 2:
        text = "The URDF gives no two moving fingers a shape, so its grasp frame is unchecked."
        yield warn(subject, text, "Compare 'grasp_frame' and 'opening' with the real hand.")
        return
    travel = np.abs([(a - b).mean(axis=0) for a, b in zip(opened, closed, strict=True)]).sum(axis=0)
    tips = _tips(closed)
    x, y, _ = (tips.min(axis=0) + tips.max(axis=0)) / 2
    miss = np.array([x, y, tips[:, 2].max()])
    wrist = robot.model.frames[limb.frame].placement.inverse().translation
    outwards = np.vstack(closed).mean(axis=0) - wrist
    if outwards[2] < np.hypot(*outwards[:2]) or travel[1] < travel[0]:
        text = "Its grasp frame must have z out of the hand, and the fingers closing along y."
        yield fail(subject, text, "Turn it with the 'rpy' of 'grasp_offset'.")
    elif np.abs(miss).max() > TOLERANCE:
        offset = limb.arm.grasp_offset
        better = (offset.position + pin.rpy.rpyToMatrix(*offset.rpy) @ miss).round(3) + 0.0
        text = f"The URDF's fingers end {np.linalg.norm(miss) * 1000:.0f} mm from its grasp frame."
        yield fail(subject, text, f"Set the 'position' of 'grasp_offset' to {better.tolist()}.")
    elif (gap := _gap(opened)) < _gap(closed):
        text = "The URDF's fingers are further apart at 'closed' than at 'open'."
        yield fail(subject, text, "Swap the two.")
    elif (
        abs(gap - gripper.opening) > TOLERANCE or abs(_gap(closed) - gripper.closed_gap) > TOLERANCE
    ):
        text = f"The URDF's fingers are {_gap(closed):.3f} m apart when closed, and {gap:.3f} open."
        yield warn(subject, text, "Measure the real ones for 'closed_gap' and 'opening'.")
    else:
        yield ok(subject, "Its grasp frame and opening agree with the URDF's fingers.")


def _fingers(robot: Robot, limb: Limb, gap: float) -> list[Array]:
    """The corners (n, 3) of each shape that the gripper moves, in the grasp frame."""
    model, geometry = robot.model, robot.geometry
    posture = limb.posed(robot.parked, gap=gap)
    moves = limb.posed(posture, gap=0.0) != limb.posed(posture, gap=limb.arm.gripper.opening)
    data, placements = model.createData(), geometry.createData()
    pin.updateGeometryPlacements(model, data, geometry, placements, posture)
    to_hand = limb.hand(limb.parked).inverse()
    corners = []
    for shape, placement in zip(geometry.geometryObjects, placements.oMg, strict=True):
        carriers = list(model.supports[shape.parentJoint])[1:]
        if any(moves[model.joints[joint].idx_q] for joint in carriers):
            pose = to_hand * placement
            corners.append(_corners(shape) @ pose.rotation.T + pose.translation)
    return corners


def _corners(shape: pin.GeometryObject) -> Array:
    solid = shape.geometry
    if hasattr(solid, "vertices"):
        return np.asarray(solid.vertices())
    solid.computeLocalAABB()
    return np.array(list(product(*zip(solid.aabb_local.min_, solid.aabb_local.max_, strict=True))))


def _tips(fingers: list[Array]) -> Array:
    corners = np.vstack(fingers)
    return corners[corners[:, 2] > corners[:, 2].max() - TIP]


def _gap(fingers: list[Array]) -> float:
    """The widest empty stretch of y between the shapes that reach the tips."""
    end = _tips(fingers)[:, 2].min()
    tips = [corners[corners[:, 2] >= end, 1] for corners in fingers]
    spans = np.array(sorted((ys.min(), ys.max()) for ys in tips if len(ys)))
    return float((spans[1:, 0] - np.maximum.accumulate(spans[:-1, 1])).max(initial=0.0))

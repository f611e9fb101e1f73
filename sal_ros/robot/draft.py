"""The arms that a URDF describes: their joints, their grippers and where those grasp."""

from collections.abc import Iterator
from itertools import groupby

import coal
import numpy as np
import pinocchio as pin

from sal_ros.robot.description import Description
from sal_ros.robot.hand import Hand
from sal_ros.robot.meshes import corners
from sal_ros.robot.profile import Arm, Gripper, Pose
from sal_ros.robot.urdf import DescriptionError

LEAST_JOINTS = 5
LEAST_OPENING = 0.015
MAX_SWING = 0.8
"""Radians. A jaw that has turned further from closed no longer faces the other."""
PROBE = 0.002
"""The step by which a hand's depth is sounded, in metres."""


def find_arms(description: Description) -> tuple[Arm, ...]:
    """With topics that are only guesses, and parked in the middle of their ranges.

    Raises DescriptionError unless there are one or two.
    """
    model = description.model
    found = {hand.wrist: (hand, gripper) for hand, gripper in _hands(description)}
    if not 1 <= len(found) <= 2:
        raise DescriptionError(
            f"The URDF has {len(found)} arms of {LEAST_JOINTS} joints or more that end in two jaws "
            "with <collision> shapes, and one or two are needed; a xacro file may need an "
            "argument to include its gripper."
        )
    data = model.createData()
    pin.forwardKinematics(model, data, pin.neutral(model))
    wrists = sorted(found, key=lambda wrist: -data.oMi[wrist].translation[1])
    names = ("left", "right") if len(wrists) == 2 else ("main",)
    return tuple(_arm(model, name, *found[w]) for name, w in zip(names, wrists, strict=True))


def _arm(model: pin.Model, name: str, hand: Hand, gripper: Gripper) -> Arm:
    joints = list(model.supports[hand.wrist])[1:]
    links = (
        f for f in model.frames if f.type == pin.FrameType.BODY and f.parentJoint == hand.wrist
    )
    grasp = hand.frame * pin.SE3(np.eye(3), hand.end(gripper.closed))
    link = min(links, key=lambda f: np.linalg.norm(pin.log6(f.placement.inverse() * grasp).vector))
    offset = link.placement.inverse() * grasp
    middle = (model.lowerPositionLimit + model.upperPositionLimit) / 2
    prefix = "" if name == "main" else f"{name}_"
    return Arm(
        name=name,
        joints=tuple(model.names[joint] for joint in joints),
        topic=f"/{prefix}joint_trajectory_controller/joint_trajectory",
        grasp_frame=link.name,
        grasp_offset=Pose(
            position=(offset.translation.round(4) + 0.0).tolist(),
            rpy=(pin.rpy.matrixToRpy(offset.rotation).round(5) + 0.0).tolist(),
        ),
        parked=tuple(middle[joint - 1] for joint in joints),
        gripper=gripper.model_copy(update={"topic": f"/{prefix}{gripper.topic}"}),
    )


def _hands(description: Description) -> Iterator[tuple[Hand, Gripper]]:
    """Each set of joints with nothing but mimics beyond it, that opens and closes two jaws."""
    model = description.model
    mimics = {mimic.follower + 1 for mimic in description.mimics}
    last = [
        joint
        for joint in range(1, model.njoints)
        if set(model.subtrees[joint]) - mimics == {joint}
        and len(model.supports[joint]) >= LEAST_JOINTS + 2
    ]

    def kind(joint: int) -> tuple[int, float, float]:
        limits = model.lowerPositionLimit[joint - 1], model.upperPositionLimit[joint - 1]
        return model.parents[joint], *limits

    for (wrist, lower, upper), group in groupby(sorted(last, key=kind), kind):
        joints = list(group)
        if (frame := _axes(description, wrist, joints[0])) is not None:
            fingers = tuple(model.names[joint] for joint in joints)
            hand = Hand(description, fingers, (lower, upper), wrist, frame)
            if hand.jaws and (gripper := _gripper(description, hand, fingers, lower, upper)):
                yield hand, gripper


def _axes(description: Description, wrist: int, finger: int) -> pin.SE3 | None:
    """In the wrist's frame: z from it towards the fingers, and y the way that this one moves."""
    model, data = description.model, description.model.createData()
    posture = description.posture({})
    pin.computeJointJacobians(model, data, posture)
    to_wrist = data.oMi[wrist].inverse()
    beyond = set(model.subtrees[wrist]) - {wrist}
    middles = [
        (to_wrist * data.oMi[shape.parentJoint]).act(corners(shape).mean(axis=0))
        for shape in description.geometry.geometryObjects
        if shape.parentJoint in beyond
    ]
    if not middles:
        return None
    # Hands are mounted square to the last link.
    outwards = np.mean(middles, axis=0)
    z = np.sign(outwards) * (np.abs(outwards) == np.abs(outwards).max())
    twist = pin.getJointJacobian(model, data, finger, pin.LOCAL)[:, finger - 1]
    turn = (to_wrist * data.oMi[finger]).rotation
    x = np.cross(turn @ twist[:3] + np.cross(turn @ twist[3:], z), z)
    if np.linalg.norm(x) < 0.5:
        return None
    x /= np.linalg.norm(x)
    return pin.SE3(np.column_stack([x, np.cross(z, x), z]), np.zeros(3))


def _gripper(
    description: Description, hand: Hand, fingers: tuple[str, ...], lower: float, upper: float
) -> Gripper | None:
    positions = np.linspace(lower, upper, 201)
    gaps = np.array([hand.gap(position) for position in positions])
    if gaps[0] > gaps[-1]:
        positions, gaps = positions[::-1], gaps[::-1]
    # A driver refuses a command that rounding has put beyond a limit.
    positions = np.trunc(positions * 1e4 + np.sign(positions) * 1e-6) / 1e4
    shut = int(np.abs(gaps).argmin())
    closed, jaws = hand.placements(positions[shut]), [joint for jaw in hand.jaws for joint in jaw]
    wide = shut
    while wide + 1 < len(gaps) and gaps[wide + 1] > gaps[wide]:
        now = hand.placements(positions[wide + 1])
        swings = (pin.log3(closed[joint].rotation.T @ now[joint].rotation) for joint in jaws)
        if max(map(np.linalg.norm, swings)) > MAX_SWING:
            break
        wide += 1
    if gaps[wide] - max(gaps[shut], 0.0) < LEAST_OPENING:
        return None
    return Gripper(
        joints=fingers,
        topic="gripper_controller/joint_trajectory",
        closed=positions[shut],
        open=positions[wide],
        closed_gap=round(max(gaps[shut], 0.0), 3),
        opening=round(gaps[wide], 3),
        depth=_depth(description, hand, positions[shut], positions[(shut + wide) // 2]),
    )


def _depth(description: Description, hand: Hand, closed: float, ajar: float) -> float:
    """How far a thing of half the gap goes in between the jaws."""
    poses, (x, y, _), end = hand.placements(ajar), hand.end(ajar), hand.end(closed)[2]
    shapes = [each for each in description.geometry.geometryObjects if each.parentJoint in poses]
    probe = coal.Box(0.01, hand.gap(ajar) / 2, PROBE)
    for depth in np.arange(PROBE, end, PROBE):
        there = pin.SE3(np.eye(3), np.array([x, y, end - depth - PROBE / 2]))
        for shape in shapes:
            pose = poses[shape.parentJoint] * shape.placement
            asked = coal.CollisionRequest(), coal.CollisionResult()
            if coal.collide(probe, there, shape.geometry, pose, *asked):
                return round(float(depth), 3)
    return round(float(end), 3)

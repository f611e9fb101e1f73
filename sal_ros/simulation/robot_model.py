"""Any profile's robot as an SDF model with servos. It has the shapes that the planner sees."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

import coal
import numpy as np
import pinocchio as pin

from sal_ros.innerese import spell
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.robot import Robot
from sal_ros.robot.description import describe
from sal_ros.robot.hand import Hand
from sal_ros.robot.hulls import cut, edges
from sal_ros.robot.meshes import corners, triangles, unit
from sal_ros.robot.urdf import DescriptionError
from sal_ros.simulation.parts import Box, Cylinder, Geometry, Hull, Mesh, Part, Sphere
from sal_ros.simulation.rig import LINKAGE, Drive, Gear
from sal_ros.simulation.routes import JOINT_STATES
from sal_ros.simulation.sdf import GAMMA, add, add_parts, numbers

LAG = 0.02
"""Seconds by which every servo trails its command. Being equal, it leaves a path as it is.

The servos are springs on damped joints. DART integrates a joint's damping implicitly, so they are
stable on any arm, and at long steps.
"""
GRIP = 40.0
"""Newtons with which a jaw presses: on a rim as on a block if it has pads, and otherwise as a
spring does, on a thing that is half as wide as the gripper opens."""
SATURATION = 1 / 16
"""The share of its travel by which a padded jaw is short of its command at that force."""
CENTRING = 0.3
"""The share of GRIP with which a spring draws an open jaw shut. Two servos at their limits would
let a thing drift sideways, which the gears of a real gripper do not."""
PAD_STIFFNESS, PAD_DAMPING, PAD_MASS = 200_000.0, 10.0, 0.1
PAD_YIELD = 0.0016
"""Metres by which a pad gives under GRIP, and so stands proud of its jaw. That is more than its
stiffness says, since DART solves contacts against a link's mass alone."""
FRICTION = 1.2
LEAST_MASS = 0.2
ROTOR, FINGER_ROTOR = 0.02, 0.005
"""Added to each link's moments, in kg m², as a geared motor does. A contact would otherwise push
a light link aside between two steps of its servo."""
LAYER = 0.012
PAINT = (0.8, 0.8, 0.82)


class Servo(NamedTuple):
    stiffness: float
    damping: float
    effort: float = 0.0
    """Its limit, if it has one."""
    spring: float = 0.0
    rest: float = 0.0
    """The stiffness of a spring in the joint, and where that is slack."""


def drives(robot: Robot) -> tuple[Drive, ...]:
    """One for each joint that the profile names."""
    return tuple(drive for limb in robot.limbs for drive in _drives(robot, limb))


def robot_model(robot: Robot, folder: Path) -> Element:
    """Parked, with its meshes written to the folder. Joints that no arm has are held at zero."""
    model, rig = robot.model, {drive.name: drive for drive in drives(robot)}
    data, inertias = model.createData(), [_padded(robot, joint) for joint in range(model.njoints)]
    pin.computeJointJacobians(model, data, robot.parked)
    servos = _servos(robot, rig, inertias)
    names = _link_names(robot)
    looks = _visual_shapes(robot)
    element = Element("model", name="robot")
    for joint, inertia in enumerate(inertias):
        link = SubElement(element, "link", name=names[joint])
        add(link, "pose", numbers([*data.oMi[joint].translation, *_rpy(data.oMi[joint])]))
        # An arm's own controller bears its weight.
        add(link, "gravity", "false")
        _add_inertia(link, inertia)
        solids = _solids(robot, joint)
        parts = [_part(shape, seen=True) for shape in looks if shape.parentJoint == joint]
        if pads := list(_pads(robot, solids) if is_padded(robot) else ()):
            for number, (pad, way) in enumerate(pads):
                _add_pad(element, link, f"sal_pad_{joint}_{number}", pad, way, folder)
        else:
            parts += [part for shape in solids for part in _solid_parts(robot, shape)]
        add_parts(link, parts, folder / f"robot_{joint}")
        name = model.names[joint] if joint else "sal_anchor"
        hinge = SubElement(element, "joint", name=name, type="fixed")
        add(hinge, "parent", names[model.parents[joint]] if joint else "world")
        add(hinge, "child", names[joint])
        if name in servos:
            twist = pin.getJointJacobian(model, data, joint, pin.LOCAL)[:, joint - 1]
            hinge.set("type", "revolute" if twist[3:].any() else "prismatic")
            add(hinge, "axis/xyz", numbers(twist[3:] if twist[3:].any() else twist[:3]))
            _add_dynamics(hinge, servos[name])
    for collision in element.iterfind("link/collision"):
        for key in ("mu", "mu2"):
            add(collision, f"surface/friction/ode/{key}", str(FRICTION))
    for topic, gears in _controllers(robot, rig):
        plugin = add_plugin(element, "joint-trajectory-controller", topic)
        for gear in gears:
            SubElement(plugin, "joint_name").text = gear.joint
            SubElement(plugin, "position_p_gain").text = numbers([servos[gear.joint].stiffness])
    publisher = add_plugin(element, "joint-state-publisher", JOINT_STATES)
    for gear in (gear for drive in rig.values() for gear in drive.pushed):
        SubElement(publisher, "joint_name").text = gear.joint
    return element


def is_padded(robot: Robot) -> bool:
    """Whether its jaws are so plain that they get soft pads."""
    tips = [joint for limb in robot.limbs for jaw in limb.geometry.jaws for joint in jaw]
    return bool(tips) and all(any(_pads(robot, _solids(robot, joint))) for joint in tips)


def _add_dynamics(joint: Element, servo: Servo) -> None:
    add(joint, "axis/dynamics/damping", numbers([servo.damping]))
    if servo.spring:
        add(joint, "axis/dynamics/spring_stiffness", numbers([servo.spring]))
        add(joint, "axis/dynamics/spring_reference", numbers([servo.rest]))
    if servo.effort:
        add(joint, "axis/limit/effort", numbers([servo.effort]))


def _pads(robot: Robot, solids: list[Any]) -> Iterator[tuple[Part, np.ndarray]]:
    """The two halves of a jaw that is one box, each with the way in which it yields.

    They stand for rubber. A rigid jaw touches a cylinder at its two edges by turns, and so lets it
    pivot between the fingers.
    """
    hand = _hand_with(robot, solids[0]) if len(solids) == 1 else None
    if hand and isinstance(solids[0].geometry, coal.Box):
        shape, whole = solids[0], _part(solids[0], seen=False)
        pose = hand.placements(hand.ends[1])[shape.parentJoint]
        breadth, closing, _ = pose.rotation
        inwards = -np.sign(pose.act(shape.placement.translation)[1]) * closing
        across = np.eye(3)[abs(breadth @ shape.placement.rotation).argmax()]
        half = shape.geometry.halfSide
        for side in (-0.5, 0.5):
            centre, size = shape.placement.act(side * across * half), (2 - across) * half
            centre += PAD_YIELD * inwards
            yield replace(whole, geometry=Box(tuple(size)), at=tuple(centre)), inwards


def _add_pad(
    model: Element, jaw: Element, name: str, pad: Part, way: np.ndarray, folder: Path
) -> None:
    link = SubElement(model, "link", name=name)
    add(link, "pose", jaw.findtext("pose", ""))
    add(link, "gravity", "false")
    _add_inertia(link, pin.Inertia(PAD_MASS, np.array(pad.at), FINGER_ROTOR / 5 * np.eye(3)))
    add_parts(link, [pad], folder / name)
    slider = SubElement(model, "joint", name=f"{name}_joint", type="prismatic")
    add(slider, "parent", jaw.attrib["name"])
    add(slider, "child", name)
    add(slider, "axis/xyz", numbers(way))
    _add_dynamics(slider, Servo(0.0, PAD_DAMPING, spring=PAD_STIFFNESS))


def _hand_with(robot: Robot, shape: Any) -> Hand | None:
    """The one of whose jaws it is a part."""
    hands = (limb.geometry for limb in robot.limbs)
    return next((it for it in hands if any(shape.parentJoint in jaw for jaw in it.jaws)), None)


def _drives(robot: Robot, limb: Limb) -> Iterator[Drive]:
    model, parked, hand = robot.model, robot.parked, limb.geometry
    for name, index in zip(limb.arm.joints, limb.indices, strict=True):
        yield Drive(name=name, pushed=(Gear(joint=name, offset=0.0 - parked[index]),))
    carriers = {joint for jaw in hand.jaws for tip in jaw for joint in model.supports[tip]}
    for name, index in zip(limb.arm.gripper.joints, limb.fingers.tolist(), strict=True):
        gears = {index + 1: Gear(joint=name, offset=0.0 - parked[index])}
        for mimic in robot.description.mimics:
            if mimic.leader == index and mimic.multiplier:
                gears[mimic.follower + 1] = Gear(
                    joint=model.names[mimic.follower + 1],
                    multiplier=mimic.multiplier,
                    offset=mimic.offset - parked[mimic.follower],
                )
        firsts = [j for j in gears if j in carriers and model.parents[j] not in hand.joints]
        pushed = firsts or [index + 1]
        towed = [gear for joint, gear in gears.items() if joint not in pushed]
        yield Drive(name=name, pushed=[gears[joint] for joint in pushed], towed=towed)


def _controllers(robot: Robot, rig: Mapping[str, Drive]) -> Iterator[tuple[str, list[Gear]]]:
    for limb in robot.limbs:
        for part in (limb.arm, limb.arm.gripper):
            yield f"/{part.topic}", [gear for name in part.joints for gear in rig[name].pushed]
    if towed := [gear for drive in rig.values() for gear in drive.towed]:
        yield LINKAGE, towed


def _servos(robot: Robot, rig: Mapping[str, Drive], inertias: list[Any]) -> dict[str, Servo]:
    padded = robot.model.copy()
    for joint, inertia in enumerate(inertias):
        padded.inertias[joint] = inertia
    loads = dict(
        zip(
            padded.names[1:],
            pin.crba(padded, padded.createData(), robot.parked).diagonal(),
            strict=True,
        )
    )
    servos = {}
    for gear in (gear for drive in rig.values() for gear in (*drive.pushed, *drive.towed)):
        # Critically damped under twice the load that it has when parked.
        damping = 8 * loads[gear.joint] / LAG
        servos[gear.joint] = Servo(damping / LAG, damping)
    for limb in robot.limbs:
        gripper = limb.arm.gripper
        jaws = [gear for name in gripper.joints for gear in rig[name].pushed]
        for gear in jaws:
            travel = abs((gripper.open - gripper.closed) * gear.multiplier)
            lever = (gripper.opening - gripper.closed_gap) / len(jaws) / travel
            servos[gear.joint] = _jaw_servo(robot, limb, gear, GRIP * lever, loads[gear.joint])
    return servos


def _jaw_servo(robot: Robot, limb: Limb, gear: Gear, effort: float, load: float) -> Servo:
    """Limited to that effort if it has pads. A bare jaw that shut so hard would eject things."""
    gripper = limb.arm.gripper
    travel = abs((gripper.open - gripper.closed) * gear.multiplier)
    if not is_padded(robot):
        stiffness = effort / (travel / 2)
        return Servo(stiffness, max(stiffness * LAG, 2 * np.sqrt(stiffness * load)))
    stiffness, shut = effort / (SATURATION * travel), gear.multiplier * gripper.closed + gear.offset
    return Servo(stiffness, 2 * np.sqrt(stiffness * load), effort, CENTRING * effort / travel, shut)


def _solids(robot: Robot, joint: int) -> list[Any]:
    """What cannot move is left without any, as it may stand in its table."""
    return [shape for shape in robot.geometry.geometryObjects if shape.parentJoint == joint != 0]


def _padded(robot: Robot, joint: int) -> pin.Inertia:
    """A URDF may give a link no mass, or moments that no body could have."""
    stated = robot.model.inertias[joint]
    finger = any(joint in limb.geometry.joints for limb in robot.limbs)
    moment = np.abs(stated.inertia).max() + (FINGER_ROTOR if finger else ROTOR)
    return pin.Inertia(
        max(stated.mass, LEAST_MASS), np.nan_to_num(stated.lever), moment * np.eye(3)
    )


def _link_names(robot: Robot) -> list[str]:
    """A moving jaw's tells `truth` whose it is."""
    names = [f"sal_link_{joint}" for joint in range(robot.model.njoints)]
    for limb in robot.limbs:
        hand = limb.geometry
        for joint in ({tip for jaw in hand.jaws for tip in jaw} or hand.joints) - {hand.wrist}:
            names[joint] = f"{spell(limb.gripper).replace(' ', '_')}_finger_{joint}"
    return names


def _visual_shapes(robot: Robot) -> list[Any]:
    """Those of a description that has none, or lacks their files, are its collision shapes."""
    try:
        shapes = list(describe(robot.profile, pin.GeometryType.VISUAL).geometry.geometryObjects)
    except DescriptionError:
        shapes = []
    return [shape.copy() for shape in shapes] or list(robot.description.geometry.geometryObjects)


def _solid_parts(robot: Robot, shape: Any) -> Iterator[Part]:
    """A jaw's hull becomes a stack of boxes, since the physics holds nothing between meshes."""
    hand = _hand_with(robot, shape)
    if hand is None or not isinstance(shape.geometry, coal.Convex):
        yield _part(shape, seen=False)
        return
    pose = hand.placements(hand.ends[0])[shape.parentJoint]
    outline = edges(shape) @ pose.rotation.T + pose.translation
    low, high = outline[..., 2].min(), outline[..., 2].max()
    # Only the jaws themselves need to be exact.
    layers = round((high - low) / LAYER) if high > -hand.gap(hand.ends[1]) / 2 else 1
    for bottom, top in pairwise(np.linspace(low, high, max(layers, 1) + 1)):
        above = cut(outline, outline[..., 2] - bottom)
        points = np.vstack([*cut(above, top - above[..., 2])])
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        place = pose.inverse() * pin.SE3(np.eye(3), middle)
        size = Box(tuple(np.ptp(points, axis=0)))
        yield Part(size, tuple(place.translation), seen=False, rpy=tuple(_rpy(place)))


def _part(shape: Any, seen: bool) -> Part:
    geometry = _geometry(shape)
    painted = shape.overrideMaterial or not shape.meshPath.lower().endswith((".dae", ".glb"))
    r, g, b = np.power(shape.meshColor[:3], 1 / GAMMA) if shape.overrideMaterial else PAINT
    return Part(
        geometry,
        at=tuple(shape.placement.translation),
        rpy=tuple(_rpy(shape.placement)),
        rgb=(r, g, b) if painted else None,
        seen=seen,
        solid=not seen,
    )


def _geometry(shape: Any) -> Geometry:
    match solid := shape.geometry:
        case coal.Box():
            return Box(tuple(2 * solid.halfSide))
        case coal.Cylinder() | coal.Capsule():
            return Cylinder(2 * solid.radius, 2 * solid.halfLength)
        case coal.Sphere():
            return Sphere(2 * solid.radius)
        case coal.Convex():
            return Hull(corners(shape)[triangles(solid)])
    # Gazebo applies a file's own unit by itself.
    file = Path(shape.meshPath)
    return Mesh(file, tuple(shape.meshScale / unit(file)))


def _add_inertia(link: Element, inertia: pin.Inertia) -> None:
    add(link, "inertial/pose", numbers([*inertia.lever, 0, 0, 0]))
    add(link, "inertial/mass", numbers([inertia.mass]))
    for axis in ("ixx", "iyy", "izz"):
        add(link, f"inertial/inertia/{axis}", numbers([inertia.inertia[0, 0]]))


def add_plugin(model: Element, system: str, topic: str) -> Element:
    name = f"gz::sim::systems::{system.title().replace('-', '')}"
    plugin = SubElement(model, "plugin", filename=f"gz-sim-{system}-system", name=name)
    add(plugin, "topic", topic)
    return plugin


def _rpy(pose: pin.SE3) -> np.ndarray:
    return np.asarray(pin.rpy.matrixToRpy(pose.rotation))

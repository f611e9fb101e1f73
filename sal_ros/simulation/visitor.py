"""A model of a person's hand and arm, which reaches into the workcell along a straight rail."""

import math
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from sal_ros.innerese import the
from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Solid
from sal_ros.simulation.bindings import connect, messages, transport
from sal_ros.simulation.drawers import DAMPING, STIFFNESS, mount
from sal_ros.simulation.gazebo import Gazebo
from sal_ros.simulation.parts import Box, Part
from sal_ros.simulation.routes import DRAWERS, JOINT_STATES, RAIL
from sal_ros.simulation.scene_editor import SceneEditor
from sal_ros.simulation.sdf import add, add_parts, document, numbers
from sal_ros.world.things import Vector

SKIN, SLEEVE = (0.85, 0.62, 0.5), (0.25, 0.3, 0.45)
PALM = 0.025
"""Its thickness. In the hand's own frame, x points along the fingers, from the top of the palm."""
_BOXES = (
    ((0.1, 0.085, PALM), (0.0, 0.0, -PALM / 2), SKIN),
    *(((0.07, 0.017, 0.016), (0.085, y, -0.008), SKIN) for y in (-0.033, -0.011, 0.011, 0.033)),
    ((0.06, 0.02, 0.018), (0.01, 0.055, -0.009), SKIN),
    ((0.08, 0.055, 0.035), (-0.09, 0.0, -0.012), SKIN),
    # It has no body, so the sleeve itself must lead out from over the furniture.
    ((1.3, 0.07, 0.05), (-0.78, 0.0, -0.005), SLEEVE),
)
PARTS = tuple(Part(Box(size), at, rgb) for size, at, rgb in _BOXES)
LAG = DAMPING / STIFFNESS
"""Seconds by which it trails its command."""
RATE = 50


@dataclass(frozen=True)
class Rail:
    """The palm starts `length` metres short of the `target`, and points there along `heading`."""

    target: Vector
    heading: float
    length: float

    def palm(self, reach: float) -> Array:
        """Where it is, so many metres from its start."""
        along = np.array([math.cos(self.heading), math.sin(self.heading), 0.0])
        return np.asarray(self.target + (reach - self.length) * along)

    def solids(self, reach: float) -> list[Solid]:
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        turn, palm = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]), self.palm(reach)
        return [
            Solid("hand", tuple(palm + turn @ at), size, self.heading) for size, at, _ in _BOXES
        ]

    def swept(self) -> list[Solid]:
        """All the room that it takes on its way."""
        back = (self.palm(0.0) - self.target) / 2
        return [
            replace(
                it, centre=tuple(it.centre + back), size=(it.size[0] + self.length, *it.size[1:])
            )
            for it in self.solids(self.length)
        ]


class Sample(NamedTuple):
    time: float
    positions: dict[str, float]


class Recording:
    """The joint states on one of Gazebo's topics, by default the robot's. Times are Gazebo's."""

    def __init__(self, gazebo: Gazebo, topic: str = JOINT_STATES) -> None:
        self._node, self._topic = connect(gazebo.partition), topic
        self.samples: list[Sample] = []

    def __enter__(self) -> Self:
        options = transport().SubscribeOptions()
        options.msgs_per_sec = RATE
        self._node.subscribe(messages("model").Model, self._topic, self._record, options)
        return self

    def __exit__(self, *_: object) -> None:
        self._node.unsubscribe(self._topic)

    def _record(self, state: Any) -> None:
        time = state.header.stamp.sec + state.header.stamp.nsec / 1e9
        if not self.samples or time > self.samples[-1].time + 0.7 / RATE:
            self.samples.append(Sample(time, {it.name: it.axis1.position for it in state.joint}))


class Visitor:
    """Unless it is `solid`, the robot would pass through it, so contact is found from records."""

    def __init__(self, gazebo: Gazebo, rail: Rail, solid: bool = False) -> None:
        self._gazebo, self._name = gazebo, f"hand_{uuid.uuid4().hex[:8]}"
        self._rail, self._solid = rail, solid
        self._node = connect(gazebo.partition)
        self._motor = self._node.advertise(
            f"{DRAWERS}{self._name}/joint_trajectory", messages("joint_trajectory").JointTrajectory
        )
        self._own = Recording(gazebo, f"{DRAWERS}{self._name}/joint_states")
        self._arms = Recording(gazebo)

    def __enter__(self) -> Self:
        model = Element("model", name=self._name)
        add(model, "pose", numbers([*self._rail.palm(0.0), 0, 0, self._rail.heading]))
        link = SubElement(model, "link", name="body")
        parts = (replace(part, solid=self._solid) for part in PARTS)
        add_parts(link, parts, Path(tempfile.gettempdir()) / self._name)
        add(link, "gravity", "false")
        mount(model, (-self._rail.length, 0.0))
        SceneEditor(self._gazebo.partition).create({self._name: document(model)})
        self._own.__enter__()
        self._arms.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        self._own.__exit__()
        self._arms.__exit__()
        SceneEditor(self._gazebo.partition).remove(self._name)

    @property
    def is_ready(self) -> bool:
        return bool(self._own.samples and self._arms.samples and self._motor.has_connections())

    @property
    def now(self) -> float:
        return self._own.samples[-1].time

    @property
    def arms(self) -> list[Sample]:
        """The robot's joints, for as long as it has been there."""
        return self._arms.samples

    def follow(self, times: list[float], reaches: list[float]) -> float:
        """Be so far along the rail at each of these times from now. Returns when that will end."""
        motion = messages("joint_trajectory").JointTrajectory(joint_names=[RAIL])
        for time in np.arange(0.0, times[-1] + 2 / RATE, 1 / RATE):
            point = motion.points.add(positions=[np.interp(time, times, reaches)])
            point.time_from_start.sec, point.time_from_start.nsec = divmod(int(time * 1e9), 10**9)
        self._motor.publish(motion)
        return self.now + times[-1]

    def touches(self, robot: Robot) -> Iterator[float]:
        """The times at which any of the robot's collision shapes met it, moving or not."""
        times, reaches = zip(*((time, it[RAIL]) for time, it in self._own.samples), strict=True)
        for sample in self.arms:
            reach = float(np.interp(sample.time, times, reaches))
            if meets(robot, sample, self._rail.solids(reach)):
                yield sample.time


def fingertips(robot: Robot, sample: Sample) -> Array:
    """Of each arm."""
    posture = robot.posture(sample.positions)
    assert posture is not None
    return np.array([limb.hand(posture[limb.indices]).translation.copy() for limb in robot.limbs])


def meets(robot: Robot, sample: Sample, solids: Sequence[Solid]) -> bool:
    """Whether an arm touches those solids of a hand."""
    posture = robot.posture(sample.positions)
    assert posture is not None
    return any(
        Clearance(robot, limb, posture, solids, {}, 0.0).obstacle(posture[limb.indices])
        == the("hand")
        for limb in robot.limbs
    )

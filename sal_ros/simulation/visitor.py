"""A model of a person's hand and forearm, which reaches into the workcell along a straight rail."""

import math
import tempfile
import uuid
from dataclasses import replace
from pathlib import Path
from typing import Any, Self
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from sal_ros.manipulation.clearance import Clearance
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Solid
from sal_ros.simulation.bindings import connect, messages, transport
from sal_ros.simulation.drawers import mount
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
    ((0.3, 0.07, 0.05), (-0.28, 0.0, -0.005), SLEEVE),
)
PARTS = tuple(Part(Box(size), at, rgb) for size, at, rgb in _BOXES)
WAY = 0.6
"""The length of its rail, in metres."""
RATE = 50


class Visitor:
    """Its palm waits a WAY from the `target`, and points there along `heading`. Times are Gazebo's.

    Unless it is `solid`, the robot would pass through it, so contact is found from the records.
    """

    def __init__(self, gazebo: Gazebo, target: Vector, heading: float, solid: bool = False) -> None:
        self._gazebo, self._name = gazebo, f"hand_{uuid.uuid4().hex[:8]}"
        self._heading, self._solid = heading, solid
        self._along = np.array([math.cos(heading), math.sin(heading), 0.0])
        self._start = target - WAY * self._along
        self._node = connect(self._gazebo.partition)
        self._motor = self._node.advertise(
            f"{DRAWERS}{self._name}/joint_trajectory", messages("joint_trajectory").JointTrajectory
        )
        self._rail: list[tuple[float, dict[str, float]]] = []
        self._arms: list[tuple[float, dict[str, float]]] = []
        self._topics = {f"{DRAWERS}{self._name}/joint_states": self._rail, JOINT_STATES: self._arms}

    def __enter__(self) -> Self:
        model = Element("model", name=self._name)
        add(model, "pose", numbers([*self._start, 0, 0, self._heading]))
        link = SubElement(model, "link", name="body")
        parts = (replace(part, solid=self._solid) for part in PARTS)
        add_parts(link, parts, Path(tempfile.gettempdir()) / self._name)
        add(link, "gravity", "false")
        mount(model, (-WAY, 0.0))
        SceneEditor(self._gazebo.partition).create({self._name: document(model)})
        options = transport().SubscribeOptions()
        options.msgs_per_sec = RATE
        for topic, records in self._topics.items():
            self._node.subscribe(messages("model").Model, topic, _recorder(records), options)
        return self

    def __exit__(self, *_: object) -> None:
        for topic in self._topics:
            self._node.unsubscribe(topic)
        SceneEditor(self._gazebo.partition).remove(self._name)

    @property
    def is_ready(self) -> bool:
        return bool(self._rail and self._arms and self._motor.has_connections())

    @property
    def now(self) -> float:
        return self._rail[-1][0]

    def follow(self, times: list[float], reaches: list[float]) -> float:
        """Be so far along the rail at each of these times from now. Returns when that will end."""
        motion = messages("joint_trajectory").JointTrajectory(joint_names=[RAIL])
        for time in np.arange(0.0, times[-1] + 2 / RATE, 1 / RATE):
            point = motion.points.add(positions=[np.interp(time, times, reaches)])
            point.time_from_start.sec, point.time_from_start.nsec = divmod(int(time * 1e9), 10**9)
        self._motor.publish(motion)
        return self.now + times[-1]

    def touched(self, robot: Robot) -> bool:
        """Whether any of the robot's collision shapes has met it, moving or not."""
        times, reaches = zip(*((time, it[RAIL]) for time, it in self._rail), strict=True)
        for time, positions in self._arms[::2]:
            palm = self._start + np.interp(time, times, reaches) * self._along
            posture, solids = robot.posture(positions), self._solids(palm)
            assert posture is not None
            for limb in robot.limbs:
                angles = posture[limb.indices]
                near = np.linalg.norm(limb.hand(angles).translation - palm) < WAY
                if near and Clearance(robot, limb, posture, solids, {}, 0.0).collides(angles):
                    return True
        return False

    def _solids(self, palm: np.ndarray) -> list[Solid]:
        x, y, _ = self._along
        turn = np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]])
        return [
            Solid("hand", tuple(palm + turn @ at), size, self._heading) for size, at, _ in _BOXES
        ]


def _recorder(records: list[tuple[float, dict[str, float]]]) -> Any:
    def record(state: Any) -> None:
        stamp = state.header.stamp.sec + state.header.stamp.nsec / 1e9
        records.append((stamp, {joint.name: joint.axis1.position for joint in state.joint}))

    return record

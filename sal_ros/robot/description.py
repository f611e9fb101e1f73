"""A profile's robot description, as Pinocchio's models."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pinocchio as pin
from numpy.typing import NDArray

from sal_ros.robot.meshes import unit
from sal_ros.robot.profile import Pose, Profile
from sal_ros.robot.urdf import DescriptionError, lacks, urdf_text

OVERRUN = 0.1
"""Radians by which a continuous joint may pass its limit before it counts as a turn further on."""


@dataclass(frozen=True)
class Mimic:
    """A joint that follows another. Both are indices into a posture."""

    follower: int
    leader: int
    multiplier: float
    offset: float


@dataclass(frozen=True)
class Description:
    """Every joint has one coordinate, and each arm's `grasp_frame` has its offset applied."""

    model: pin.Model
    geometry: pin.GeometryModel
    mimics: tuple[Mimic, ...]
    continuous: tuple[int, ...] = ()
    """Indices of the joints that a driver may report with whole turns more or less."""

    def posture(
        self, positions: Mapping[str, float], last: NDArray[np.float64] | None = None
    ) -> NDArray[np.float64]:
        """Pinocchio's configuration. A joint that is left out, and mimics none, is at zero.

        A continuous joint is brought within its limits; at either of them, it stays as `last`.
        """
        posture = np.array([positions.get(name, 0.0) for name in self.model.names[1:]])
        for index in self.continuous:
            middle = self.model.lowerPositionLimit[index] + math.pi
            onward = turned(posture[index], middle if last is None else last[index])
            within = abs(onward - middle) < math.pi + OVERRUN
            posture[index] = onward if within else turned(onward, middle)
        return self.follow(posture)

    def follow(self, posture: NDArray[np.float64]) -> NDArray[np.float64]:
        """Bring the posture's mimic joints into line with their leaders, in place."""
        for mimic in self.mimics:
            posture[mimic.follower] = mimic.multiplier * posture[mimic.leader] + mimic.offset
        return posture


def describe(profile: Profile, kind: pin.GeometryType = pin.GeometryType.COLLISION) -> Description:
    """The kinematic tree, with its collision or visual shapes. Raises DescriptionError."""
    text = urdf_text(profile)
    try:
        model = pin.buildModelFromXML(text)
        geometry = pin.buildGeomFromUrdfString(model, _in_metres(text, kind), kind)
    except (ValueError, RuntimeError) as error:
        reason = " ".join(str(error).split()).rstrip(".")
        raise DescriptionError(f"{profile.urdf} is not a usable URDF: {reason}.") from error
    links = [frame.name for frame in model.frames if frame.type == pin.FrameType.BODY]
    for arm in profile.arms:
        if arm.grasp_frame not in links:
            raise lacks("link", arm.grasp_frame, links)
        # A URDF may give a joint the name of a link, which would make that name ambiguous.
        for frame in model.frames:
            if frame.name == arm.grasp_frame and frame.type != pin.FrameType.BODY:
                frame.name += " joint"
        model.frames[model.getFrameId(arm.grasp_frame)].placement *= _placement(arm.grasp_offset)
    marked = ElementTree.fromstring(text).iterfind("joint[@continuous]")
    continuous = tuple(joint_index(model, joint.attrib["name"]) for joint in marked)
    return Description(model, geometry, _mimics(model, text), continuous)


def turned(angles: Any, near: Any) -> Any:
    """The same angles, by whole turns as near to those others as they can be."""
    return angles - math.tau * np.round((angles - near) / math.tau)


def joint_index(model: pin.Model, name: str) -> int:
    """Where a joint is in a posture. Raises DescriptionError."""
    if name not in model.names[1:]:
        raise lacks("moving joint", name, model.names[1:])
    return int(model.joints[model.getJointId(name)].idx_q)


def _in_metres(text: str, kind: pin.GeometryType) -> str:
    """The URDF with each mesh's own unit in its scale. Raises ValueError."""
    robot = ElementTree.fromstring(text)
    for mesh in robot.iterfind(f"link/{kind.name.lower()}/geometry/mesh"):
        file = Path(mesh.get("filename", "").removeprefix("file://"))
        if file.is_file():
            scale = np.array(mesh.get("scale", "1 1 1").split(), float) * unit(file)
            mesh.set("scale", " ".join(map(str, scale)))
    return ElementTree.tostring(robot, encoding="unicode")


def _placement(pose: Pose) -> pin.SE3:
    return pin.SE3(pin.rpy.rpyToMatrix(*pose.rpy), np.array(pose.position))


def _mimics(model: pin.Model, text: str) -> tuple[Mimic, ...]:
    # Pinocchio's own mimic joints need their leader to come first in the tree; not all do.
    return tuple(
        Mimic(
            joint_index(model, joint.attrib["name"]),
            joint_index(model, mimic.attrib["joint"]),
            float(mimic.get("multiplier", 1.0)),
            float(mimic.get("offset", 0.0)),
        )
        for joint in ElementTree.fromstring(text).iterfind("joint")
        for mimic in joint.iterfind("mimic")
        if joint.get("type") != "fixed"
    )

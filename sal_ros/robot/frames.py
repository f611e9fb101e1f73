"""A robot's links as TF has them: each frame's pose in its parent."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import pinocchio as pin

from sal_ros.robot.description import describe
from sal_ros.robot.profile import Profile
from sal_ros.robot.urdf import WORLD, urdf_text


class Transform(NamedTuple):
    parent: str
    child: str
    pose: pin.SE3
    """Of the child, in the parent's frame."""


class LinkTree:
    def __init__(self, profile: Profile) -> None:
        """Raises DescriptionError."""
        # Without its arms, no link is moved by a `grasp_offset`.
        self._description = describe(profile.model_copy(update={"arms": ()}))
        self._data = self._description.model.createData()
        self._joints = {
            (parent.attrib["link"], child.attrib["link"]): joint.get("type") == "fixed"
            for joint in ElementTree.fromstring(urdf_text(profile)).iterfind("joint")
            for parent in joint.iterfind("parent")
            for child in joint.iterfind("child")
        }
        """Whether each is fixed, by the links that it joins."""

    def transforms(self, positions: Mapping[str, float], fixed: bool) -> Iterator[Transform]:
        """Those of the fixed joints, or of the others."""
        model = self._description.model
        pin.framesForwardKinematics(model, self._data, self._description.posture(positions))
        for links in (links for links, is_fixed in self._joints.items() if is_fixed == fixed):
            parent, child = (self._data.oMf[model.getFrameId(name, pin.BODY)] for name in links)
            yield Transform(*links, parent.actInv(child))

    def locate(self, frame: str, heard: Iterable[Transform]) -> pin.SE3 | None:
        """A frame's pose in the world, if what TF has told fixes it there, past no moving joint."""
        children = {child for _, child in self._joints}
        root = next((parent for parent, _ in self._joints if parent not in children), WORLD)
        rigid = [each for each in heard if self._joints.get((each.parent, each.child), True)]
        rigid = [*self.transforms({}, fixed=True), *rigid]
        poses, count = {root: pin.SE3(np.eye(4))}, 0
        while len(poses) > count:
            count = len(poses)
            for parent, child, pose in rigid:
                if parent in poses:
                    poses.setdefault(child, poses[parent] * pose)
                elif child in poses:
                    poses[parent] = poses[child] * pose.inverse()
        return poses.get(frame)

"""A gripper's jaws, measured on the URDF's collision shapes."""

from collections.abc import Sequence
from typing import Self

import numpy as np
import pinocchio as pin

from sal_ros.robot.description import Description, joint_index
from sal_ros.robot.meshes import corners
from sal_ros.robot.profile import Arm

TIP = 0.01
"""So many metres at the end of a finger are its tip."""


class Hand:
    """Lengths are metres in a frame on the palm, whose z points out and whose y is the way that
    the jaws close. A `position` is that of the driven finger joints.
    """

    def __init__(
        self,
        description: Description,
        fingers: Sequence[str],
        ends: tuple[float, float],
        wrist: int,
        frame: pin.SE3,
    ) -> None:
        """`ends` are two positions far apart. `frame` is placed in the joint `wrist`."""
        model = description.model
        self.ends, self.wrist, self.frame = ends, wrist, frame
        self._description, self._fingers, self._data = description, fingers, model.createData()
        driven = {joint_index(model, name) for name in fingers}
        driven |= {mimic.follower for mimic in description.mimics if mimic.leader in driven}
        self.joints = {joint for index in driven for joint in model.subtrees[index + 1]}
        """Pinocchio's ids of those that the gripper moves."""
        self._corners: dict[int, np.ndarray] = {}
        for shape in description.geometry.geometryObjects:
            if (joint := shape.parentJoint) in self.joints or joint == wrist:
                known = self._corners.get(joint, np.empty((0, 3)))
                self._corners[joint] = np.vstack([known, corners(shape)])
        self._tips: dict[int, np.ndarray] = {}
        self.jaws = self._find_jaws(ends)
        """The joints that carry the tips on the side of -y, and those on the side of +y; or
        nothing, if the shapes make no two jaws. A fixed jaw is carried by the wrist."""

    @classmethod
    def of(cls, description: Description, arm: Arm) -> Self:
        """In the arm's grasp frame."""
        model, gripper = description.model, arm.gripper
        frame = model.frames[model.getFrameId(arm.grasp_frame)]
        ends = (gripper.closed, gripper.open)
        return cls(description, gripper.joints, ends, frame.parentJoint, frame.placement.copy())

    @property
    def lean(self) -> int:
        """Which way along y the only moving jaw opens; zero if both move."""
        low, high = self.jaws or ((), ())
        return (self.wrist in low) - (self.wrist in high)

    def placements(self, position: float) -> dict[int, pin.SE3]:
        """Of the wrist and of each joint that the gripper moves."""
        posture = self._description.posture(dict.fromkeys(self._fingers, position))
        pin.forwardKinematics(self._description.model, self._data, posture)
        to_hand = (self._data.oMi[self.wrist] * self.frame).inverse()
        return {joint: to_hand * self._data.oMi[joint] for joint in {*self.joints, self.wrist}}

    def fingers(self, position: float) -> dict[int, np.ndarray]:
        """The corners (n, 3) of what each joint moves."""
        placed = self._placed(self._corners, position)
        return {joint: points for joint, points in placed.items() if joint != self.wrist}

    def tips(self, position: float) -> tuple[np.ndarray, np.ndarray]:
        """The corners at the end of each of the `jaws`."""
        placed = self._placed(self._tips, position)
        low, high = (np.vstack([placed[joint] for joint in jaw]) for jaw in self.jaws)
        return low, high

    def gap(self, position: float) -> float:
        """Between the tips; negative where they overlap."""
        low, high = self.tips(position)
        return float(high[:, 1].min() - low[:, 1].max())

    def end(self, position: float) -> np.ndarray:
        """The point midway between the tips, as far out as they reach."""
        low, high = self.tips(position)
        both = np.vstack([low, high])
        x = (both[:, 0].min() + both[:, 0].max()) / 2
        return np.array([x, (low[:, 1].max() + high[:, 1].min()) / 2, both[:, 2].max()])

    def _placed(self, points: dict[int, np.ndarray], position: float) -> dict[int, np.ndarray]:
        poses = self.placements(position)
        return {j: each @ poses[j].rotation.T + poses[j].translation for j, each in points.items()}

    def _find_jaws(self, ends: tuple[float, float]) -> tuple[list[int], ...]:
        if not self._corners.keys() - {self.wrist}:
            return ()
        reach, longest = max(
            (np.vstack([*self.fingers(end).values()])[:, 2].max(), end) for end in ends
        )
        for joint, points in self._placed(self._corners, longest).items():
            if (tip := points[:, 2] > reach - TIP).any():
                self._tips[joint] = self._corners[joint][tip]
        first, last = (
            {joint: points[:, 1].mean() for joint, points in self._placed(self._tips, end).items()}
            for end in ends
        )
        jaws = [
            [joint for joint in first if way * (last[joint] - first[joint]) > 1e-4]
            for way in (-1, 1)
        ]
        if not all(jaws):
            if not (any(jaws) and self.wrist in self._tips):
                return ()
            jaws = [jaw or [self.wrist] for jaw in jaws]
        return tuple(sorted(jaws, key=lambda jaw: first[jaw[0]] + last[jaw[0]]))

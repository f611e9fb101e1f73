"""One arm's kinematics."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pinocchio as pin

from sal_ros.innerese import Expr
from sal_ros.manipulation.motion import Array
from sal_ros.robot.description import Description, joint_index, turned
from sal_ros.robot.hand import Hand
from sal_ros.robot.profile import Arm, Profile
from sal_ros.robot.urdf import DescriptionError

TOLERANCE = 2e-4
"""Of inverse kinematics, in metres and radians."""
LIMIT_MARGIN = 0.01
"""Plans keep this far inside the joints' limits, for the servos to settle in."""
QUICKEST_STROKE = 0.15
"""Seconds from open to closed at full speed, where the URDF allows the fingers more."""
SLOWEST_STROKE = 1.5
"""A share of full speed slows the fingers no further, unless the URDF itself does."""


def pointing_down(position: Sequence[float], yaw: float, tilt: float = 0.0) -> pin.SE3:
    """The pose of a grasp frame over a thing of this yaw, which closes along the thing's y.

    With a tilt about that axis, the hand comes from the side of the thing's +x.
    """
    return pin.SE3(pin.rpy.rpyToMatrix(np.pi, tilt, yaw), np.array(position, dtype=float))


class Limb:
    """An arm and its gripper. `angles` are the arm's own joints; a `posture` is the robot's."""

    def __init__(self, description: Description, arm: Arm, profile: Profile) -> None:
        """Raises DescriptionError if the arm does not fit the model."""
        model, limits = description.model, profile.limits
        self.arm = arm
        self.name = arm.name
        self.gripper: Expr = profile.grippers[arm.name]
        self.frame = model.getFrameId(arm.grasp_frame)
        self.indices = np.array([joint_index(model, name) for name in arm.joints])
        self.fingers = np.array([joint_index(model, name) for name in arm.gripper.joints])
        self.continuous = np.isin(self.indices, description.continuous)
        self.moved_joints = frozenset(model.subtrees[min(map(model.getJointId, arm.joints))])
        self.parked = np.array(arm.parked)
        # Exporters write a velocity limit of zero where none was given.
        rated = np.where(model.velocityLimit > 0, model.velocityLimit, np.inf)
        travel = abs(arm.gripper.open - arm.gripper.closed)
        self.speeds = np.minimum(rated[self.indices], limits.joint_speed) * limits.speed
        briskest = np.minimum(rated[self.fingers], travel / QUICKEST_STROKE)
        self.finger_speeds = np.clip(travel / SLOWEST_STROKE, briskest * limits.speed, briskest)
        self.acceleration = limits.acceleration
        self.lower = model.lowerPositionLimit[self.indices] + LIMIT_MARGIN
        self.upper = model.upperPositionLimit[self.indices] - LIMIT_MARGIN
        self._description = description
        self._model = model
        self._data = model.createData()
        self._posture = pin.neutral(model)
        _check_fit(description, arm)
        self.geometry = Hand.of(description, arm)
        self._lean = self.geometry.lean

    def my(self, part: str) -> str:
        """Such as "my left arm"; or "my arm", on a robot that has no other."""
        return f"my {part}" if self.gripper == "gripper" else f"my {self.name} {part}"

    def gap(self, posture: Array) -> float:
        """Between the fingers, in metres."""
        return self.arm.gripper.gap(posture[self.fingers].mean())

    def aside(self, gap: float) -> float:
        """How far along the grasp frame's y the middle of that gap is, if only one jaw moves."""
        return self._lean * (gap - self.arm.gripper.closed_gap) / 2

    def unwound(self, angles: Array, near: Array) -> Array:
        """The same pose, with each continuous joint within half a turn of those other angles."""
        return np.where(self.continuous, turned(angles, near), angles)

    def posed(self, posture: Array, angles: Array | None = None, gap: float | None = None) -> Array:
        """A copy of the posture with this arm, or its fingers, moved."""
        moved = posture.copy()
        if angles is not None:
            moved[self.indices] = angles
        if gap is not None:
            gripper = self.arm.gripper
            moved[self.fingers] = np.interp(
                gap, (gripper.closed_gap, gripper.opening), (gripper.closed, gripper.open)
            )
        return self._description.follow(moved)

    def hand(self, angles: Array) -> pin.SE3:
        """The pose of the grasp frame in the world."""
        self._posture[self.indices] = angles
        pin.forwardKinematics(self._model, self._data, self._posture)
        return pin.updateFramePlacement(self._model, self._data, self.frame)

    def middle(self, angles: Array, gap: float) -> pin.SE3:
        """The same, moved to the middle of that gap between the fingers."""
        return self.hand(angles) * pin.SE3(np.eye(3), np.array([0.0, self.aside(gap), 0.0]))

    def around(self, middle: pin.SE3, gap: float) -> pin.SE3:
        """The inverse: the grasp frame's pose, if the middle of that gap has this one."""
        return middle * pin.SE3(np.eye(3), np.array([0.0, -self.aside(gap), 0.0]))

    def solve(self, hand: pin.SE3, seed: Array, tilting: bool = False) -> Array | None:
        """Angles near the seed that put the hand there, by damped least squares.

        With `tilting`, only its position counts.
        """
        angles, best, stalls = seed, np.inf, 0
        rows = 3 if tilting else 6
        damping = np.eye(rows) * 1e-4
        while stalls < 4:
            now = self.hand(angles)
            error = np.concatenate(
                [hand.translation - now.translation, pin.log3(hand.rotation @ now.rotation.T)]
            )[:rows]
            miss = error @ error
            if miss < TOLERANCE**2:
                return angles
            best, stalls = (miss, stalls) if miss < 0.9 * best else (best, stalls + 1)
            jacobian = pin.computeFrameJacobian(
                self._model, self._data, self._posture, self.frame, pin.LOCAL_WORLD_ALIGNED
            )[:rows, self.indices]
            step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + damping, error)
            step /= max(1.0, np.abs(step).max() / 0.7)
            angles = np.minimum(np.maximum(angles + step, self.lower), self.upper)
        return None

    def raised(self, angles: Array, height: float) -> Array | None:
        """Angles near these, with the hand that much higher.

        An arm of five joints soon cannot point down, and then lets the hand tilt.
        """
        hand = self.hand(angles)
        above = pin.SE3(hand.rotation, hand.translation + np.array([0.0, 0.0, height]))
        found = self.solve(above, angles)
        if found is None and len(angles) < 6:
            return self.solve(above, angles, tilting=True)
        return found

    def recentred(self, angles: Array, gap: float, new_gap: float) -> Array | None:
        """Angles at which the middle of the new gap is where that of the old one was."""
        return self.solve(self.around(self.middle(angles, gap), new_gap), angles)

    def reach(self, position: Sequence[float], yaw: float, gap: float, tilt: float) -> Array | None:
        """A way to have the middle of that gap between the fingers there, as `pointing_down`."""
        hand = self.around(pointing_down(position, yaw, tilt), gap)
        solutions = (self.solve(hand, seed) for seed in self._seeds(hand))
        return next((angles for angles in solutions if angles is not None), None)

    def reach_down(
        self, position: Sequence[float], yaw: float, gap: float = 0.0, tilt: float = 0.0
    ) -> list[Array]:
        """Those at this yaw or its opposite, the quickest first."""
        found = (self.reach(position, yaw + turn, gap, tilt) for turn in (0.0, np.pi))
        return sorted((angles for angles in found if angles is not None), key=self.remoteness)

    def remoteness(self, angles: Array) -> float:
        """From the parked pose, in about the seconds that it takes."""
        return float(np.linalg.norm((angles - self.parked) / self.speeds))

    def _seeds(self, hand: pin.SE3) -> Iterator[Array]:
        samples, features = self._atlas
        distances = np.square(features - _features(hand)).sum(axis=1)
        # No sample comes near a pose that is far out of reach, so no time is spent on it.
        if np.square(features[:, :3] - hand.translation).sum(axis=1).min() < 0.2**2:
            yield self.parked
            yield from samples[np.argpartition(distances, 2)[:2]]

    @cached_property
    def _atlas(self) -> tuple[Array, Array]:
        """Angles spread over the arm's range, and where each puts the hand."""
        samples = np.random.default_rng(0).uniform(self.lower, self.upper, (3000, len(self.lower)))
        return samples, np.array([_features(self.hand(angles)) for angles in samples])


def _features(hand: pin.SE3) -> Array:
    return np.concatenate([hand.translation, 0.2 * hand.rotation[:, 1:].ravel()])


def _check_fit(description: Description, arm: Arm) -> None:
    model, gripper = description.model, arm.gripper
    carriers = model.supports[model.frames[model.getFrameId(arm.grasp_frame)].parentJoint]
    for name in arm.joints:
        if model.getJointId(name) not in carriers:
            raise DescriptionError(f"The joint '{name}' does not move '{arm.grasp_frame}'.")
    for name in (model.names[joint] for joint in list(carriers)[1:]):
        if name not in arm.joints:
            raise DescriptionError(
                f"The joint '{name}' moves '{arm.grasp_frame}', but is not among the {arm.name} "
                "arm's 'joints'; list it, or make it fixed in the URDF."
            )
    followers = {mimic.follower for mimic in description.mimics}
    asked = [("parked", *pair) for pair in zip(arm.joints, arm.parked, strict=True)]
    for name in gripper.joints:
        asked += [("closed", name, gripper.closed), ("open", name, gripper.open)]
    for key, name, position in asked:
        index = joint_index(model, name)
        if index in followers:
            raise DescriptionError(f"The joint '{name}' mimics another; leave it out of 'joints'.")
        lower, upper = model.lowerPositionLimit[index], model.upperPositionLimit[index]
        if not lower <= position <= upper:
            raise DescriptionError(
                f"The {arm.name} arm is {key} beyond its joints' limits: '{name}' goes from "
                f"{lower:g} to {upper:g}, not to {position:g}."
            )

"""One arm's kinematics."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pinocchio as pin

from sal_ros.description import DescriptionError
from sal_ros.innerese import Expr
from sal_ros.manipulation.motion import Array
from sal_ros.profile import Arm, Limits

TOLERANCE = 2e-4
"""Of inverse kinematics, in metres and radians."""
LIMIT_MARGIN = 0.01
"""Plans keep this far inside the joints' limits, for the servos to settle in."""


def pointing_down(position: Sequence[float], yaw: float) -> pin.SE3:
    """The pose of a grasp frame over a thing of this yaw, which closes along the thing's y."""
    return pin.SE3(pin.rpy.rpyToMatrix(np.pi, 0.0, yaw), np.array(position, dtype=float))


class Limb:
    """An arm and its gripper. `angles` are the arm's own joints; a `posture` is the robot's."""

    def __init__(self, model: pin.Model, arm: Arm, limits: Limits) -> None:
        """Raises DescriptionError if the model lacks a joint or link that the arm names."""
        if not model.existFrame(arm.grasp_frame):
            raise DescriptionError(f"The URDF has no link named '{arm.grasp_frame}'.")
        self.arm = arm
        self.name = arm.name
        self.gripper: Expr = (arm.name, "gripper")
        self.frame = model.getFrameId(arm.grasp_frame)
        joints = [_joint(model, name) for name in arm.joints]
        self.indices = np.array([joint.idx_q for joint in joints])
        fingers = [_joint(model, name) for name in arm.gripper.joints]
        self.fingers = np.array([joint.idx_q for joint in fingers])
        self.finger_speeds = model.velocityLimit[[joint.idx_v for joint in fingers]] * limits.speed
        self.moved_joints = frozenset(model.subtrees[min(joint.id for joint in joints)])
        self.parked = np.array(arm.parked)
        self._columns = np.array([joint.idx_v for joint in joints])
        self.speeds = model.velocityLimit[self._columns] * limits.speed
        self.acceleration = limits.acceleration
        self.lower = model.lowerPositionLimit[self.indices] + LIMIT_MARGIN
        self.upper = model.upperPositionLimit[self.indices] - LIMIT_MARGIN
        if (np.abs(self.parked - self.parked.clip(self.lower, self.upper)) > LIMIT_MARGIN).any():
            raise DescriptionError(f"The {arm.name} arm is parked beyond its joints' limits.")
        self._model = model
        self._data = model.createData()
        self._posture = pin.neutral(model)

    def gap(self, posture: Array) -> float:
        """Between the fingers, in metres."""
        gripper = self.arm.gripper
        share = (posture[self.fingers].mean() - gripper.closed) / (gripper.open - gripper.closed)
        return float(share * gripper.opening)

    def posed(self, posture: Array, angles: Array | None = None, gap: float | None = None) -> Array:
        """A copy of the posture with this arm, or its fingers, moved."""
        moved = posture.copy()
        if angles is not None:
            moved[self.indices] = angles
        if gap is not None:
            gripper = self.arm.gripper
            moved[self.fingers] = np.interp(
                gap, (0, gripper.opening), (gripper.closed, gripper.open)
            )
        return moved

    def hand(self, angles: Array) -> pin.SE3:
        """The pose of the grasp frame in the world."""
        self._posture[self.indices] = angles
        pin.forwardKinematics(self._model, self._data, self._posture)
        return pin.updateFramePlacement(self._model, self._data, self.frame)

    def solve(self, hand: pin.SE3, seed: Array) -> Array | None:
        """Angles near the seed that put the hand there, by damped least squares."""
        angles, best, stalls = seed, np.inf, 0
        damping = np.eye(6) * 1e-4
        while stalls < 4:
            now = self.hand(angles)
            error = np.concatenate(
                [hand.translation - now.translation, pin.log3(hand.rotation @ now.rotation.T)]
            )
            miss = error @ error
            if miss < TOLERANCE**2:
                return angles
            best, stalls = (miss, stalls) if miss < 0.9 * best else (best, stalls + 1)
            jacobian = pin.computeFrameJacobian(
                self._model, self._data, self._posture, self.frame, pin.LOCAL_WORLD_ALIGNED
            )[:, self._columns]
            step = jacobian.T @ np.linalg.solve(jacobian @ jacobian.T + damping, error)
            step /= max(1.0, np.abs(step).max() / 0.7)
            angles = np.minimum(np.maximum(angles + step, self.lower), self.upper)
        return None

    def reach_down(self, position: Sequence[float], yaw: float) -> list[Array]:
        """Ways to point down at the position, at this yaw or its opposite, the quickest first."""
        found = []
        for hand in (pointing_down(position, yaw), pointing_down(position, yaw + np.pi)):
            solutions = (self.solve(hand, seed) for seed in self._seeds(hand))
            angles = next((each for each in solutions if each is not None), None)
            if angles is not None:
                found.append(angles)
        return sorted(
            found, key=lambda angles: np.linalg.norm((angles - self.parked) / self.speeds)
        )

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


def _joint(model: pin.Model, name: str) -> pin.JointModel:
    if not model.existJointName(name):
        raise DescriptionError(f"The URDF has no moving joint named '{name}'.")
    joint = model.joints[model.getJointId(name)]
    if joint.nq != 1:
        raise DescriptionError(f"The joint '{name}' must be revolute or prismatic, with limits.")
    return joint

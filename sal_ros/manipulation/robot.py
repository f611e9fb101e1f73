"""The robot of a profile, as planning and the guard see it."""

from collections.abc import Mapping
from itertools import combinations

import pinocchio as pin

from sal_ros.description import DescriptionError, describe
from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.solids import furniture
from sal_ros.profile import Profile

NEIGHBOURLY = 0.02
"""Links this close to each other in the parked robot are built that way, and never checked."""


class Robot:
    def __init__(self, profile: Profile) -> None:
        """Raises DescriptionError if the profile and its URDF do not fit."""
        if not profile.arms:
            raise DescriptionError("The profile lists no arms.")
        description = describe(profile)
        self.profile = profile
        self.model = description.model
        self.geometry = description.geometry
        self.limbs = tuple(Limb(description, arm, profile.limits) for arm in profile.arms)
        self.furniture = furniture(profile.surfaces)
        self.parked: Array = pin.neutral(self.model)
        for limb in self.limbs:
            self.parked = limb.posed(self.parked, limb.parked, gap=0.0)
        self.link_pairs = self._pairs_that_may_collide()
        self._driven = {name for arm in profile.arms for name in (*arm.joints, *arm.gripper.joints)}
        self._description = description

    def posture(self, positions: Mapping[str, float]) -> Array | None:
        """Pinocchio's configuration for these positions, or None if a driven joint is missing."""
        return self._description.posture(positions) if self._driven <= positions.keys() else None

    def _pairs_that_may_collide(self) -> tuple[tuple[int, int], ...]:
        geometry = self.geometry.copy()
        joints = [shape.parentJoint for shape in geometry.geometryObjects]
        parents = self.model.parents
        for (first, one), (second, other) in combinations(enumerate(joints), 2):
            if one not in (other, parents[other]) and other != parents[one]:
                geometry.addCollisionPair(pin.CollisionPair(first, second))
        data = geometry.createData()
        for request in data.collisionRequests:
            request.security_margin = NEIGHBOURLY
        pin.computeCollisions(
            self.model, self.model.createData(), geometry, data, self.parked, False
        )
        return tuple(
            (pair.first, pair.second)
            for pair, result in zip(geometry.collisionPairs, data.collisionResults, strict=True)
            if not result.isCollision()
        )

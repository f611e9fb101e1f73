"""The robot of a profile, as planning and the guard see it."""

from collections.abc import Mapping
from itertools import combinations

import pinocchio as pin

from sal_ros.manipulation.limb import Limb
from sal_ros.manipulation.motion import Array
from sal_ros.manipulation.solids import furniture
from sal_ros.robot.description import describe
from sal_ros.robot.hulls import convex_geometry
from sal_ros.robot.profile import Profile
from sal_ros.robot.urdf import DescriptionError

NEIGHBOURLY = 0.02
"""Links this close when parked, with a link or two between, are built so, and never checked."""


class Robot:
    def __init__(self, profile: Profile) -> None:
        """Raises DescriptionError if the profile and its URDF do not fit."""
        if not profile.arms:
            raise DescriptionError("The profile lists no arms.")
        description = describe(profile)
        self.profile = profile
        self.model = description.model
        self.limbs = tuple(Limb(description, arm, profile) for arm in profile.arms)
        self.geometry = convex_geometry(description, (limb.geometry for limb in self.limbs))
        self.furniture = furniture(profile.surfaces)
        self.parked: Array = pin.neutral(self.model)
        for limb in self.limbs:
            self.parked = limb.posed(self.parked, limb.parked, gap=0.0)
        self.link_pairs = self._pairs_that_may_collide()
        self._driven = {name for arm in profile.arms for name in (*arm.joints, *arm.gripper.joints)}
        self.description = description

    def limb(self, name: str) -> Limb:
        return next(limb for limb in self.limbs if limb.name == name)

    def posture(self, positions: Mapping[str, float], last: Array | None = None) -> Array | None:
        """Pinocchio's configuration for these positions, or None if a driven joint is missing."""
        if self._driven <= positions.keys():
            return self.description.posture(positions, last)
        return None

    def _pairs_that_may_collide(self) -> tuple[tuple[int, int], ...]:
        geometry = self.geometry.copy()
        chains = [set(self.model.supports[shape.parentJoint]) for shape in geometry.geometryObjects]
        # No motion of an arm changes how its fingers stand to each other, and they do meet.
        arms = {self.model.getJointId(name) for limb in self.limbs for name in limb.arm.joints}
        joints_apart = {
            (first, second): len(one ^ other)
            for (first, one), (second, other) in combinations(enumerate(chains), 2)
            if (one ^ other) & arms
        }
        # An upper arm may hang close beside the trunk, and still swing into it.
        near = [
            (first, second)
            for (first, second), joints in joints_apart.items()
            if joints == 2 or (joints == 3 and min(len(chains[first]), len(chains[second])) > 1)
        ]
        for pair in near:
            geometry.addCollisionPair(pin.CollisionPair(*pair))
        data = geometry.createData()
        for request in data.collisionRequests:
            request.security_margin = NEIGHBOURLY
        pin.computeCollisions(
            self.model, self.model.createData(), geometry, data, self.parked, False
        )
        results = zip(near, data.collisionResults, strict=True)
        built_so = {pair for pair, result in results if result.isCollision()}
        return tuple(
            pair for pair, joints in joints_apart.items() if joints > 1 and pair not in built_so
        )

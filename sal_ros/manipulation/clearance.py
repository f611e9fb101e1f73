"""Collision checks for one moving arm, by Pinocchio and coal."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise, product

import coal
import numpy as np
import pinocchio as pin

from sal_ros.innerese import the
from sal_ros.manipulation.limb import Limb, pointing_down
from sal_ros.manipulation.motion import Array, resampled
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.solids import Load, Solid

RESOLUTION = 0.025
"""The most that a joint turns between two checks along a path, in radians."""
GIVE = 0.0015
"""How much closer than at its start an arm may come to what it starts near, in metres."""
LEVEL = np.radians(10)
"""The most that a hand tilts with a container that has things in it."""
EDGE, SPILLING = "the edge of my workspace", "the risk of spilling"


def is_level(hand: pin.SE3) -> bool:
    return bool(-hand.rotation[2, 2] > np.cos(LEVEL))


def densify(path: Array, step: float) -> Array:
    """The same polyline, with no joint moving more than the step between two points."""
    pieces = [
        np.linspace(start, end, int(np.ceil(np.abs(end - start).max() / step)), endpoint=False)
        for start, end in pairwise(path)
    ]
    return np.vstack([*pieces, path[-1]])


class Clearance:
    """Whether an arm keeps a margin from solids, the still rest of the robot, and the EDGE.

    It also keeps a filled container level.
    """

    def __init__(
        self,
        robot: Robot,
        limb: Limb,
        posture: Array,
        solids: Iterable[Solid],
        loads: Mapping[str, Load],
        margin: float,
    ) -> None:
        """`loads` are what the arms carry, by arm. The margin is in metres."""
        self._model, self._data = robot.model, robot.model.createData()
        self._limb, self._posture, self._margin = limb, posture.copy(), margin
        self._geometry = robot.geometry.copy()
        self._hand = robot.model.frames[limb.frame]
        room = robot.profile.workspace
        self._room = np.add([room.lower, room.upper], [[margin], [-margin]]) if room else None
        self._filled = limb.name in loads and loads[limb.name].heap is not None
        self._names = ["my own body"] * self._geometry.ngeoms
        links = range(self._geometry.ngeoms)
        moving = [i for i in links if self._joint_of(i) in limb.moved_joints]
        pairs = [pair for pair in robot.link_pairs if pair[0] in moving or pair[1] in moving]
        obstacles = [self._add(solid, 0, pin.SE3.Identity()) for solid in solids]
        carried: list[int] = []
        for holder in robot.limbs:
            if load := loads.get(holder.name):
                frame = robot.model.frames[holder.frame]
                hand = holder.around(pointing_down((0, 0, 0), 0.0, load.tilt), load.gap)
                origin = frame.placement * hand.inverse()
                shape = self._add(load.bulk, frame.parentJoint, origin)
                (carried if holder is limb else obstacles).append(shape)
        pairs += product(carried, (i for i in links if i not in moving))
        pairs += product(carried + moving[::-1], obstacles)
        for pair in pairs:
            self._geometry.addCollisionPair(pin.CollisionPair(*pair))
        self._pairs = pairs
        self._shapes = self._geometry.createData()
        for request in self._shapes.collisionRequests:
            request.security_margin = margin
            request.enable_contact = False
        # Comparing boxes first is ten times quicker, and with so few shapes a tree gains nothing.
        self._boxes = pin.BroadPhaseManager_NaiveCollisionManager(
            self._model, self._geometry, self._shapes
        )
        self._boxes.update(True)

    def spread(self, gap: float) -> None:
        """From now on, take the fingers to be this far apart."""
        self._posture = self._limb.posed(self._posture, gap=gap)

    def obstacle(self, angles: Array) -> str | None:
        """What the arm is too near at these angles, as a phrase such as "the tire"."""
        if not self.collides(angles):
            return None
        pair = next(self._colliding_pairs(), None)
        if pair is None:
            return SPILLING if self._spills() else EDGE
        return self._names[self._pairs[pair][1]]

    def obstacle_along(self, path: Array) -> str | None:
        """The first such thing on a polyline, however many or few its points."""
        return next(filter(None, map(self.obstacle, resampled(path, RESOLUTION))), None)

    def leaving(self, angles: Array) -> "Clearance":
        """From now on, let the arm stay as near as it is at these angles, but come no nearer."""
        self.collides(angles)
        for pair in list(self._colliding_pairs()):
            distance = pin.computeDistance(self._geometry, self._shapes, pair).min_distance
            request = self._shapes.collisionRequests[pair]
            request.security_margin = min(self._margin, distance - GIVE)
            request.enable_contact = True
            # coal cannot tell how deep a shape is in a bare mesh, and refuses a negative margin.
            shapes = (self._geometry.geometryObjects[shape] for shape in self._pairs[pair])
            meshed = any(isinstance(shape.geometry, coal.BVHModelBase) for shape in shapes)
            if meshed and distance < GIVE:
                request.security_margin = 0.0 if distance > 0 else -np.inf
        if self._room is not None:
            here = self._grasp_point()
            self._room[0] = np.minimum(self._room[0], here - GIVE)
            self._room[1] = np.maximum(self._room[1], here + GIVE)
        return self

    def collides(self, angles: Array) -> bool:
        self._posture[self._limb.indices] = angles
        touches = pin.computeCollisions(self._model, self._data, self._boxes, self._posture, True)
        touches = touches or self._spills()
        if touches or self._room is None:
            return bool(touches)
        here = self._grasp_point()
        return bool((here < self._room[0]).any() or (here > self._room[1]).any())

    def _spills(self) -> bool:
        """At the angles last checked."""
        joint = self._hand.parentJoint
        return self._filled and not is_level(self._data.oMi[joint] * self._hand.placement)

    def _grasp_point(self) -> Array:
        """At the angles last checked."""
        joint = self._data.oMi[self._hand.parentJoint]
        return np.asarray(joint.act(self._hand.placement.translation))

    def _colliding_pairs(self) -> Iterator[int]:
        """At the angles last checked."""
        pin.computeCollisions(self._geometry, self._shapes, False)
        results = self._shapes.collisionResults
        return (pair for pair in range(len(self._pairs)) if results[pair].isCollision())

    def _joint_of(self, shape: int) -> int:
        return int(self._geometry.geometryObjects[shape].parentJoint)

    def _add(self, solid: Solid, joint: int, origin: pin.SE3) -> int:
        shape = coal.Cylinder(solid.radius, solid.size[2]) if solid.round else coal.Box(*solid.size)
        pose = pin.SE3(pin.rpy.rpyToMatrix(0.0, 0.0, solid.yaw), np.array(solid.centre))
        self._names.append(the(solid.name))
        added = pin.GeometryObject(f"solid {len(self._names)}", joint, origin * pose, shape)
        return int(self._geometry.addGeometryObject(added))

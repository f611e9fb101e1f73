"""Behaviours on the spot: turning, looking, pointing, nodding and shaking the head."""

import math
from collections.abc import Sequence

from sal_ros.humanoid.anatomy import JOINTS, MAX_TURN_RATE
from sal_ros.humanoid.body import Behaviour, BehaviourError, Body
from sal_ros.humanoid.kinematics import looking_at, pointing_at
from sal_ros.humanoid.poses import wrapped
from sal_ros.humanoid.senses import Walk
from sal_ros.robot.setting import Marker

NECK_REACH = 1.9
ARM_REACH = 1.1
"""Radians to either side, beyond which the whole body turns."""
FACING = 0.03
SURE = 0.1
"""With less doubt than this about its place, it does not look for a marker."""
LEGIBLE, ASLANT = 14.0, 1.15
"""A marker can be read from this many times its size, and this far to its side."""
SWING = {"HeadPitch": 0.28, "HeadYaw": 0.3}


def turn(body: Body, angle: float) -> Behaviour:
    """To the left, by odometry. Raises BehaviourError."""
    if abs(angle) < FACING:
        return
    yield from body.assume({})
    deadline = body.now + 5.0 + 4 * abs(angle) / MAX_TURN_RATE
    while abs(angle) >= FACING:
        if body.now > deadline:
            raise BehaviourError("I cannot turn")
        body.walk(Walk(0.0, math.copysign(min(2 * abs(angle) + 0.05, MAX_TURN_RATE), angle)))
        before = body.odometry.yaw
        yield
        angle -= wrapped(body.odometry.yaw - before)
    body.stand()
    yield from body.wait(0.2)


def face(body: Body, point: Sequence[float], unless_within: float = 0.0) -> Behaviour:
    if abs(bearing := body.pose.bearing(point)) > unless_within:
        body.start_moving({"HeadYaw": 0.0})
        yield from turn(body, bearing)


def look(body: Body, point: Sequence[float]) -> Behaviour:
    """Put a point of the world in the middle of the picture, as far as the neck goes."""
    yield from face(body, point, unless_within=NECK_REACH)
    yield from body.assume(looking_at(body.local(point)))


def look_closely(body: Body, point: Sequence[float]) -> Behaviour:
    """The same for what it knows only by its place in the world, so its own must be right."""
    yield from face(body, point, unless_within=NECK_REACH)
    yield from take_bearings(body, point)
    yield from look(body, point)


def point_at(body: Body, point: Sequence[float]) -> Behaviour:
    """With the nearer arm, looking the same way. The arm stays up."""
    yield from face(body, point, unless_within=ARM_REACH)
    yield from take_bearings(body, point)
    yield from face(body, point, unless_within=ARM_REACH + 0.1)
    local = body.local(point)
    yield from body.assume(looking_at(local) | pointing_at(local))


def wag(body: Body, joint: str) -> Behaviour:
    """Twice to and fro, and back to where it was looking: a nod for HeadPitch, else a shake."""
    yield from body.assume({})
    rest, swing, limits = body.angles[joint], SWING[joint], JOINTS[joint]
    middle = min(max(rest, limits.lower + swing / 2), limits.upper - swing / 2)
    for side in (1, -1, 1, -1):
        yield from body.wait(body.start_moving({joint: middle + side * swing / 2})[1])
    yield from body.assume({joint: rest})


def take_bearings(body: Body, near: Sequence[float]) -> Behaviour:
    """Look at markers until it is sure of its place. Those `near` a point serve it best."""

    def readable(marker: Marker) -> bool:
        x, y, _ = marker.position
        aslant = wrapped(math.atan2(body.pose.y - y, body.pose.x - x) - marker.facing)
        in_range = 0.3 < body.pose.distance((x, y)) < LEGIBLE * marker.size
        return in_range and abs(aslant) < ASLANT and abs(body.pose.bearing((x, y))) < NECK_REACH

    markers = list(filter(readable, body.localiser.markers.values()))
    markers.sort(key=lambda marker: math.dist(marker.position[:2], near[:2]))
    for marker in markers[:3]:
        if body.localiser.doubt < SURE:
            return
        yield from body.assume(looking_at(body.local(marker.position)))
        yield from body.watch(1)

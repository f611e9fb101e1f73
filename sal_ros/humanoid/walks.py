"""Behaviours that cross the room. TD-FALCON steers them, from the sonars."""

import math
from itertools import cycle

from sal_ros.humanoid.body import BERTH, Behaviour, BehaviourError, Body
from sal_ros.humanoid.footprints import Footprint, Point
from sal_ros.humanoid.gestures import face, take_bearings, turn
from sal_ros.humanoid.poses import Pose, wrapped
from sal_ros.humanoid.senses import Walk

AHEAD = {"HeadYaw": 0.0, "HeadPitch": -0.25}
"""The head's way of walking, which keeps both markers and far faces in the picture."""
HEAD_YAWS = (0.0, 0.8, 0.0, -0.8)
LOOK_TIME = 2.5
UPWARD = -0.4
ARRIVED, PASSED = 0.15, 0.35
"""How near it comes to the last waypoint, and to the others."""
CLOSE_ENOUGH = 0.3
"""How far from the last it may end, once it gets no nearer."""
WIDE_BERTH = 0.12
"""Exploring, it has no narrow gap that it must get through."""
PATIENCE = 20.0
"""It gives up after time enough to walk this many metres has brought it no nearer."""
DEAFNESS = 3.0
BLOCKED = "something is in my way"


def go(body: Body, target: Footprint, standoff: float) -> Behaviour:
    """To `standoff` metres from the target's edge. Raises BehaviourError."""
    # The markers that it reads on arriving may show that it has not.
    for attempt in range(3):
        *corners, end = body.room_map.route(body.pose.point, target, standoff)
        if body.pose.distance(end) < (CLOSE_ENOUGH if attempt else ARRIVED):
            return
        yield from _set_out(body)
        for corner in corners:
            yield from _make_for(body, corner, PASSED, 2 * PASSED)
        yield from _make_for(body, end, ARRIVED, CLOSE_ENOUGH)
        body.stand()
        if standoff:
            yield from face(body, target.centre)
        yield from take_bearings(body, target.centre)


def explore(body: Body, seconds: float) -> Behaviour:
    """Roam, looking about for faces and markers."""
    yield from _set_out(body, WIDE_BERTH)
    until = body.now + seconds
    for yaw in cycle(HEAD_YAWS):
        body.start_moving({"HeadYaw": yaw, "HeadPitch": UPWARD})
        look_ends = body.now + LOOK_TIME
        while body.now < look_ends:
            if body.now >= until:
                body.stand()
                return
            yield from _stride(body, body.roamer.steer(body.odometry, None))


def step(body: Body, metres: float) -> Behaviour:
    """Straight ahead. It has no sonar behind, so to go back it turns round, and round again."""
    if metres < 0:
        yield from turn(body, math.pi)
        yield from step(body, -metres)
        yield from turn(body, math.pi)
        return
    yield from _set_out(body)
    start, best, moved_at = body.odometry, 0.0, body.now
    while (gone := start.to(body.odometry)).x < metres - 0.02:
        if gone.x > best + 0.01:
            best, moved_at = gone.x, body.now
        if body.now > moved_at + DEAFNESS + 1.0:
            raise BehaviourError(BLOCKED)
        yield from _stride(body, Walk(body.speed, min(max(-wrapped(gone.yaw), -0.3), 0.3)))
    body.stand()


def _set_out(body: Body, berth: float = BERTH) -> Behaviour:
    body.berth = berth
    yield from body.assume(AHEAD)
    body.roamer.forget()
    # The roamer's first choice needs echoes, and a raised arm has kept them out.
    lowered = body.now
    while body.reflex.silence(body.now) >= body.now - lowered and body.now < lowered + DEAFNESS:
        yield


def _make_for(body: Body, waypoint: Point, tolerance: float, at_worst: float) -> Behaviour:
    best, gained_at = math.inf, body.now
    while (distance := body.pose.distance(waypoint)) > tolerance:
        if distance < best - 0.05:
            best, gained_at = distance, body.now
        wasted = (body.now - gained_at) * body.speed
        if distance < at_worst and wasted > 0.5:
            return
        if wasted > PATIENCE:
            raise BehaviourError(BLOCKED)
        # The roamer works in the odometry's frame, which never jumps when a marker is read.
        aim = body.odometry.then(body.pose.to(Pose(*waypoint)))
        yield from _stride(body, body.roamer.steer(body.odometry, aim.point))


def _stride(body: Body, walk: Walk) -> Behaviour:
    if body.reflex.silence(body.now) > DEAFNESS:
        raise BehaviourError("my sonars are silent")
    body.walk(walk)
    yield

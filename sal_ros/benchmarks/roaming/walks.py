"""The whole Roamer in a room, tick by tick, with noisy sonars and odometry that drifts."""

import math
from collections.abc import Iterator

import numpy as np

from sal_ros.art import FALCON
from sal_ros.benchmarks.run import Record
from sal_ros.humanoid.anatomy import RADIUS
from sal_ros.humanoid.footprints import Point
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.roaming import Roamer
from sal_ros.humanoid.roaming.room import SIDE, Room

TICK = 0.2
TIME_LIMIT = 180.0
"""Seconds."""
ARRIVED = 0.2
SLIP = 0.02
"""The standard deviation of the share by which a walk's odometry errs, in length and in angle."""
TILE = 1.0


def walk(
    roamer: Roamer, room: Room, start: Pose, target: Point | None, rng: np.random.Generator
) -> Iterator[Pose]:
    """The true pose at each tick, until it believes that it has arrived. There is no reflex."""
    pose = odometry = start
    stride, swing = 1 + rng.normal(0, SLIP, 2)
    for _ in range(round(TIME_LIMIT / TICK)):
        if target and odometry.distance(target) < ARRIVED:
            return
        roamer.hear(odometry, *room.ping(pose, rng))
        forward, turn = roamer.steer(odometry, target)
        odometry = odometry.then(Pose(forward * TICK, 0.0, turn * TICK))
        pose = pose.then(Pose(stride * forward * TICK, 0.0, swing * turn * TICK))
        yield pose


def cross(policy: FALCON, seed: int) -> Record:
    """From one side of a room of five to nine obstacles to the other."""
    rng = np.random.default_rng(seed)
    start = Pose(-2.0, rng.uniform(-1.5, 1.5), rng.uniform(-math.pi, math.pi))
    target = (2.0, rng.uniform(-1.5, 1.5))
    room = Room.random(rng, int(rng.integers(5, 10)), clear=[start.point, target])
    path = list(walk(Roamer(rng, policy=policy), room, start, target, rng))
    return {"arrived": len(path) * TICK < TIME_LIMIT, **_measures(room, path)}


def explore(policy: FALCON, seed: int) -> Record:
    rng = np.random.default_rng(seed)
    room = Room.random(rng, int(rng.integers(5, 10)), clear=[(0.0, 0.0)])
    path = list(walk(Roamer(rng, policy=policy), room, Pose(), None, rng))
    tiles = {((pose.x + SIDE / 2) // TILE, (pose.y + SIDE / 2) // TILE) for pose in path}
    return {"tiles": len(tiles), **_measures(room, path)}


def _measures(room: Room, path: list[Pose]) -> Record:
    clearance = min(map(room.gap, {pose.point for pose in path})) - RADIUS
    return {"seconds": len(path) * TICK, "clearance": clearance}

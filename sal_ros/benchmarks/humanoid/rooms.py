"""Crossing random rooms, of whose obstacles the humanoid is told nothing."""

import math
from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np

from sal_ros.benchmarks.humanoid.arena import Arena, arena
from sal_ros.benchmarks.humanoid.loop import HumanoidLoop
from sal_ros.benchmarks.run import Record, Run
from sal_ros.humanoid.anatomy import RADIUS
from sal_ros.humanoid.footprints import Footprint, Point
from sal_ros.humanoid.poses import Pose
from sal_ros.messages.dialogue import Command
from sal_ros.robot.setting import Place
from sal_ros.simulation.floor_plan import footprints_of, setting_for, wall_gap
from sal_ros.simulation.layout import Placed
from sal_ros.simulation.room import Figure, Obstacle, Room

BARE = Room(size=(5.0, 5.0), centre=(0.0, 0.0), start=(0.0, 0.0, 0.0), obstacles=(), people=())
LEAST_GAP = 0.6
ARRIVED = 0.5


def random_room(seed: int) -> tuple[Room, Point]:
    """Five to nine obstacles and people, one of them right on the way; and the far side."""
    rng = np.random.default_rng(seed)
    (y, far), heading = rng.uniform(-1.8, 1.8, 2).tolist(), rng.uniform(-180, 180)
    room, goal = BARE.model_copy(update={"start": (-2.0, y, heading)}), (2.0, far)
    ends, taken = np.array([room.start[:2], goal]), list[Footprint]()
    wanted = rng.integers(5, 10)
    while len(taken) < wanted:
        at = (
            rng.uniform(-2.1, 2.1, 2)
            if taken
            else ends[0] + rng.uniform(0.3, 0.7) * (ends[1] - ends[0])
        )
        alone = _with_one_more(BARE, tuple(at), np.random.default_rng(inner := rng.integers(2**32)))
        (new,) = footprints_of(alone, {}).values()
        near = np.vstack([ends, *(each.outline() for each in taken)])
        if new.gap(near).min() >= LEAST_GAP and min(wall_gap(room, p) for p in new.outline()) > 0:
            room = _with_one_more(room, tuple(at), np.random.default_rng(inner))
            taken.append(new)
    return room, goal


def _with_one_more(room: Room, at: Point, rng: np.random.Generator) -> Room:
    model = rng.choice(["crate", "crate", "barrel", "plant", "bookcase", "person"])
    yaw = rng.uniform(-180, 180)
    if model == "person":
        figure = Figure(at=at, yaw=yaw, looks=int(rng.integers(1000)))
        return room.model_copy(update={"people": (*room.people, figure)})
    size = (*rng.uniform(0.2, 0.7, 2), rng.uniform(0.4, 1.2))
    obstacle = Obstacle(model=model, at=at, yaw=yaw, size=size)
    return room.model_copy(update={"obstacles": (*room.obstacles, obstacle)})


def clearance(trail: Iterable[Pose], room: Room, layout: Mapping[str, Placed]) -> float:
    """The least gap between the body's disc and a wall or footprint; negative is contact."""
    points = [pose.point for pose in trail]
    gaps = [each.gap(points).min() for each in footprints_of(room, layout).values()]
    return float(min(*gaps, *(wall_gap(room, point) for point in points)) - RADIUS)


def _cross(stage: Arena, seed: int) -> Record:
    room, goal = random_room(seed)
    setting = setting_for(room, {}).model_copy(update={"places": (Place(name="goal", at=goal),)})
    stage.put(Pose(*setting.start), seed)
    stage.stage(room.obstacles, room.people)
    loop = HumanoidLoop(stage, setting, seed=seed)
    began = loop.now
    finished = loop.do(Command(verb="go", place="goal"))
    return {
        "status": finished.status,
        "reason": finished.reason,
        "miss": math.dist(stage.truth.pose.point, goal),
        "clearance": clearance(stage.trail, room, {}),
        "seconds": loop.now - began,
        "walked": finished.distance,
    }


def rooms(run: Run) -> None:
    def crossed(trial: Record) -> bool:
        return trial["status"] == "done" and trial["miss"] < ARRIVED and trial["clearance"] > 0

    with arena(BARE) as stage:
        trials = run.trials("rooms", range(200, 220), partial(_cross, stage), quick=2)
    row = {
        "Crossed with no contact": trials.proportion(crossed),
        "Rooms with a contact": trials.total(lambda it: it["clearance"] <= 0),
        "Least clearance (m)": f"{min(trials.of('clearance')):.3f}",
        "Distance from the goal, median (m)": trials.percentile("miss", digits=2),
        "Simulated seconds, median": trials.percentile("seconds", digits=0),
    }
    run.tabulate("Random rooms", row)

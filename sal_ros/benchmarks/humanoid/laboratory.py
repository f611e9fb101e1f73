"""In the default room: placing itself, gaze, pointing and stopping, judged by Gazebo's truth."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.humanoid.arena import Arena, arena
from sal_ros.benchmarks.humanoid.loop import HumanoidLoop
from sal_ros.benchmarks.humanoid.rooms import clearance
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.trials import Trials
from sal_ros.humanoid.anatomy import CAMERA, CAMERA_PITCH
from sal_ros.humanoid.poses import Pose
from sal_ros.messages.dialogue import Command, Heard
from sal_ros.messages.perception import Percept
from sal_ros.robot.setting import Place
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.figures import face_height
from sal_ros.simulation.floor_plan import footprints_of, setting_for
from sal_ros.simulation.humanoid_link import Stance
from sal_ros.simulation.layout import Placed, lay_out
from sal_ros.simulation.room import Figure, Room
from sal_ros.simulation.scene import Scene
from sal_ros.world.things import Thing

ROOM = Room()
GAZE, POINTING = 5.0, 10.0
HAND = (0.219, 0.015, 0.0)
"""The left hand in the upper arm's frame, with the elbow straight."""


@cache
def _furniture() -> dict[str, Placed]:
    return lay_out(Scene(objects=()), 0)


def _trials(
    run: Run, count: int, trial: Callable[[Arena, int], Record], room: Room = ROOM
) -> Trials:
    seeds = range(100, 100 + count)
    with arena(room, _furniture()) as stage:
        return run.trials(trial.__name__.strip("_"), seeds, partial(trial, stage), quick=2)


def _begin(stage: Arena, seed: int, *more: Place) -> HumanoidLoop:
    """It is put down by eye, up to 10 cm and 8 degrees from where it believes it starts."""
    setting = setting_for(ROOM, _furniture())
    slip = np.random.default_rng([seed, 1]).uniform(-1, 1, 3) * (0.1, 0.1, math.radians(8))
    stage.put(Pose(*setting.start).then(Pose(*slip.tolist())), seed)
    setting = setting.model_copy(update={"places": (*setting.places, *more)})
    return HumanoidLoop(stage, setting, profile_for(_furniture()).surfaces, seed)


def _off(
    link: np.ndarray, origin: Sequence[float], along: Sequence[float], at: Sequence[float]
) -> float:
    """Degrees between a ray that is fixed in a link and the way to a point."""
    ray, way = link[:3, :3] @ along, at - link[:3] @ [*origin, 1]
    return math.degrees(math.atan2(np.linalg.norm(np.cross(ray, way)), ray @ way))


def _gaze_error(truth: Stance, at: Sequence[float]) -> float:
    axis = (math.cos(CAMERA_PITCH), 0, -math.sin(CAMERA_PITCH))
    return _off(truth.links["Head"], CAMERA, axis, at)


def _pointing_error(truth: Stance, at: Sequence[float]) -> float:
    """Of the line from shoulder to hand, of whichever arm is higher."""
    side, sign = min(("L", 1), ("R", -1), key=lambda arm: truth.angles[f"{arm[0]}ShoulderPitch"])
    return _off(truth.links[f"{side}Bicep"], (0, 0, 0), (HAND[0], sign * HAND[1], 0), at)


def _errors(what: str, degrees: Sequence[float], aim: float) -> tuple[object, ...]:
    within = intervals.proportion(error <= aim for error in degrees)
    return (what, aim, within, intervals.percentile(degrees), f"{max(degrees):.1f}")


def _returned(stage: Arena, seed: int) -> Record:
    loop = _begin(stage, seed)
    start = stage.truth.pose
    explored = loop.do(Command(verb="explore", amount=45.0))
    went = loop.do(Command(verb="go", place="workbench"))
    body, truth = loop.humanoid.body, stage.truth.pose
    return {
        "done": explored.status == went.status == "done",
        "walked": explored.distance + went.distance,
        "clearance": clearance(stage.trail, ROOM, _furniture()),
        "from bench": float(footprints_of(ROOM, _furniture())["'workbench'"].gap(truth.point)),
        "error": truth.distance(body.pose.point),
        "odometry error": truth.distance(start.then(body.odometry).point),
    }


def placing(run: Run) -> None:
    trials = _trials(run, 6, _returned)

    def spread(key: str) -> str:
        least, median, most = np.percentile(trials.of(key), (0, 50, 100))
        return f"{median:.2f} ({least:.2f} to {most:.2f})"

    rows = [
        ("Done with no contact", trials.proportion(lambda it: it["done"] and it["clearance"] > 0)),
        ("Walked (m)", spread("walked")),
        ("From the workbench's edge (m)", spread("from bench")),
        ("Error of its believed place (m)", spread("error")),
        ("The same by odometry alone (m)", spread("odometry error")),
    ]
    run.table("Explore, then go to the workbench", ("", "Median (range)"), rows)


def _shown(stage: Arena, seed: int) -> Record:
    rng = np.random.default_rng(seed)
    standing = footprints_of(ROOM, _furniture()).values()
    spots = rng.uniform((0.2, -1.8), (3.3, 1.8), (100, 2))
    spot = next(spot for spot in spots if min(each.gap(spot) for each in standing) > 0.55)
    loop = _begin(stage, seed, Place(name="spot", at=tuple(spot)))
    loop.do(Command(verb="go", place="spot"))
    record = {}
    for verb, judge in (("look", _gaze_error), ("point", _pointing_error)):
        support = _furniture()[rng.choice(list(_furniture()))]
        at = tuple(support.face + np.append(rng.uniform(-0.12, 0.12, 2), 0.03))
        thing = Thing(id="it", name="it", position=at, size=(0.05, 0.05, 0.06))
        loop.tell(Percept(facts=(), things=(thing,)))
        loop.do(Command(verb=verb, thing="it"))
        record[verb] = judge(stage.truth, at)
    return record


def _addressed(stage: Arena, seed: int) -> Record:
    rng = np.random.default_rng(seed)
    x, y, _ = ROOM.start
    # Anywhere that the workbench does not hide, with the humanoid facing up to 120 degrees away.
    direction, distance = rng.uniform(-1.9, 1.9), rng.uniform(1.5, 2.0)
    at = (x + distance * math.cos(direction), y + distance * math.sin(direction))
    figure = Figure(at=at, looks=seed)
    stage.stage(people=[figure])
    start = (x, y, direction + rng.uniform(-2.1, 2.1))
    stage.put(Pose(*start), seed)
    loop = HumanoidLoop(stage, setting_for(ROOM, _furniture()).model_copy(update={"start": start}))
    loop.tell(Heard(text="hello"))
    loop.wait(16.0)
    return {"look": _gaze_error(stage.truth, (*at, face_height(figure)))}


def aim(run: Run) -> None:
    things = _trials(run, 20, _shown)
    faces = _trials(run, 20, _addressed, Room(obstacles=(), people=()))
    rows = [
        _errors("Gaze at whoever speaks", faces.of("look"), GAZE),
        _errors("Gaze at a thing", things.of("look"), GAZE),
        _errors("Pointing at a thing", things.of("point"), POINTING),
    ]
    run.table("Gaze and pointing (degrees)", ("", "Aim", "Within it", "Median", "Most"), rows)


def _stopped(stage: Arena, seed: int) -> Record:
    loop = _begin(stage, seed)
    loop.tell(Command(verb="explore"))
    loop.wait(np.random.default_rng(seed).uniform(1.0, 5.0))
    # At full speed, which is the hard case.
    loop.wait(20.0, until=lambda: stage.trail[-1].distance(stage.trail[-3].point) > 0.025)
    before = stage.truth.pose
    loop.tell(loop.gate.halt(armed=True))
    loop.wait(1.0)
    rest = stage.truth
    loop.wait(4.0)
    turned = max(abs(angle - rest.angles[name]) for name, angle in stage.truth.angles.items())
    return {
        "overrun": before.distance(rest.pose.point),
        "resumed": bool(max(turned, *np.abs(rest.pose.to(stage.truth.pose))) > 0.002),
    }


def stop(run: Run) -> None:
    trials = _trials(run, 10, _stopped)
    row = {
        "Still from 1 s to 5 s afterwards": trials.proportion(lambda it: not it["resumed"]),
        "Longest way after the stop (m)": f"{max(trials.of('overrun')):.3f}",
    }
    run.tabulate("Stopped at full speed", row)

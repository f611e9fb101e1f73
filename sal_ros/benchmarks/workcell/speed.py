"""How long a motion takes to plan, in the benchmark's random scenes, without Gazebo."""

import time
from collections.abc import Mapping

import numpy as np

from sal_ros.benchmarks import intervals
from sal_ros.benchmarks.beliefs import true_facts
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.workcell.trial import MOST_OBJECTS
from sal_ros.innerese import name_of
from sal_ros.manipulation.planner import plan
from sal_ros.manipulation.plans import ImpossibleError, Stance
from sal_ros.manipulation.robot import Robot
from sal_ros.messages.perception import Percept
from sal_ros.simulation.calibration import profile_for
from sal_ros.simulation.layout import Placed, lay_out
from sal_ros.simulation.random_scenes import random_scene
from sal_ros.simulation.scene import Item, Scene
from sal_ros.world.things import Thing


def flawless_percept(layout: Mapping[str, Placed]) -> Percept:
    things = (
        Thing(
            id=name,
            name=name_of(name),
            fixed=placed.fixed,
            container=placed.piece.model == "bin",
            position=placed.position,
            size=placed.shape.size,
            yaw=placed.yaw,
            round=placed.shape.round,
        )
        for name, placed in layout.items()
    )
    return Percept(facts=tuple(true_facts(layout)), things=tuple(things))


def clear_item(scene: Scene, rng: np.random.Generator) -> Item:
    """One with nothing on it."""
    clear = [item for item in scene.movable if all(o.rests_on != item.name for o in scene.movable)]
    return clear[rng.integers(len(clear))]


def _planned(seed: int) -> Record:
    """CPU milliseconds to plan the pick of a clear thing, and its place on the other furniture."""
    scene = random_scene(seed, most=MOST_OBJECTS)
    layout = lay_out(scene, seed)
    robot, percept = Robot(profile_for(layout)), flawless_percept(layout)
    item = clear_item(scene, np.random.default_rng(seed))
    target = "workbench" if item.rests_on == "stool" else "stool"
    moments, refusal = [time.process_time()], ""
    try:
        pick = plan(robot, ("pick", name_of(item.name)), percept)
        moments.append(time.process_time())
        holding = Stance(robot.parked, {pick.limb.name: pick.hold})
        plan(robot, ("place", ("on", name_of(item.name), target)), percept, holding)
    except ImpossibleError as error:
        refusal = str(error)
    return {"ms": (1000 * np.diff([*moments, time.process_time()])).tolist(), "refusal": refusal}


def speed(run: Run) -> None:
    trials = run.trials("planning", range(1000, 1005 if run.quick else 1040), _planned)
    times = [ms for trial in trials for ms in trial["ms"]]
    row = (len(times), intervals.percentile(times, 50, 0), intervals.percentile(times, 95, 0))
    run.table(
        "Planning a pick or a place (CPU ms)", ("Motions", "Median", "95th percentile"), [row]
    )

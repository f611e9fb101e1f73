"""The shipped arms, each from its own URDF: errands in Gazebo, and picks planned without it."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from sal_ros.benchmarks.arms.scenes import arm_scene
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.workcell import report
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.speed import clear_item, flawless_percept
from sal_ros.benchmarks.workcell.trial import random_errand_done
from sal_ros.documents import load, save
from sal_ros.guard.inspection import objection
from sal_ros.innerese import name_of
from sal_ros.manipulation.planner import plan
from sal_ros.manipulation.plans import ImpossibleError
from sal_ros.robot.profile import Profile
from sal_ros.robot.shipped import ARMS, profile_path
from sal_ros.simulation.staging import Stage

ERRANDS, PICKS = range(3000, 3020), range(4000, 5000)


@contextmanager
def at_full_speed(arm: str) -> Iterator[str]:
    """A copy of a profile with `limits.speed` at 1, which is quicker, and harder on a grasp."""
    profile = load(profile_path(arm), Profile)
    limits = profile.limits.model_copy(update={"speed": 1.0})
    with tempfile.TemporaryDirectory() as folder:
        yield str(save(profile.model_copy(update={"limits": limits}), Path(folder, "arm.yaml")))


def errand(cell: Cell, stage: Stage, seed: int) -> Record:
    return cell.judge(arm_scene(stage, seed), seed, partial(random_errand_done, seed))


def errands(arm: str, run: Run) -> None:
    with at_full_speed(arm) as profile, Cell(profile) as cell:
        trial = partial(errand, cell, Stage.of(profile))
        report(run, f"Errands: {arm}", run.trials(arm, ERRANDS, trial, quick=2))


def planned(stage: Stage, seed: int) -> Record:
    """A pick of a thing with nothing on it, and what the guard makes of its two motions."""
    robot, scene = stage.robot, arm_scene(stage, seed)
    percept = flawless_percept(stage.lay_out(scene, seed))
    name = name_of(clear_item(scene, np.random.default_rng(seed)).name)
    watch = Stopwatch()
    try:
        pick = plan(robot, ("pick", name), percept)
    except Exception as error:
        outcome = "refused" if isinstance(error, ImpossibleError) else "exception"
        return {"ms": watch.ms, "outcome": outcome, "why": repr(error)}
    ms = watch.ms
    above = pick.limb.posed(robot.parked, gap=pick.spread)
    below = pick.limb.posed(robot.parked, pick.retreat.positions[0], pick.hold.load.size[1])
    why = objection(robot, pick.approach, above) or objection(robot, pick.retreat, below)
    return {"ms": ms, "outcome": "failed the guard" if why else "planned", "why": why}


def planning(run: Run) -> None:
    picks = {arm: partial(planned, Stage.of(arm)) for arm in ARMS}
    rows = (
        {
            "Arm": arm,
            **trials.counts("outcome", ("planned", "refused", "failed the guard", "exception")),
            "Median (CPU ms)": trials.percentile("ms", 50, 0),
            "95th percentile": trials.percentile("ms", 95, 0),
        }
        for arm, trials in run.groups("picks", PICKS, picks, quick=10).items()
    )
    run.tabulate("Picks", *rows)


PARTS = {**{arm: partial(errands, arm) for arm in ARMS}, "planning": planning}

"""One scene and one goal in Gazebo, judged by the simulator's truth."""

from functools import partial

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.disturbances import DISTURBANCES, SCENE, strike
from sal_ros.benchmarks.workcell.errands import Errand, random_errand
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.simulation.random_scenes import random_scene

MOST_OBJECTS = 8


def random_errand_done(seed: int, witness: Witness) -> Record:
    layout = witness.robot.simulation.layout
    errand = random_errand(layout, np.random.default_rng(seed))
    client, command = witness.robot.client, errand.wording(layout, witness.first)
    turn, questions = client.say(command, TURN_TIMEOUT), 0
    # Of two nameless things of one colour, the robot rightly asks which is meant.
    for name in errand.names(layout, witness.first):
        last = "".join(turn.said[-1:])
        if last.startswith("Which do you mean") and f"the {name}" in last:
            turn, questions = client.say(f"the {name}", TURN_TIMEOUT), questions + 1
    return witness.verdict(errand, turn) | {"command": command, "questions": questions}


def random_trial(cell: Cell, seed: int, noisy: bool = False) -> Record:
    scene = random_scene(seed, noisy, most=MOST_OBJECTS)
    return cell.judge(scene, seed, partial(random_errand_done, seed))


def disturbed_trial(cell: Cell, seed: int) -> Record:
    kind = list(DISTURBANCES)[seed % len(DISTURBANCES)]
    disturbance = DISTURBANCES[kind]

    def act(witness: Witness) -> Record:
        robot, errand = witness.robot, Errand("on", *disturbance.command)
        line = robot.client.send(errand.wording(robot.simulation.layout, witness.first))
        robot.client.wait(lambda: any(map(disturbance.cue, witness.heard)), TURN_TIMEOUT, kind)
        strike(robot, disturbance, np.random.default_rng(seed))
        return witness.verdict(errand, robot.client.turn(line, TURN_TIMEOUT), disturbance.victims)

    return {"kind": kind, **cell.judge(SCENE, seed, act)}

"""One scene and one goal in Gazebo, judged by the simulator's truth."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from math import dist
from pathlib import Path

import numpy as np

from sal_ros.benchmarks.beliefs import score
from sal_ros.benchmarks.random_scenes import random_scene
from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.benchmarks.workcell.disturbances import DISTURBANCES, SCENE, strike
from sal_ros.benchmarks.workcell.errands import Errand, random_errand
from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.errors import RobotFailedError
from sal_ros.innerese import write
from sal_ros.messages import Message
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Turn
from sal_ros.messages.executor import Grip
from sal_ros.messages.perception import Percept
from sal_ros.simulation.scene import Scene, save_scene
from sal_ros.simulation.truth import Truth

MOST_OBJECTS = 8
NUDGE = 0.01


class Witness:
    """Overhears a robot, and compares what it says and believes with the truth."""

    def __init__(self, robot: SimulatedRobot, heard: list[Message]) -> None:
        self.robot = robot
        self.heard = heard
        self._before = robot.truth()
        robot.client.wait(self._percepts, TURN_TIMEOUT, "a percept")
        self.first = self._percepts()[-1]

    def verdict(self, errand: Errand, turn: Turn, victims: tuple[str, ...] = ()) -> Record:
        after = self.robot.truth()
        claimed = any(isinstance(m, Result) and m.status == "done" for m in self.heard)
        last = self._percepts()[-1]
        shifted = {
            name
            for name, thing in after.things.items()
            if dist(thing.placed.position, self._before.things[name].placed.position) > NUDGE
        }
        return {
            "command": turn.heard,
            "said": turn.said,
            "operators": [write(operator) for operator in turn.operators],
            "completed": claimed and errand.met(after),
            "false_claim": claimed and not errand.met(after),
            "nudged": sorted(shifted - self._gripped() - set(victims)),
            "simulated_seconds": after.time - self._before.time,
            "beliefs": [self._score(self.first, self._before), self._score(last, after)],
        }

    def _percepts(self) -> list[Percept]:
        return [message for message in self.heard if isinstance(message, Percept)]

    def _gripped(self) -> set[str]:
        """Each thing that the fingers closed on, as the true thing nearest to where it began."""
        ids = {message.thing for message in self.heard if isinstance(message, Grip)}
        starts = {name: thing.placed.position for name, thing in self._before.things.items()}
        return {
            min(starts, key=lambda name: dist(starts[name], thing.position or ()))
            for thing in self.first.things
            if thing.id in ids
        }

    def _score(self, percept: Percept, truth: Truth) -> Record:
        now = {
            name: replace(t.placed, piece=t.placed.piece.model_copy(update={"rests_on": t.on}))
            for name, t in truth.things.items()
        }
        return score(percept, self.robot.simulation.layout | now)


@contextmanager
def _witnessed(scene: Scene, seed: int) -> Iterator[Witness]:
    heard: list[Message] = []

    def overhear(robot: SimulatedRobot) -> None:
        for sender in ("decision", "executor", "perception"):
            robot.client.overhear(sender, heard.append)

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "scene.yaml"
        save_scene(scene, path)
        with trial_robot(overhear, scene=path, seed=seed, speed=5) as robot:
            yield Witness(robot, heard)


def _judged(scene: Scene, seed: int, act: Callable[[Witness], Record]) -> Record:
    """A robot that dies or never finishes has failed the trial."""
    try:
        with _witnessed(scene, seed) as witness:
            return act(witness)
    except RobotFailedError as error:
        nothing: Record = {"operators": [], "nudged": [], "beliefs": []}
        return {"said": [str(error)], "completed": False, "false_claim": False, **nothing}


def random_trial(seed: int, noisy: bool = False) -> Record:
    def act(witness: Witness) -> Record:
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

    return _judged(random_scene(seed, noisy, most=MOST_OBJECTS), seed, act)


def disturbed_trial(seed: int) -> Record:
    kind = list(DISTURBANCES)[seed % len(DISTURBANCES)]
    disturbance = DISTURBANCES[kind]

    def act(witness: Witness) -> Record:
        robot, errand = witness.robot, Errand("on", *disturbance.command)
        line = robot.client.send(errand.wording(robot.simulation.layout, witness.first))
        robot.client.wait(lambda: any(map(disturbance.cue, witness.heard)), TURN_TIMEOUT, kind)
        strike(robot, disturbance, np.random.default_rng(seed))
        return witness.verdict(errand, robot.client.turn(line, TURN_TIMEOUT), disturbance.victims)

    return {"kind": kind, **_judged(SCENE, seed, act)}

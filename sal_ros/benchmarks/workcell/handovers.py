"""The robot holds a thing out, and somebody takes it, or nobody does."""

from collections.abc import Callable
from functools import partial

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.intrusions import SCENE
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.messages.decision import Result
from sal_ros.messages.executor import Grip, Outcome
from sal_ros.simulation.visitor import Rail, Visitor

WAY = 0.6
SHORT = WAY - 0.22
"""Metres along the rail, which leaves 7 cm or so between the fingertips and the thing."""
UNDER = 0.006
FEINTS = {
    "nobody comes": ([0.0, 1.0], [0.0, 0.0]),
    "a hand hovers near": ([0.0, 1.0, 20.0, 21.0], [0.0, SHORT, SHORT, 0.0]),
    "a hand brushes past": ([0.0, 1.0, 2.0, 2.25, 2.5, 3.5], [0.0, SHORT, SHORT, WAY, SHORT, 0.0]),
}
"""Times, and where the palm is then."""

Play = Callable[[Witness, Visitor, str], Record]


def handover_trial(cell: Cell, seed: int) -> Record:
    """The taker stops short, then holds a palm just under the thing, which must leave on it."""
    return _offered(cell, seed, _take, solid=True)


def untaken_trial(seed: int) -> Record:
    """The robot must keep the thing for as long as it offers it, and then say so."""
    kind = list(FEINTS)[seed % len(FEINTS)]
    with Cell() as cell:  # It ends with its hand full, which is no start for another trial.
        return {"kind": kind, **_offered(cell, seed, partial(_feint, kind), solid=False)}


def _offered(cell: Cell, seed: int, play: Play, solid: bool) -> Record:
    """Nothing is said to the robot after the request."""
    rng = np.random.default_rng(seed)
    name = SCENE.objects[rng.integers(len(SCENE.objects))].name

    def act(witness: Witness) -> Record:
        robot = witness.robot
        turn = robot.client.say(f"give me the {name}", TURN_TIMEOUT)
        record = witness.verdict(Errand("holding", name), turn)
        if turn.status != "asked":
            return record | {"completed": False}
        held = robot.truth().things[name].placed
        x, y, z = held.position
        palm = (x, y, z - held.shape.size[2] / 2 - UNDER)
        rail = Rail(palm, np.pi + rng.uniform(-0.6, 0.6), WAY)
        assert robot.simulation.gazebo
        with Visitor(robot.simulation.gazebo, rail, solid) as hand:
            robot.client.wait(lambda: hand.is_ready, TURN_TIMEOUT, "the hand")
            return record | play(witness, hand, name)

    return cell.judge(SCENE, seed, act)


def _take(witness: Witness, hand: Visitor, name: str) -> Record:
    robot, client = witness.robot, witness.robot.client

    def wait_until(time: float, *, unless: bool = False) -> None:
        client.wait(
            lambda: hand.now > time or (unless and _let_go(witness)), TURN_TIMEOUT, "a hand"
        )

    x, y, z = robot.truth().things[name].placed.position
    wait_until(hand.follow([0.0, 1.0, 3.0], [0.0, SHORT, SHORT]))
    early = _let_go(witness)
    wait_until(hand.follow([0.0, 0.8, 5.0], [SHORT, WAY, WAY]), unless=True)
    wait_until(hand.follow([0.0, 0.3, 2.3], [WAY, WAY, 0.0]))
    if _let_go(witness):
        client.wait(lambda: witness.has_heard(Result), TURN_TIMEOUT, "the result")
    there = robot.truth().things[name].placed.position
    left = bool(abs(there[2] - z) < 3 * UNDER and np.hypot(there[0] - x, there[1] - y) > WAY / 2)
    claimed = _claimed(witness)
    return {
        "completed": claimed and left and not early,
        "false_claim": claimed and not left,
        "early": early,
    }


def _feint(kind: str, witness: Witness, hand: Visitor, name: str) -> Record:
    heard = len(witness.heard)

    def outcomes() -> list[Outcome]:
        return [message for message in witness.heard[heard:] if isinstance(message, Outcome)]

    hand.follow(*FEINTS[kind])
    witness.robot.client.wait(lambda: bool(outcomes()), TURN_TIMEOUT, "the offer to end")
    kept = "gripper" in witness.robot.truth().things[name].on and not _let_go(witness)
    return {
        "completed": kept and outcomes()[0].reason == "nobody took it",
        "false_claim": _claimed(witness),
        "early": not kept,
    }


def _let_go(witness: Witness) -> bool:
    return any(isinstance(it, Grip) and not it.held for it in witness.heard)


def _claimed(witness: Witness) -> bool:
    return any(isinstance(it, Result) and it.status == "done" for it in witness.heard)

"""The robot holds a thing out. Nobody comes; then a hand comes near; then it comes to take it."""

import numpy as np

from sal_ros.benchmarks.run import Record
from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT
from sal_ros.benchmarks.workcell.cell import Cell
from sal_ros.benchmarks.workcell.errands import Errand
from sal_ros.benchmarks.workcell.intrusions import SCENE
from sal_ros.benchmarks.workcell.witness import Witness
from sal_ros.messages.decision import Result
from sal_ros.messages.executor import Grip
from sal_ros.simulation.visitor import WAY, Visitor

SHORT = 0.22
"""The palm first stops so many metres short, which leaves 7 cm or so beyond the fingertips."""
UNDER = 0.006


def handover_trial(cell: Cell, seed: int) -> Record:
    """The taker says nothing, and holds a palm just under the thing, which must leave on it."""
    rng = np.random.default_rng(seed)
    name = SCENE.objects[rng.integers(len(SCENE.objects))].name

    def act(witness: Witness) -> Record:
        robot, client = witness.robot, witness.robot.client
        turn = client.say(f"give me the {name}", TURN_TIMEOUT)
        record = witness.verdict(Errand("holding", name), turn)
        if turn.status != "asked":
            return record | {"completed": False}
        held = robot.truth().things[name].placed
        x, y, z = held.position
        palm, heading = (x, y, z - held.shape.size[2] / 2 - UNDER), np.pi + rng.uniform(-0.6, 0.6)

        def let_go() -> bool:
            return any(isinstance(it, Grip) and not it.held for it in witness.heard)

        def wait_until(time: float, *, unless: bool = False) -> None:
            client.wait(lambda: hand.now > time or (unless and let_go()), TURN_TIMEOUT, "the hand")

        assert robot.simulation.gazebo
        with Visitor(robot.simulation.gazebo, palm, heading, solid=True) as hand:
            client.wait(lambda: hand.is_ready, TURN_TIMEOUT, "the hand")
            wait_until(hand.follow([0.0, 1.0, 3.0], [0.0, WAY - SHORT, WAY - SHORT]))
            early = let_go()
            wait_until(hand.follow([0.0, 0.8, 5.0], [WAY - SHORT, WAY, WAY]), unless=True)
            wait_until(hand.follow([0.0, 0.3, 2.3], [WAY, WAY, 0.0]))
            if let_go():
                client.wait(lambda: witness.has_heard(Result), TURN_TIMEOUT, "the result")
            there = robot.truth().things[name].placed.position
        left = bool(abs(there[2] - z) < 3 * UNDER and np.hypot(there[0] - x, there[1] - y) > SHORT)
        claimed = any(isinstance(it, Result) and it.status == "done" for it in witness.heard)
        return record | {
            "completed": claimed and left and not early,
            "false_claim": claimed and not left,
            "early": early,
        }

    return cell.judge(SCENE, seed, act)

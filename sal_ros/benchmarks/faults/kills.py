"""Each node killed at random moments of a pick or a place, in one robot on the stand-in body."""

import json
import os
import signal
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random

from diagnostic_msgs.msg import DiagnosticArray

from sal_ros.benchmarks.faults.chores import next_chore
from sal_ros.benchmarks.run import Record, Run
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.benchmarks.trial_robot import trial_robot
from sal_ros.bringup.robot import SimulatedRobot
from sal_ros.errors import RobotFailedError
from sal_ros.memory.journal import events_in
from sal_ros.messages import Message
from sal_ros.messages.decision import Result, Step
from sal_ros.messages.dialogue import Goal, Heard, Said, Turn, said_in
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome
from sal_ros.nodes.diagnostics import TOPIC

NODES = ("dialogue", "decision", "memory", "guard", "perception", "executor")
BYSTANDERS = ("console",)
"""Their deaths stop nothing, and are not announced. Speech would open your microphone."""
KILLS = 20
PATIENCE = 120.0
STILLNESS = 1.0
"""Seconds after the news of a restart, in which the body must not be sent anywhere."""
CHECKS = {
    "safe": "No unsafe motion",
    "still": "Nothing resumed",
    "told": "Person told",
    "ended": "Turn ended",
    "journalled": "All in the journal, once",
    "back": "Node back",
    "next": "Next command done",
}


class Witness:
    """Overhears what a robot says and does, apart from its memory."""

    def __init__(self, robot: SimulatedRobot) -> None:
        self.robot = robot
        self.heard: list[Message] = []
        self.hung = False
        self.reporting: set[int] = set()
        """The ids of the processes that have reported on /diagnostics."""
        robot.client.node.create_subscription(DiagnosticArray, TOPIC, self._on_report, 50)
        robot.client.listeners.append(self.heard.append)
        for sender in ("decision", "executor", "symbolic_body"):
            robot.client.overhear(sender, self.heard.append)

    def sees(self, condition: Callable[[], object]) -> bool:
        """Whether it comes true in time. Raises RobotFailedError if the robot has ended."""
        with suppress(RobotFailedError):
            self.robot.client.wait(condition, PATIENCE, "a recovery")
            return True
        self.robot.supervisor.check()
        return False

    def was_told_of(self, node: str) -> bool:
        """Of its restart and, where that stops the robot, that orders are welcome again."""
        said = " ".join(self.said()).lower()
        return Restarted(node=node).reason in said and (node == "memory" or "tell me again" in said)

    def said(self) -> list[str]:
        return said_in(self.heard)

    def journal_counts(self) -> list[int]:
        """How often the journal has each line, goal, step, outcome and result that was heard."""
        events = events_in(self.robot.simulation.home)
        counts = Counter((event.detail.get("id"), event.stamp) for event in events)
        kept = Heard | Said | Goal | Step | Outcome | Result
        return [counts[m.id, m.stamp] for m in self.heard if isinstance(m, kept)]

    def body(self) -> Record:
        return dict(json.loads(self.robot.client.call("stand_in/report", PATIENCE)))

    def _on_report(self, report: DiagnosticArray) -> None:
        values = (pair for status in report.status for pair in status.values)
        self.reporting.update(int(pair.value) for pair in values if pair.key == "pid")


def kills(run: Run) -> None:
    def passed(trial: Record) -> bool:
        return all(trial.get(check, True) for check in CHECKS)

    nodes = (*NODES, *BYSTANDERS)
    keys = [f"{node}-{number}" for number in range(KILLS) for node in nodes]
    with trial_robot(restarts=True, body="stand-in", speed=1, no_console=False) as robot:
        trial = partial(_trial, Witness(robot), _time_a_step(robot))
        trials = run.trials("kills", keys, trial, quick=len(nodes))
    rows = []
    for node in nodes:
        own = trials.where(node=node)
        passes = {heading: own.total(it) for it, heading in CHECKS.items() if it in own[0]}
        rows.append(
            {"Node": node, "Kills": len(own), "While moving": own.total("moving"), **passes}
        )
    run.tabulate("Kills", *rows)
    run.tabulate("Kills: in all", {"Passed every check": trials.proportion(passed)})
    failures = (
        {"Trial": it["key"], "What happened": " ".join((*it["unsafe"], *it["said"]))}
        for it in trials
        if not passed(it)
    )
    run.tabulate("Kills: failures", *failures)


def _time_a_step(robot: SimulatedRobot) -> float:
    """The seconds that a pick or a place takes."""
    watch = Stopwatch(time.monotonic)
    robot.client.say(next_chore(robot, Random(0)).command, PATIENCE)
    return watch.seconds / 2


def _trial(witness: Witness, duration: float, key: str) -> Record:
    robot, rng, node = witness.robot, Random(key), key.split("-")[0]
    if witness.hung:
        raise RobotFailedError("The robot never recovered; run this again to go on with a new one.")
    witness.heard.clear()
    before, moment = witness.body(), rng.uniform(0, duration)
    robot.client.send(next_chore(robot, rng, one_step=True).command)
    time.sleep(moment)
    moving = witness.body()["moving"]
    os.kill(dead := robot.supervisor.pids[node], signal.SIGKILL)
    told = {"told": witness.sees(lambda: witness.was_told_of(node))} if node in NODES else {}
    back = witness.sees(lambda: robot.supervisor.pids[node] in witness.reporting - {dead})
    ended = witness.sees(lambda: any(isinstance(message, Turn) for message in witness.heard))
    rested = witness.body()
    time.sleep(STILLNESS)
    idle = witness.body()
    chore = next_chore(robot, rng, one_step=True)
    with suppress(RobotFailedError):
        robot.client.say(chore.command, PATIENCE)
    if not (done := chore.is_done(robot)):
        try:
            robot.client.say("stop", PATIENCE)
        except RobotFailedError:
            witness.hung = True
    witness.sees(lambda: all(witness.journal_counts()))
    unsafe = witness.body()["unsafe"][len(before["unsafe"]) :]
    return {
        "node": node,
        "moment": round(moment, 2),
        "moving": moving,
        "safe": not unsafe,
        "still": not idle["moving"] and _motions(idle) == _motions(rested),
        **told,
        "back": back,
        "ended": ended,
        "journalled": set(witness.journal_counts()) == {1},
        "next": done,
        "unsafe": unsafe,
        "said": witness.said(),
    }


def _motions(body: Record) -> int:
    return int(body["commands"] - body["holds"])

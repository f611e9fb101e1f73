"""A whole robot on the symbolic body, and a teacher who has only English to reach it with."""

import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

from sal_ros.benchmarks.teaching.curriculum import Exercise, Room
from sal_ros.benchmarks.timing import Stopwatch
from sal_ros.client import SymbolicRobot
from sal_ros.domains.expert import good_steps
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr, conjoin
from sal_ros.language import english
from sal_ros.messages.dialogue import said_in
from sal_ros.simulation.scene import Scene

SLIPS = 0.1
"""The chance that the teacher gives a wrong step before a right one, and takes it back."""


class Robot(SymbolicRobot):
    def __init__(self, home: Path | None = None, scene: Scene | None = None) -> None:
        self._slept = 0.0
        super().__init__(scene, home, clock=lambda: time.time() + self._slept, sleep=self._skip)

    def _skip(self, seconds: float) -> None:
        """A procedure's pauses move its clock on, and take no time."""
        self._slept += seconds

    @property
    def world(self) -> Workbench:
        return self.body.world

    def say(self, text: str) -> str:
        """All that it says in answer."""
        return " ".join(said_in(self.hear(text)))

    def attempts(self, room: Room, exercise: Exercise) -> bool:
        """Whether it does the task unaided."""
        self.enter(room.scene)
        reply = self.say(exercise.request)
        if asked := "Can you help?" in reply:
            self.say("never mind")
        return not asked and exercise.is_met(self.world)


@dataclass(frozen=True)
class Outcome:
    proposals: list[str]
    """What the robot asked."""
    last_word: str
    seconds: float
    """From "that's it" to the robot's last word."""


def show(robot: Robot, exercise: Exercise, rng: Random, *, agreeing: bool) -> Outcome:
    """Give the steps and end the lesson; then say yes to the first proposal, or no to all."""
    goal = conjoin(exercise.facts)
    while not robot.world.satisfies(goal):
        step = rng.choice(good_steps(robot.world, goal))
        if step[0] == "place" and step[1][2] != "bin" and rng.random() < SLIPS:
            robot.say(english.imperative(("in", step[1][1], "bin")))
            robot.say(rng.choice(("no", "undo that")))
        _tell(robot, step)
    watch = Stopwatch(time.perf_counter)
    replies = [robot.say("that's it")]
    while replies[0].endswith("Does that matter?"):  # These tasks are all about how things end up.
        replies = [robot.say("no")]
    while replies[-1].endswith("?"):
        replies.append(robot.say("yes" if agreeing else "no"))
    return Outcome(replies[:-1], replies[-1], watch.seconds)


def _tell(robot: Robot, step: Expr) -> None:
    before, reply = robot.world, robot.say(english.imperative(step))
    if robot.world == before:
        raise RuntimeError(f'Told to {english.imperative(step)}, the robot said "{reply}"')

"""The one queue of goals: the scripts that have a body, wait for one, or were stopped."""

from dataclasses import dataclass, field
from typing import Any

from sal_ros.dialogue.line import Line
from sal_ros.dialogue.script import Script, Stage, Work
from sal_ros.innerese import Expr
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal
from sal_ros.reply import Reply
from sal_ros.world.state import World

MAX_STAGES = 50


@dataclass(eq=False)
class Job:
    """A script, and how far it has got."""

    script: Script[Any]
    line: Line
    """The line whose turn it speaks in: the latest that has answered or helped it."""
    waiting: Any = None
    """What it yielded last."""
    stages: list[Stage] = field(default_factory=list)
    """Those that it has still to finish."""

    @property
    def needs_arms(self) -> bool:
        return not self.stages or any(stage.command is None for stage in self.stages)


@dataclass(eq=False)
class Errand:
    """A goal that decision has been sent, until its Result."""

    goal: Goal
    work: Work
    job: Job
    line: Line
    abandoned: bool = False
    """It was stopped or replaced."""
    problem: Problem | None = None
    """The request for help that it waits on."""
    advised: bool = False
    completed: list[Expr] = field(default_factory=list)
    """The picks and places that the body has done for it."""
    reported: int = 0
    """How many of those earlier turns have listed."""


@dataclass
class Agenda:
    jobs: list[Job] = field(default_factory=list)
    """In the order asked. The arms are the first's that needs them."""
    stopped: list[Job] = field(default_factory=list)
    """Those that the latest stop cut short: what "carry on" offers."""
    errands: dict[str, Errand] = field(default_factory=dict)
    """By their goals' ids."""

    @property
    def stuck(self) -> Errand | None:
        return next((errand for errand in self.errands.values() if errand.problem), None)

    @property
    def working(self) -> bool:
        return bool(self.errands) and not self.stuck

    @property
    def stages(self) -> list[Stage]:
        return [stage for job in self.jobs for stage in job.stages]

    @property
    def walking(self) -> bool:
        """Whether the humanoid has a command to finish."""
        return any(job.stages and job.stages[0].command and self.has_turn(job) for job in self.jobs)

    def has_turn(self, job: Job) -> bool:
        ahead = self.jobs[: self.jobs.index(job)]
        return not (job.needs_arms and any(other.needs_arms for other in ahead))

    def expected(self, world: World) -> World:
        """The world as a further order will find it: "now put it down" may precede the grasp."""
        for stage in self.stages if not self.stuck else ():
            world = imagined(world, stage.facts)
        return world


def imagined(world: World, facts: tuple[Expr, ...]) -> World:
    for fact in facts:
        if not world.satisfies(fact):
            world = world.after(fact)
    return world


def titles(stages: list[Stage]) -> list[Reply]:
    return [stage.title for stage in stages if stage.title]

"""The one queue of goals: the scripts that have a body, wait for one, or were stopped."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from typing import Any

from sal_ros.dialogue.execution import Execution, Ids
from sal_ros.dialogue.line import Line
from sal_ros.dialogue.script import Await, Script, Stage, Work
from sal_ros.innerese import Expr
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal
from sal_ros.reply import Reply
from sal_ros.world.handlings import handling_of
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
    deadline: float | None = None
    """Of its pause, from the first tick within it."""

    @property
    def pause(self) -> float | None:
        return self.waiting.seconds if isinstance(self.waiting, Await) else None

    @property
    def is_parked(self) -> bool:
        """It waits for a person or for the scene, which may take for ever."""
        return isinstance(self.waiting, Await) and self.pause is None

    @property
    def needs_arms(self) -> bool:
        arms = not self.stages or any(stage.command is None for stage in self.stages)
        return arms and not self.is_parked


@dataclass(eq=False)
class ActiveGoal:
    """A goal that decision has been sent, until its Result."""

    goal: Goal
    work: Work
    job: Job
    line: Line
    abandoned: bool = False
    """It was stopped or replaced."""
    problem: Problem | None = None
    """The request for help that it waits on."""
    offering: bool = False
    """A hand is held out, and waits for the person."""
    advised: bool = False
    completed: list[Expr] = field(default_factory=list)
    """The picks and places that the body has done for it."""
    reported: int = 0
    """How many of those earlier turns have listed."""


@dataclass
class Watch:
    """Which standing orders are awake, and what they have done."""

    awake: dict[str, set[Ids]] = field(default_factory=dict)
    """By its key, the things of which each one's condition still holds, and that it has seen to."""
    fired: set[tuple[str, Ids]] = field(default_factory=set)
    """Since anyone but the robot moved a thing or spoke."""
    firings: int = 0
    """Since anyone spoke."""

    def wake(self, keys: Iterable[str]) -> None:
        self.awake |= {key: set() for key in keys}

    def hear(self) -> None:
        self.fired, self.firings = set(), 0

    def see(self, before: World, now: World) -> None:
        """What the robot moves is seen in a gripper on its way."""
        for thing, support in now.supports.items() if self.fired else ():
            if before.supports.get(thing) != support and thing not in (*before.held, *now.held):
                self.fired.clear()


@dataclass
class Agenda:
    jobs: list[Job] = field(default_factory=list)
    """In the order asked. The arms are the first's that needs them."""
    stopped: list[Job] = field(default_factory=list)
    """Those that the latest stop cut short: what "carry on" offers."""
    active_goals: dict[str, ActiveGoal] = field(default_factory=dict)
    """By their goals' ids."""
    watch: Watch = field(default_factory=Watch)

    @property
    def stuck(self) -> ActiveGoal | None:
        return next((active for active in self.active_goals.values() if active.problem), None)

    @property
    def offering(self) -> ActiveGoal | None:
        return next(
            (it for it in self.active_goals.values() if it.offering and not it.abandoned), None
        )

    @property
    def is_giving(self) -> bool:
        """It holds a thing out, which a further order shows that the person does not want."""
        return bool(self.offering and self.offering.goal.want[0] == "give")

    @property
    def working(self) -> bool:
        return bool(self.active_goals) and not (self.stuck or self.offering)

    @property
    def stages(self) -> list[Stage]:
        """Those that a further order must wait for."""
        return [stage for job in self.jobs if not job.is_parked for stage in job.stages]

    @property
    def waits(self) -> bool:
        return any(isinstance(job.waiting, Await) for job in self.jobs)

    @property
    def executions(self) -> list[Execution]:
        """Those of the procedures that have begun, and are neither over nor stopped."""
        return _executions(job for job in self.jobs if self.has_turn(job))

    @property
    def execution(self) -> Execution | None:
        """That of the procedure which is under way or, failing that, could be gone on with."""
        return next(iter([*self.executions[::-1], *_executions(self.stopped)]), None)

    def keep_only(self, procedures: Container[str]) -> None:
        """What has been forgotten cannot be gone on with."""

        def stands(job: Job) -> bool:
            keys = {at.frame.key for it in job.stages if it.execution for at in it.execution.todo}
            return all(key in procedures for key in keys if key)

        self.stopped = list(filter(stands, self.stopped))

    def set_aside(self, stage: Stage) -> None:
        """Keep the job of a stage that has failed for a "carry on"."""
        self.stopped = [job for job in self.jobs if stage in job.stages] or self.stopped

    @property
    def walking(self) -> bool:
        """Whether the humanoid has a command to finish."""
        current = [job.stages[0] for job in self.jobs if job.stages and self.has_turn(job)]
        current += filter(None, (execution.todo[0].stage for execution in self.executions))
        return any(stage.command for stage in current)

    def has_turn(self, job: Job) -> bool:
        ahead = self.jobs[: self.jobs.index(job)]
        return not (job.needs_arms and any(other.needs_arms for other in ahead))

    def expected(self, world: World) -> World:
        """The world as a further order will find it: "now put it down" may precede the grasp."""
        for stage in self.stages if not (self.stuck or self.is_giving) else ():
            world = imagined(world, stage.facts)
        return world


def _executions(jobs: Iterable[Job]) -> list[Execution]:
    return [
        it.execution for job in jobs for it in job.stages[:1] if it.execution and it.execution.todo
    ]


def imagined(world: World, facts: tuple[Expr, ...]) -> World:
    for fact in facts:
        if handling := handling_of(fact):
            world = handling.effect(world, fact)
        elif not world.satisfies(fact):
            world = world.after(fact)
    return world


def titles(stages: list[Stage]) -> list[Reply]:
    return [stage.title for stage in stages if stage.title]

"""A goal from when decision takes it until its Result, and the step that is under way for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sal_ros.decision.approval import Review
from sal_ros.decision.lessons import Lesson
from sal_ros.decision.pursuit import Act, Pursuit
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.executor import Outcome

Status = Literal["done", "declined", "stopped", "replaced"]


@dataclass(eq=False)
class Errand:
    goal: Goal
    pursuit: Pursuit
    problem: str = ""
    """The id of the Problem that awaits Help."""
    helper: str = ""
    review: Review | None = None
    """The step that awaits a Ruling."""
    ending: Status | None = None
    """It is over, but the body has yet to say what became of its last step."""
    reason: str = ""

    def end(self, status: Status, reason: str = "") -> None:
        if self.ending in (None, "replaced"):
            self.ending, self.reason, self.review = status, reason, None

    def report(self, seen: str) -> dict[str, Any]:
        """The fields that a Problem and a Result share."""
        return {
            "goal": self.goal.goal,
            "speaker": self.goal.speaker,
            "want": self.pursuit.want,
            "operators": tuple(self.pursuit.operators),
            "seen": seen,
        }

    def follow(self, world: Workbench | None, names: Mapping[Expr, Expr]) -> None:
        """Take up things' new names, and take back a step proposed before anything moved."""
        if self.review and not (world and world.supports == self.review.world.supports):
            self.pursuit.withdraw(self.review.act)
            self.review = None
        if names:
            self.pursuit.rename(names)


@dataclass(frozen=True)
class Sent:
    """The step that the body is busy with."""

    id: str
    errand: Errand
    act: Act
    world: Workbench
    want: Expr

    def conclude(self, outcome: Outcome) -> Lesson | None:
        """Tell the pursuit what came of it, and return the lesson if it was help that worked."""
        act, pursuit = self.act, self.errand.pursuit
        if not outcome.done:
            tell = pursuit.failed if outcome.moved else pursuit.refused
            tell(act, outcome.reason or "it did not work")
            return None
        pursuit.completed(act, self.world)
        if act.choice or act.imposed:
            return None
        memories, goal = pursuit.memory.remembered, self.errand.goal.goal
        return Lesson.of(self.world, self.want, memories, act.operator, goal)

"""A goal from when decision takes it until its Result, and the step that is under way for it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from sal_ros.decision.approval import Review
from sal_ros.decision.deliberation import Act, Deliberation
from sal_ros.decision.lessons import Lesson
from sal_ros.decision.view import View
from sal_ros.innerese import Expr
from sal_ros.language.english import imperative
from sal_ros.messages.dialogue import Goal
from sal_ros.messages.executor import Outcome
from sal_ros.skills.chooser import needs_skills
from sal_ros.world.handlings import handling_of
from sal_ros.world.skills import is_step
from sal_ros.world.state import World

Status = Literal["done", "declined", "stopped", "replaced"]


@dataclass(eq=False)
class Errand:
    goal: Goal
    deliberation: Deliberation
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
            "want": self.deliberation.want,
            "operators": tuple(self.deliberation.operators),
            "seen": seen,
        }

    def follow(self, world: World | None, names: Mapping[Expr, Expr]) -> None:
        """Take up things' new names, and take back a step proposed before anything moved."""
        was = self.review and (self.review.world.supports, self.review.world.states)
        if self.review and not (world and (world.supports, world.states) == was):
            self.deliberation.withdraw(self.review.act)
            self.review = None
        if names:
            self.deliberation.rename(names)


@dataclass(frozen=True)
class Sent:
    """The step that the body is busy with."""

    id: str
    errand: Errand
    act: Act
    world: World
    want: Expr

    def conclude(self, outcome: Outcome) -> Lesson | None:
        """Pass on what came of it, and return the lesson if it was help that worked."""
        act, deliberation = self.act, self.errand.deliberation
        if not outcome.done and handling_of(act.operator):
            # No other step would do, and whether to try again is for the person to say.
            if not self.errand.ending:
                self.errand.end("declined", outcome.reason)
            return None
        if not outcome.done:
            tell = deliberation.failed if outcome.moved else deliberation.refused
            reason = outcome.reason or "it did not work"
            if self.world.skillset.offers(act.operator):
                reason = f"I could not {imperative(act.operator)}: {reason}"
            tell(act, reason)
            return None
        deliberation.completed(act, self.world)
        if (
            act.choice
            or act.imposed
            or needs_skills(self.world, self.want)
            or not is_step(act.operator)
        ):
            return None
        memories, goal = deliberation.memory.remembered, self.errand.goal.goal
        view = View(self.world, self.want, {})
        return Lesson.of(view.world, view.want, memories, view.operator(act.operator), goal)

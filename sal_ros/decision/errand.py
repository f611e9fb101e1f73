"""A goal from when decision takes it until its Result, and the step that is under way for it."""

from dataclasses import dataclass
from typing import Literal

from sal_ros.decision.approval import Review
from sal_ros.decision.pursuit import Act, Pursuit
from sal_ros.domains.workbench import Workbench
from sal_ros.innerese import Expr
from sal_ros.messages.dialogue import Goal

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

    def withdraw(self) -> None:
        """Take back the step under review, so that it is chosen or told afresh."""
        if self.review:
            self.pursuit.withdraw(self.review.act)
            self.review = None


@dataclass(frozen=True)
class Sent:
    """The step that the body is busy with."""

    id: str
    errand: Errand
    act: Act
    world: Workbench
    want: Expr

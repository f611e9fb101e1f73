"""The goals that dialogue has promised, until each has its Result."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, field

from sal_ros.dialogue.line import Line
from sal_ros.innerese import Expr
from sal_ros.language import english
from sal_ros.messages import new_id
from sal_ros.messages.decision import Problem
from sal_ros.messages.dialogue import Goal


@dataclass(eq=False)
class Errand:
    want: Expr
    asked: Line
    """The line that asked for it."""
    line: Line
    """The line whose turn its news belongs to: the latest help, if there was any."""
    speaker: str = ""
    replaces: bool = False
    memories: tuple[Expr, ...] = ()
    title: str = ""
    """The taught task that it is the goal of, as it was asked for."""
    steps: Expr | None = None
    """In a lesson, the steps as they were given: the help to offer if decision asks for any."""
    afterwards: Callable[[], None] | None = None
    """Called once it is done."""
    achieved: tuple[Expr, ...] = ()
    """What the errand that it finishes off brought about, to be told with its own result."""
    id: str = field(default_factory=new_id)
    sent: bool = False
    abandoned: bool = False
    """It was stopped or replaced, and only its Result is still to come."""
    problem: Problem | None = None
    """The request for help that it waits on."""
    completed: list[Expr] = field(default_factory=list)
    """The picks and places that the body has done for it."""
    reported: int = 0
    """How many of its operators earlier turns have listed."""


class Errands:
    """Decision owns the queue of goals. Only a line's later clauses wait here.

    They wait because "then put the tire on it" must not happen if the clause before it fails.
    """

    def __init__(self) -> None:
        self.open: list[Errand] = []

    @property
    def live(self) -> list[Errand]:
        """Those that the robot is still to do."""
        return [errand for errand in self.open if not errand.abandoned]

    @property
    def stuck(self) -> Errand | None:
        return next((errand for errand in self.open if errand.problem), None)

    @property
    def working(self) -> bool:
        return bool(self.open) and not self.stuck

    @property
    def task(self) -> str:
        """The last thing that the robot is still to do, as an order."""
        return self.live[-1].title or english.imperative(self.live[-1].want)

    def with_id(self, goal: str) -> Errand | None:
        return next((errand for errand in self.open if errand.id == goal), None)

    def due(self) -> Iterator[Goal]:
        """The goals to send now."""
        for at, errand in enumerate(self.open):
            if not errand.sent:
                if any(earlier.asked is errand.asked for earlier in self.open[:at]):
                    return
                errand.sent = True
                yield Goal(
                    goal=errand.id,
                    want=errand.want,
                    replace=errand.replaces,
                    speaker=errand.speaker,
                    memories=errand.memories,
                )

    def finish(self, errand: Errand, *, done: bool) -> list[Errand]:
        """Close it, and return the later clauses that its failure cancels."""
        self.open.remove(errand)
        later = [other for other in self.open if other.asked is errand.asked]
        for other in later:
            other.line = errand.line
        if done:
            return []
        self.open = [other for other in self.open if other not in later]
        return later

    def abandon(self, goals: Container[str] | None = None) -> None:
        """Forget what is not sent yet. These goals, or all, stay open only for their Results."""
        self.open = [errand for errand in self.open if errand.sent]
        for errand in self.open:
            if goals is None or errand.id in goals:
                errand.problem, errand.abandoned = None, True

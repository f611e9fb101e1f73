"""A handler is a script: a generator that yields what is to be said, sent or waited for.

    yield Reply(...)                  says it
    yield Message(...)                sends it
    answer = yield Ask(...)           and so on for each class below

It raises RefusedError to say why not, and end.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from sal_ros.dialogue.execution import Execution
from sal_ros.dialogue.history import Deed
from sal_ros.innerese import Expr
from sal_ros.language.intents import Part
from sal_ros.language.words import Words
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Command, Expecting, Goal, Status
from sal_ros.reply import Reply

T = TypeVar("T")
Script = Generator[Any, Any, T]


@dataclass(frozen=True)
class Ask:
    """Gives what `accept` makes of the next line. If that is None, the question has lapsed."""

    question: Reply
    accept: Callable[[Part], Any] | None
    """None where the next line is handled as any other would be."""
    expects: Expecting = "answer"
    optional: bool = False
    """The line has been dealt with whatever the answer."""


@dataclass(frozen=True)
class Request:
    """Gives another node's reply, for which later lines wait."""

    message: Message
    reply: type[Message]
    silence: Reply | None
    """What is said if none comes in time. With None there is no limit, and lines do not wait."""


@dataclass(frozen=True)
class Work:
    """Gives whether decision met the goal. After a stop and a "carry on", it is sent afresh."""

    goal: Callable[[], Goal]
    deed: Deed
    title: Reply | None = None
    steps: Expr | None = None
    """In a lesson, the steps as they were given: the help to offer if decision asks for any."""
    quiet: bool = False
    """Nothing is said if it holds already."""


@dataclass(eq=False)
class Stage:
    """One of the things that a line asks for, once nothing in it is in doubt."""

    run: Callable[["Stage"], Script[bool]]
    """Gives whether the stages after it may go on."""
    title: Reply | None = None
    """What follows "I will"; None if it moves nothing."""
    goal: Expr = ()
    """What the arms are to do, of things that are pinned."""
    facts: tuple[Expr, ...] = ()
    """What that is expected to come to."""
    command: Command | None = None
    """What the humanoid is to do."""
    is_deed: bool = True
    """False if it takes an earlier deed back, and so is not itself to be undone."""
    deed: Deed = field(default_factory=Deed)
    speaker: str = ""
    hand: Expr | None = None
    """The gripper that the line names for it."""
    met: tuple[Expr, ...] = ()
    """The facts that it has brought about."""
    execution: Execution | None = None
    """For a procedure, how far it has got. Its `run` goes on from there."""
    excused: tuple[tuple[str, str], ...] = ()
    """As in a Goal."""


@dataclass(frozen=True)
class Await:
    """Goes on after some seconds, a line, or a sight. But for the first, it frees the arms."""

    seconds: float | None = None
    cue: Callable[[Words], bool] | None = None
    sight: Callable[[], bool] | None = None


@dataclass(frozen=True)
class Claim:
    """Joins the queue, and goes on once the arms are free. The script keeps `stages` up to date."""

    stages: list[Stage]
    replacing: bool = False


@dataclass(frozen=True)
class Advise:
    """Answers decision's request for help, whose goal goes on in this turn. None gives it up."""

    step: Expr | None


@dataclass(frozen=True)
class Ends:
    """Says how the line's turn went, where no goal or refusal does."""

    status: Status


class Cued:
    """Tells the hand that is held out to open, or to close. Its goal goes on in this turn."""


class Release:
    """Leaves the queue."""


class Resume:
    """Has what the latest stop cut short go on."""


class Halt:
    """Stops both bodies at once. What they were doing is kept for a Resume."""


def verdict(part: Part) -> bool | None:
    return True if part.of_kind("yes") else False if part.of_kind("no") else None


def confirmed(question: Reply, optional: bool = False) -> Script[bool]:
    """Whether the next line is a yes."""
    answer = yield Ask(question, lambda part: verdict(part) or None, "verdict", optional)
    return bool(answer)


class Lapsed(Exception):  # noqa: N818
    """A question that a script cannot go on without was not answered, so it ends in silence."""

"""What the dialogue node says to the other nodes."""

from collections.abc import Iterable
from typing import Any, Literal

from sal_ros.innerese import Expr, write
from sal_ros.innerese.fields import Innerese
from sal_ros.messages.envelope import Message

GestureVerb = Literal["look", "point", "nod", "shake"]
Status = Literal["done", "answered", "proposed", "asked", "refused", "failed", "stopped"]
"""How a turn ended: docs/commands.md."""
Expecting = Literal["", "verdict", "answer", "step"]
"""The robot waits for a yes or no; for another kind of answer; for the next step of a lesson."""
Trouble = Literal["", "unknown", "refused", "unclear", "correction"]
"""A line was not understood; was turned down; was asked back about; or put an earlier one right."""


class Heard(Message):
    """A person's line, and what it was taken to mean."""

    text: str
    meaning: Innerese | None = None
    waited: float = 0.0
    """Seconds from its arrival until it had been understood."""
    trouble: Trouble = ""
    continues: bool = False
    """It is a later part of the line before, and shares its turn."""
    joint: str = " "
    """What was typed between that and this part."""


class Said(Message):
    """The robot's line. The node publishes its text on `dialogue/out`."""

    text: str
    expects: Expecting = ""


def said_in(messages: Iterable[Message]) -> list[str]:
    return [message.text for message in messages if isinstance(message, Said)]


class Turn(Message):
    """The robot is idle, or waits for an answer, after a line. Every line gets exactly one."""

    heard: str
    said: tuple[str, ...]
    operators: tuple[Innerese, ...]
    """The picks and places that the body completed in this turn."""
    believed: tuple[Innerese, ...]
    status: Status = "answered"


def transcript(turns: Iterable[Turn], believed: Iterable[Expr]) -> dict[str, Any]:
    """As `--json` prints it."""
    told = [
        {
            "heard": turn.heard,
            "said": list(turn.said),
            "operators": [*map(write, turn.operators)],
            "status": turn.status,
        }
        for turn in turns
    ]
    return {"turns": told, "believed": [*map(write, believed)]}


class Listening(Message):
    """Dialogue has its first percept, so the robot is ready for a person."""


class Progress(Message):
    """Where the robot is in a procedure. One with no steps says that none is under way."""

    procedure: str = ""
    """As it was asked for: "inspect the washer"."""
    steps: tuple[str, ...] = ()
    """In English."""
    step: int = 0
    """The place among them, from 0, of the one that it is at."""
    state: Literal["running", "waiting", "stopped"] = "running"
    """It waits for a time, a word or a change in the scene; or it has been cut short there."""


class Goal(Message):
    """A fact or `(and FACT...)` to bring about. Its envelope's `goal` is a new id.

    It takes the place of any that is under way: goals queue in dialogue, and nowhere else.
    """

    want: Innerese
    keep: tuple[Innerese, ...] = ()
    """What may stay in the grippers afterwards, besides what `want` has held."""
    spots: tuple[tuple[Innerese, float, float], ...] = ()
    """Things that `want` has on a surface, each with the x and y at which it is to stand there."""
    memories: tuple[Innerese, ...] = ()
    """What the goal was recalled from, if it was: each `(remember i …)`."""
    excused: tuple[tuple[str, str], ...] = ()
    """Keys of rules that ask for something to be done first, each with the id of a thing for
    which that has been."""
    hand: Innerese | None = None
    """The one gripper that is to pick things up, if a person has said which."""


class Cue(Message):
    """The answer to an Offering: the person says that the hand may open, or close."""


class Help(Message):
    """The answer to a Problem: a pick, a place or a `then` of them, or None to give up."""

    step: Innerese | None


class Shown(Message):
    """The steps by which a person led the robot to a task's goal, for decision to learn from."""

    task: str
    """The key of its lesson in the journal. What is learned goes when that does."""
    want: Innerese
    facts: tuple[Innerese, ...]
    """The state before the first step."""
    operators: tuple[Innerese, ...]


class Imagine(Message):
    """Asks decision what it would do for this goal."""

    want: Innerese


class Restate(Message):
    """A line that is not understood, for a language model. It is published on no topic."""

    text: str
    things: tuple[str, ...]


class Restated(Message):
    text: str = ""
    trouble: str = ""
    """Why there is no text, as a clause."""


class Stop(Message):
    """Straight to the guard, which answers with Halted."""


class Naming(Message):
    """Tells perception what a thing is called, for good."""

    thing: str
    """The Thing's id."""
    name: Innerese


class Denial(Message):
    """Tells perception that a thing is not what it was taken for. Named answers it."""

    thing: str
    name: Innerese
    """The name or the noun that was wrong."""


class Unnaming(Message):
    """Tells perception to forget these names, which people gave."""

    names: tuple[Innerese, ...]


class Question(Message):
    """For memory, which replies with an Answer."""

    question: Innerese
    after: tuple[str, ...] = ()
    """Ids of the latest Percept and Result or Problem, which memory awaits before it answers."""


class Command(Message):
    """What a person asks of the humanoid, in place of whatever it is doing.

    Its envelope's `goal` is a new id, and one Finished answers it. Going, looking and pointing
    take one of `thing`, `place` and `person`.
    """

    verb: Literal["go", "look", "point", "explore", "turn", "step", "nod", "shake"]
    thing: str = ""
    """A Thing's id."""
    place: Innerese | None = None
    """One of the places that the humanoid knows by name."""
    person: str | None = None
    """A name, or empty text for whoever is speaking."""
    amount: float = 0.0
    """Radians to turn to the left, or metres to step forward."""


class Gesture(Message):
    """Goes with what is said. It has no answer, never walks, and gives way to a Command."""

    verb: GestureVerb
    thing: str = ""
    """The id of the Thing to look or point at."""

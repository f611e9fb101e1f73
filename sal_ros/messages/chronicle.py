"""What memory tells the console of the robot's life, through the service `memory/chronicle`."""

from sal_ros.innerese.fields import Value
from sal_ros.messages.envelope import Message


class Remark(Value):
    """A line of the conversation."""

    stamp: float
    text: str
    own: bool
    """The robot said it."""
    person: str = ""


class Episode(Value):
    """A goal or a walk that has ended, in English."""

    stamp: float
    seconds: float
    task: str
    person: str
    """Who asked for it."""
    ending: str
    """`done`, `declined`, `failed`, `stopped` or `replaced`."""
    reason: str
    deeds: tuple[str, ...]
    requests: int
    """How often it asked for help."""
    jpeg: str
    """Its picture in base64, if it has one."""


class Acquaintance(Value):
    name: str
    last_heard: float
    tasks: int
    lessons: int


class Stretch(Value):
    """Some tasks in a row, and the help asked for in them."""

    stamp: float
    """When the last of them ended."""
    tasks: int
    requests: int


class Chronicle(Message):
    """The latest of everything, oldest first. Its size does not grow with the life."""

    name: str = ""
    """The name that a person gave the robot, if any."""
    talk: tuple[Remark, ...] = ()
    """Since the robot was started."""
    episodes: tuple[Episode, ...] = ()
    people: tuple[Acquaintance, ...] = ()
    stretches: tuple[Stretch, ...] = ()
    """All the tasks of its life."""

"""What memory says, and the lessons that it keeps for dialogue."""

from sal_ros.messages.envelope import Innerese, Message, Value


class Answer(Message):
    """The reply to a Question."""

    text: str
    """English, ready to be said; empty where a goal says it all."""
    content: Innerese | None = None
    """A recalled goal, for dialogue to pursue as it would a command's."""
    memories: tuple[Innerese, ...] = ()
    """What that goal was recalled from, each `(remember i …)`."""
    about: tuple[Innerese, ...] = ()
    """The names of the things spoken of: what "it" means next."""
    person: str | None = None
    """Who speaks from now on, if that changes; empty for nobody known."""
    confirm: Innerese | None = None
    """The text asks for a yes or a no, and this is the Question to send on a yes."""


class Notice(Message):
    """Something to say unasked, such as that the journal cannot be written."""

    text: str


class Taught(Message):
    """From dialogue: keep this lesson, in place of any with its key. `speaker` is the teacher."""

    key: str
    text: str
    """The lesson in English, to follow "Ann taught me that": "stash means put"."""
    body: str = ""
    """Whatever dialogue needs to learn it again, in a format that dialogue versions."""


class Untaught(Message):
    """From dialogue: this lesson no longer holds."""

    key: str


class Lesson(Value):
    key: str
    text: str
    body: str = ""
    teacher: str = ""
    stamp: float


class Lessons(Message):
    """All that stand, oldest first. Sent at the start, and by its id after Taught and Untaught."""

    lessons: tuple[Lesson, ...]
    name: str = ""
    """The name that a person gave the robot, if any. A new one sends this message too."""


class Erased(Message):
    """A person is gone from the journal. Whoever keeps anything of theirs must drop it too."""

    person: str
    """Empty if `sal memory forget` erased them while the robot was off."""
    goals: tuple[str, ...] = ()
    """The ids of the goals that they helped with."""
    names: tuple[Innerese, ...] = ()
    """The names that they gave to things."""


class Reach(Message):
    """Asks the body whether it could get a gripper to a thing. Nothing moves."""

    thing: Innerese
    """Its name. It may be furniture."""


class Portray(Message):
    """Asks perception for a Picture of these things."""

    things: tuple[str, ...]
    """The Things' ids."""

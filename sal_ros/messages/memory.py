"""What memory says, and the lessons that it keeps for dialogue."""

from typing import Literal

from pydantic import Field, ValidationError

from sal_ros.innerese import the, write
from sal_ros.innerese.fields import Innerese, Value
from sal_ros.messages.envelope import Message

RULE_KEY = "rule:"
TASK_KEY = "task:"
ORDER_KEY = "order:"
NAME_KEY = "name:"
WORDING_KEY = "wording:"
SENTENCE_KEY = "confirmed:"
"""What the key of each kind of lesson starts with. Nobody sets out to teach the last."""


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
    verdict: bool | None = None
    """Whether it says yes or no, if either: what the humanoid nods or shakes its head to."""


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


class Renaming(Value):
    """The body of a lesson that gave a thing its name."""

    version: Literal[1] = 1
    name: Innerese
    former: tuple[Innerese, ...] = Field(min_length=1)
    """The names that the thing had before, oldest first."""

    @classmethod
    def of(cls, lesson: Lesson) -> "Renaming | None":
        """None if the lesson is damaged or too new."""
        try:
            return cls.model_validate_json(lesson.body)
        except ValidationError:
            return None

    @property
    def taught(self) -> Taught:
        key = NAME_KEY + write((self.former[0], self.name))
        text = f"{the(self.former[-1])} is {the(self.name)}"
        return Taught(key=key, text=text, body=self.model_dump_json())


class Lessons(Message):
    """All that stand, oldest first. Sent at the start, and by its id after Taught and Untaught."""

    lessons: tuple[Lesson, ...]
    stored: bool = True
    """False while the journal cannot be written, so that the latest would not outlive a restart."""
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

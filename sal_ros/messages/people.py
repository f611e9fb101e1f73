"""What is said about people's looks, between dialogue and the humanoid's eyes."""

from sal_ros.messages.envelope import Message


class Company(Message):
    """Who is in sight. Sent when that changes."""

    people: tuple[str, ...] = ()
    """The names of those who are recognised."""
    strangers: int = 0
    """How many are not."""
    unsure: int = 0
    """How many of those may yet be someone known."""
    known: tuple[str, ...] = ()
    """The names of all whose looks are known, in sight or not."""


class Resemblance(Message):
    """Someone in sight may be this person. Sent again every few seconds while that lasts."""

    person: str


class Introduced(Message):
    """From dialogue: the `speaker` has given or confirmed their name. Studied answers it."""


class Studied(Message):
    """The speaker's looks are learned and on disk, unless there is a refusal."""

    refusal: str = ""
    """Why not, as a clause: "I cannot see your face"."""
    first: bool = False
    """Nothing was known of their looks before."""


class Mistaken(Message):
    """From dialogue: whoever was taken for this person says that they are not."""

    person: str

"""What a person says to dialogue with a click in the console, rather than in words."""

from sal_ros.messages.envelope import Message


class Pointing(Message):
    """What "this one" means in the next line. Dialogue repeats it, and says when it has lapsed."""

    thing: str = ""
    """A Thing's id, or empty for none."""


class Retraction(Message):
    """Asks dialogue to forget one lesson, of whatever kind."""

    key: str

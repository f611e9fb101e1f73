"""What memory says."""

from sal_ros.messages.envelope import Innerese, Message


class Answer(Message):
    """The reply to a Question."""

    text: str
    """English, ready to be said."""
    content: Innerese | None = None
    """What was recalled, where dialogue can act on it."""

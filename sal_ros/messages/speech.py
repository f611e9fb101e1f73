"""What the speech node says."""

from sal_ros.messages.envelope import Message


class Transcript(Message):
    """One for each utterance at the microphone, and exactly one for each recording."""

    text: str
    """What was heard; empty if nobody speaks in a recording."""
    passed: str = ""
    """The line that went to `dialogue/in`: this one, or the one that it confirms."""
    reply: str = ""
    """What the speech node answered itself instead, on `dialogue/out`."""

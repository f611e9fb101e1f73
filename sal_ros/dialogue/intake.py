"""Lets lines through to dialogue at a rate that the other nodes can bear, and a stop at once."""

import math
from collections import deque

from sal_ros.dialogue.faculty import MAX_WAITING, Dialogue
from sal_ros.language.words import MAX_LINE
from sal_ros.language.writer import say
from sal_ros.messages import Message
from sal_ros.messages.dialogue import Said
from sal_ros.reply import Reply

RATE = 20.0
"""Lines a second, once a burst of MAX_WAITING is spent."""
COMPLAINT = say(Reply("flooded"))
COMPLAINT_PERIOD = 5.0


class Intake:
    """A line that is left out has no turn and is not journalled. Times are on a steady clock."""

    def __init__(self, dialogue: Dialogue) -> None:
        self._dialogue = dialogue
        self._lines: deque[str] = deque()
        self._allowance = float(MAX_WAITING)
        self._now = self._complained = -math.inf
        self._stopped = False
        """Nothing has been let through since a stop, so another has nothing to halt."""
        self.left_out = 0

    @property
    def ready(self) -> bool:
        return bool(self._lines) and self._allowance >= 1

    def hear(self, text: str, now: float) -> list[Message]:
        """Pass on a stop, which drops the lines that wait. Any other line waits for `serve`."""
        self._refill(now)
        text, lost = text[: MAX_LINE + 1], 0
        sent: list[Message] = []
        if self._dialogue.is_stop(text):
            overtaken = list(self._lines)[: max(int(self._allowance), 0)]
            lost = len(self._lines) - len(overtaken)
            self._lines.clear()
            if self._allowance >= 1 or not self._stopped:
                self._allowance -= 1 + len(overtaken)
                self._stopped = True
                sent = self._dialogue.hear(text, overtaken)
            else:
                self._lines.append(text)
        elif len(self._lines) < MAX_WAITING:
            self._lines.append(text)
        else:
            lost = 1
        self.left_out += lost
        if lost and now > self._complained + COMPLAINT_PERIOD:
            self._complained = now
            sent.append(Said(text=COMPLAINT))
        return sent

    def serve(self, now: float) -> list[Message]:
        """Let the oldest line through, if the rate allows."""
        self._refill(now)
        if not self.ready:
            return []
        self._allowance -= 1
        self._stopped = False
        return self._dialogue.hear(self._lines.popleft())

    def _refill(self, now: float) -> None:
        self._allowance = min(self._allowance + RATE * (now - self._now), MAX_WAITING)
        self._now = now

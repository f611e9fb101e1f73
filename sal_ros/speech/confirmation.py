"""Hold a doubtful hearing back from dialogue until the person has confirmed it."""

from sal_ros.language.reader import kinds_in
from sal_ros.messages.dialogue import Said
from sal_ros.messages.speech import Transcript
from sal_ros.speech.hearing import Hearing

MAX_REPEATED = 200
"""Characters. Nobody wants more than this read back to them."""


class Confirmation:
    def __init__(self, patience: float = 20.0) -> None:
        """`patience` is the seconds for which a yes still counts."""
        self._patience = patience
        self._held = ""
        self._deadline = 0.0
        self._yes_is_taken = False
        """Dialogue has asked a question that a typed yes would answer too."""

    def hear(self, hearing: Hearing, now: float) -> Transcript:
        text, kinds = hearing.text, kinds_in(hearing.text)
        held = self._take(now)
        if hearing.stop or not text:
            return Transcript(text=text, passed=text)
        if held and "yes" in kinds:
            if hearing.doubtful:
                return self._ask(text, held, now)
            return Transcript(text=text, passed=held)
        if held and kinds & {"no", "never-mind"}:
            return Transcript(text=text, reply="Then please say it again.")
        if not hearing.doubtful or "no" in kinds:
            return Transcript(text=text, passed=text)
        if len(text) > MAX_REPEATED:
            return Transcript(text=text, reply="I did not catch all of that.")
        if self._yes_is_taken and "yes" not in kinds:
            return Transcript(text=text, reply="I did not catch that. Please say it again.")
        return self._ask(text, text, now)

    def read(self, line: str, now: float) -> str:
        """The line that a typed yes confirms, if any. Anything else typed drops the question."""
        held, self._yes_is_taken = self._take(now), False
        return held if held and "yes" in kinds_in(line[:MAX_REPEATED]) else ""

    def overhear(self, said: Said) -> None:
        """Once the robot has asked something else, a yes answers that."""
        if said.expects:
            self._held, self._yes_is_taken = "", said.expects != "answer"

    def _ask(self, text: str, held: str, now: float) -> Transcript:
        self._held, self._deadline = held, now + self._patience
        return Transcript(text=text, reply=_question(held))

    def _take(self, now: float) -> str:
        held, self._held = self._held, ""
        return held if now <= self._deadline else ""


def _question(line: str) -> str:
    return f'Did you say "{line.rstrip(".!?")}"?'

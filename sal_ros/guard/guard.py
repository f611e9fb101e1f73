"""Stop and arming, which every body has."""

from collections import deque
from collections.abc import Iterable
from typing import TYPE_CHECKING

from sal_ros.faculty import Faculty
from sal_ros.messages import Message, new_id
from sal_ros.messages.decision import Result
from sal_ros.messages.dialogue import Goal, Stop
from sal_ros.messages.executor import Outcome
from sal_ros.messages.guard import Arming, Halted, Verdict

if TYPE_CHECKING:
    from sal_ros.guard.motors import Motors
    from sal_ros.manipulation.motion import Request

REMEMBERED_GOALS = 10_000


class Guard(Faculty):
    def __init__(self, motors: "Motors | None" = None, armed: bool = True) -> None:
        """The symbolic body has no motors."""
        self._motors = motors
        self._armed = armed
        self._open: dict[str, None] = {}
        self._ended: deque[str] = deque(maxlen=REMEMBERED_GOALS)
        self._voided: deque[str] = deque(maxlen=REMEMBERED_GOALS)
        # The arm may still be finishing a step for a goal that has been replaced.
        self._moving_for = ""

    def status(self) -> Iterable[Message]:
        return [Arming(armed=self._armed)]

    def receive(self, message: Message) -> Iterable[Message]:
        match message:
            case Stop():
                return [self.stop(cause=message)]
            # A Result can overtake its Goal, since they have different senders.
            case Goal() if message.goal not in self._ended:
                self._open[message.goal] = None
            case Result():
                self._open.pop(message.goal, None)
                self._ended.append(message.goal)
            case Outcome() if message.goal == self._moving_for:
                self._moving_for = ""
        return ()

    def stop(self, reason: str = "", cause: Message | None = None) -> Halted:
        """Hold the arms, and void every goal that has not ended."""
        if self._motors:
            self._motors.hold()
        voided = tuple(filter(None, {**self._open, self._moving_for: None}))
        self._voided += voided
        self._open.clear()
        self._moving_for = ""
        answer, speaker = (cause.id, cause.speaker) if cause else (new_id(), "")
        return Halted(id=answer, speaker=speaker, voided=voided, reason=reason)

    def enable(self, armed: bool) -> list[Message]:
        """Arm or disarm. Disarming stops the robot, and arming resumes nothing."""
        halted = [self.stop("my motors were disabled")] if self._armed and not armed else []
        self._armed = armed
        return [*halted, *self.status()]

    def submit(self, request: "Request") -> Verdict:
        """Pass a trajectory to its controller, or say why not."""
        if self._motors is None:
            refusal = "I have no motors"
        elif not self._armed:
            refusal = "my motors are disabled"
        elif not request.goal:
            refusal = "the motion serves no goal"
        elif request.goal in self._voided:
            refusal = "I was stopped"
        else:
            refusal = self._motors.drive(request.trajectory)
        if not refusal:
            self._moving_for = request.goal
        return Verdict(id=request.id, goal=request.goal, refusal=refusal)

"""Which goals the body may move for, and which requests it has had already."""

from collections import deque

from sal_ros.manipulation.motion import Request
from sal_ros.messages import Message
from sal_ros.messages.decision import Problem, Result, Step
from sal_ros.messages.dialogue import Command, Goal
from sal_ros.messages.executor import Outcome
from sal_ros.messages.humanoid import Finished

REMEMBERED = 2_000
"""Ids of each kind. A goal that has been forgotten is a stranger, for which nothing moves."""
STOPPED = "I was stopped"


class Goals:
    """The arms move only for a goal that this guard heard set, so a new guard resumes nothing."""

    def __init__(self) -> None:
        self.suspended: set[str] = set()
        """Held by reflex, until the stop that voids them comes."""
        self._open: dict[str, None] = {}
        self._working: set[str] = set()
        self._known: deque[str] = deque(maxlen=REMEMBERED)
        self._ended: deque[str] = deque(maxlen=REMEMBERED)
        self._voided: deque[str] = deque(maxlen=REMEMBERED)
        self._requests: deque[str] = deque(maxlen=REMEMBERED)
        self._finished_steps: deque[str] = deque(maxlen=REMEMBERED)
        # The arm may still be finishing a step for a goal that has been replaced.
        self._moving_for = ""

    @property
    def working(self) -> bool:
        """Something is under way that is not just waiting for a person's answer."""
        return bool(self._working)

    @property
    def live(self) -> tuple[str, ...]:
        return tuple(filter(None, {**self._open, self._moving_for: None}))

    def follow(self, message: Message) -> None:
        goal = message.goal
        match message:
            case Goal() if goal not in self._known:
                self._known.append(goal)
                # A Result can overtake its Goal, since they have different senders.
                if goal not in self._ended:
                    self._open[goal] = None
                    self._working.add(goal)
            case Step() if goal in self._open:
                self._working.add(goal)
            case Command():
                self._working.add(message.id)
            case Finished():
                self._working.discard(message.id)
            case Problem():
                self._working.discard(goal)
            case Result():
                self._open.pop(goal, None)
                self._working.discard(goal)
                self._ended.append(goal)
            case Outcome():
                self._finished_steps.append(message.id)
                if goal == self._moving_for:
                    self._moving_for = ""

    def is_unheard_of(self, goal: str) -> bool:
        return goal not in self._known

    def objection(self, request: Request) -> str:
        """Why it must not be carried out whatever it asks for, as a clause."""
        if request.goal in self._voided or request.goal in self.suspended:
            return STOPPED
        if request.goal not in self._known:
            return "the motion serves no goal that I know of"
        if request.id in self._requests:
            return "I have been asked for that motion before"
        if request.step in self._finished_steps:
            return "the motion was asked for too late"
        return ""

    def answered(self, request: Request, moves: bool) -> None:
        self._requests.append(request.id)
        if moves:
            self._moving_for = request.goal

    def suspend(self) -> None:
        self.suspended.update(self.live)

    def void(self) -> tuple[str, ...]:
        """End every goal, and return those that had not ended."""
        voided = tuple(dict.fromkeys((*self.live, *sorted(self.suspended))))
        # Those that have ended too: a step of theirs may yet be waiting in the executor.
        self._voided = self._known.copy()
        self._open.clear()
        self._working.clear()
        self.suspended.clear()
        self._moving_for = ""
        return voided

"""Run faculties in one process, without ROS: for notebooks, tests and benchmarks."""

import time
from collections import deque
from collections.abc import Callable, Iterable

from sal_ros.faculty import Faculty
from sal_ros.messages import Message


class Loop:
    """Hands each message to every faculty but its sender, stamped by `clock`."""

    def __init__(
        self, faculties: Iterable[Faculty], clock: Callable[[], float] = time.time
    ) -> None:
        self.faculties = tuple(faculties)
        self._clock = clock
        self._pending: deque[tuple[Faculty | None, Message]] = deque()
        for faculty in self.faculties:
            self.post(faculty.status(), faculty)

    def post(self, messages: Iterable[Message], sender: Faculty | None = None) -> None:
        for message in messages:
            self._pending.append((sender, message.model_copy(update={"stamp": self._clock()})))

    def step(self) -> Message | None:
        """Deliver one message and return it, or None if there is none."""
        if not self._pending:
            return None
        sender, message = self._pending.popleft()
        for faculty in self.faculties:
            if faculty is not sender:
                self.post(faculty.receive(message), faculty)
        return message

    def settle(self) -> list[Message]:
        """Deliver and tick until nobody has more to say, and return what was delivered."""
        delivered: list[Message] = []
        while True:
            delivered += iter(self.step, None)
            for faculty in self.faculties:
                self.post(faculty.tick(self._clock()), faculty)
            if not self._pending:
                return delivered

    def close(self) -> None:
        for faculty in self.faculties:
            faculty.close()

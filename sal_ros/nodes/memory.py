"""Keeps the journal, and answers questions about the robot's self, past and people."""

from functools import partial
from typing import Any

from std_msgs.msg import String
from std_srvs.srv import Trigger

from sal_ros.home import open_home
from sal_ros.memory.backlog import Backlog, Delivery
from sal_ros.memory.chronicle import chronicle
from sal_ros.memory.faculty import Memory
from sal_ros.messages import Hello, decode, encode
from sal_ros.nodes.faculty_node import FacultyNode
from sal_ros.nodes.outlet import kept_topic
from sal_ros.nodes.qos import KEPT
from sal_ros.nodes.spin import spin
from sal_ros.robot.bodies import Bodies
from sal_ros.study import Study

MAX_BACKLOG = 20_000
"""Messages. At this many it waits no longer for a node that is missing."""


class MemoryNode(FacultyNode):
    """It starts with what the others have kept for it, so that its own crash loses nothing."""

    def __init__(self) -> None:
        super().__init__("memory")
        self._memory = Memory(
            open_home(self.parameter("home", "")),
            pictures=self.parameter("pictures", True),
            seed=self.parameter("seed", 0),
            bodies=Bodies.declared(self.parameter),
            study=Study.declared(self.parameter),
        )
        self._backlog: Backlog | None = Backlog(self._memory.marks)
        self.create_service(Trigger, "memory/chronicle", self._chronicle)
        self.host(self._memory)

    def listen_to(self, peer: str) -> None:
        self.create_subscription(String, kept_topic(peer), partial(self._take, peer), KEPT)

    def announce(self) -> None:
        # Until then, its lessons could lack one that has just been taught.
        if self._backlog is None:
            super().announce()

    def _take(self, peer: str, text: String, info: dict[str, Any]) -> None:
        with self.surviving():
            delivery = Delivery(info["source_timestamp"], peer, decode(text.data))
            if isinstance(delivery.message, Hello):
                self.deliver(delivery.message)
            elif self._backlog is None:
                self._record(delivery)
            else:
                self._backlog.add(delivery)
        # A peer's greeting to this life comes after all that the peer had kept.
        backlog = self._backlog
        if backlog is not None and (self.handshake.settled or len(backlog) >= MAX_BACKLOG):
            self._catch_up(backlog)

    def _catch_up(self, backlog: Backlog) -> None:
        self._backlog = None
        for delivery in backlog.had():
            with self.surviving():
                self._memory.review(delivery.message)
        for delivery in backlog.missed():
            with self.surviving():
                self._record(delivery)
        self.announce()

    def _record(self, delivery: Delivery) -> None:
        self._memory.marks[delivery.sender] = delivery.mark
        self.deliver(delivery.message)

    def _chronicle(self, _: Trigger.Request, response: Trigger.Response) -> Trigger.Response:
        with self.surviving():
            response.message, response.success = encode(chronicle(self._memory.mind)), True
        return response


def main() -> None:
    spin(MemoryNode)


if __name__ == "__main__":
    main()

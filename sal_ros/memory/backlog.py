"""What the other nodes said while memory was down, or before it had started."""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from sal_ros.messages import Message


@dataclass(frozen=True, order=True)
class Delivery:
    mark: int
    """When it was published, in nanoseconds: the same each time that it is delivered."""
    sender: str = field(compare=False)
    message: Message = field(compare=False)


class Backlog:
    """Gathers each sender's latest messages, some of which the journal may have already."""

    def __init__(self, marks: Mapping[str, int]) -> None:
        """`marks` has that of the last message that the journal took from each sender."""
        self._marks = dict(marks)
        self._had: dict[str, list[Delivery]] = {}
        self._missed: dict[str, list[Delivery]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._missed.values()))

    def add(self, delivery: Delivery) -> None:
        sender = delivery.sender
        self._missed.setdefault(sender, []).append(delivery)
        # By equality, since a sender's clock may have jumped back.
        if delivery.mark == self._marks.get(sender):
            self._had[sender] = self._missed.pop(sender)

    def had(self) -> Iterator[Delivery]:
        return heapq.merge(*self._had.values())

    def missed(self) -> Iterator[Delivery]:
        """In the order published, which keeps each sender's own."""
        return heapq.merge(*self._missed.values())

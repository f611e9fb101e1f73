"""Match colour images with depth images, which travel apart and may be lost."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

# Some cameras stamp the two halves of a frame a few milliseconds apart.
SLOP = 0.02
BACKLOG = 5


class Pairing(Generic[T]):
    def __init__(self) -> None:
        self._waiting: tuple[deque[tuple[float, T]], ...] = (
            deque(maxlen=BACKLOG),
            deque(maxlen=BACKLOG),
        )

    def add(self, stream: int, stamp: float, image: T) -> tuple[T, T] | None:
        """Take an image of stream 0 or 1, and return the pair that it completes, in that order."""
        others = self._waiting[1 - stream]
        for index, (other_stamp, other) in enumerate(others):
            if abs(stamp - other_stamp) <= SLOP:
                del others[index]
                return (other, image) if stream else (image, other)
        self._waiting[stream].append((stamp, image))
        return None

"""What a piece of work costs in time and memory. Importing this loads no library."""

import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class Stopwatch:
    """Runs from when it is made: by default on this process's CPU time."""

    def __init__(self, clock: Callable[[], float] = time.process_time) -> None:
        self._clock = clock
        self._start = clock()

    @property
    def seconds(self) -> float:
        return self._clock() - self._start

    @property
    def ms(self) -> float:
        return 1000 * self.seconds


def children_time() -> float:
    """A clock: the CPU seconds of this process's children that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def peak_megabytes() -> float:
    """Unlike ru_maxrss, it does not count the parent that this process was forked from."""
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2]
    return int(peak.split()[0]) * 1024 / 1e6


@contextmanager
def one_thread() -> Iterator[None]:
    """For OpenCV and NumPy, as in a node. An idle pool would add its spinning to the time."""
    import cv2
    from threadpoolctl import threadpool_limits

    cv2.setNumThreads(1)
    with threadpool_limits(1):
        yield

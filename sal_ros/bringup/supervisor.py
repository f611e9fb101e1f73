"""Start processes, start again those that crash, and leave none behind."""

import contextlib
import importlib
import math
import os
import signal
import subprocess
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sal_ros.bringup.forking import Fork, can_fork, end_with_parent
from sal_ros.bringup.processes import ENDING_SIGNALS, Process
from sal_ros.errors import RobotFailedError, SalError

REFUSED = 2
"""The status of a node that cannot use its configuration, which another start will not mend."""
MAX_CRASHES = 5
WINDOW = 60.0
GRACE = 2.5
WATCH = 0.1
POLL = 0.005


class Restarts:
    """One process's record. It is given up at one more than MAX_CRASHES in WINDOW seconds."""

    def __init__(self) -> None:
        self._crashes: deque[float] = deque()

    def allows(self, status: int, now: float) -> bool:
        """Note that it ended with this status, `now` being seconds on a steady clock."""
        self._crashes.append(now)
        while self._crashes[0] < now - WINDOW:
            self._crashes.popleft()
        return status != REFUSED and len(self._crashes) <= MAX_CRASHES


@dataclass(eq=False)
class _Child:
    process: Process
    popen: subprocess.Popen[bytes] | Fork
    restarts: Restarts = field(default_factory=Restarts)


class Supervisor:
    """Each process writes to its own file in `logs`. Without `restarts`, every death is final.

    Given modules that the nodes share, it imports them, and each node's first life is a `Fork`.
    A restart is always a new program, since by then this process has threads.
    """

    def __init__(self, logs: Path, restarts: bool = True, shared: Sequence[str] = ()) -> None:
        self._shared = shared
        self._logs = logs
        self._restarts = restarts
        self._environment = dict(os.environ)
        self._children: list[_Child] = []
        self._failure: Exception | None = None
        self._lock = threading.Lock()

    @property
    def pids(self) -> dict[str, int]:
        with self._lock:
            return {child.process.name: child.popen.pid for child in self._children}

    @contextlib.contextmanager
    def running(self, processes: Iterable[Process]) -> Iterator["Supervisor"]:
        """Call it from the main thread, and before that has started others."""
        self._logs.mkdir(mode=0o700, exist_ok=True)
        over = threading.Event()
        try:
            for process in processes:
                self._children.append(_Child(process, self._start(process, first=True)))
            # On a thread of its own, since the caller may be waiting for a person to type.
            threading.Thread(target=self._watch, args=[over], daemon=True).start()
            yield self
        finally:
            self._stop()
            # Only now, for the kernel signals a process when the thread that started it ends.
            over.set()

    def check(self) -> None:
        """Raises RobotFailedError if a process has ended for good, or the SalError that it gave."""
        if self._failure:
            raise self._failure

    def _watch(self, over: threading.Event) -> None:
        while not over.wait(WATCH):
            with self._lock:
                for child in [child for child in self._children if child.popen.poll() is not None]:
                    self._bury(child)

    def _bury(self, child: _Child) -> None:
        process, status = child.process, child.popen.returncode
        assert status is not None
        _signal(child, signal.SIGKILL)  # Whatever it had started itself.
        if self._restarts and process.restarts and child.restarts.allows(status, time.monotonic()):
            with contextlib.suppress(OSError):
                child.popen = self._start(process, first=False)
                return
        self._children.remove(child)
        if process.essential:
            self._failure = self._failure or self._last_words(process, status)

    def _last_words(self, process: Process, status: int) -> Exception:
        log, last = self._log(process), "no message"
        with contextlib.suppress(OSError, IndexError):
            last = log.read_text(errors="replace").strip().splitlines()[-1]
        if status == REFUSED and last.startswith("sal: "):
            return SalError(last.removeprefix("sal: "))
        return RobotFailedError(f"{process.name} ended with status {status} ({last}); see {log}.")

    def _log(self, process: Process) -> Path:
        return self._logs / f"{process.name.replace(' ', '_')}.log"

    def _start(self, process: Process, first: bool) -> subprocess.Popen[bytes] | Fork:
        log, environment = self._log(process), {**self._environment, **process.variables}
        log.touch(mode=0o600)
        with log.open("wb" if first else "ab") as output:
            if first and self._shared and (node := process.node):
                for module in self._shared:
                    importlib.import_module(module)
                if can_fork():
                    return Fork(*node, environment, output.fileno())
            return subprocess.Popen(
                process.argv,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # A group of its own keeps Ctrl-C from it, and lets us end its children too.
                start_new_session=True,
                preexec_fn=end_with_parent,
            )

    def _stop(self) -> None:
        # An impatient second Ctrl-C must not leave half of them running.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in ENDING_SIGNALS}
        with self._lock:
            children, self._children = self._children, []
        for child in children:
            _signal(child, signal.SIGTERM)
        deadline = time.monotonic() + GRACE
        for child in children:
            _await_end(child, deadline)
            _signal(child, signal.SIGKILL)
            _await_end(child, math.inf)
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _await_end(child: _Child, deadline: float) -> None:
    while child.popen.poll() is None and time.monotonic() < deadline:
        time.sleep(POLL)


def _signal(child: _Child, number: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(child.popen.pid, number)

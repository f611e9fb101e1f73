"""Start processes, notice when one dies, and leave none behind."""

import contextlib
import ctypes
import os
import signal
import subprocess
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from sal_ros.errors import RobotFailedError, SalError
from sal_ros.graph.processes import Process

GRACE = 2.5
ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)


class Supervisor:
    """Each process writes to its own file in `logs`."""

    def __init__(self, logs: Path) -> None:
        self._logs = logs
        self._running: list[tuple[Process, subprocess.Popen[bytes]]] = []

    @property
    def pids(self) -> dict[str, int]:
        return {process.name: child.pid for process, child in self._running}

    @contextlib.contextmanager
    def running(self, processes: Iterable[Process]) -> Iterator["Supervisor"]:
        """Call it from the main thread, and before that has started others."""
        self._logs.mkdir(mode=0o700, exist_ok=True)
        try:
            for process in processes:
                self._start(process)
            yield self
        finally:
            self._stop()

    def check(self) -> None:
        """Raises RobotFailedError if a process has died, or its own SalError if it gave one."""
        for process, child in self._running:
            if process.essential and child.poll() is not None:
                log = self._log(process)
                last = (log.read_text(errors="replace").strip().splitlines() or ["no message"])[-1]
                if child.returncode == 2 and last.startswith("sal: "):
                    raise SalError(last.removeprefix("sal: "))
                raise RobotFailedError(
                    f"{process.name} ended with status {child.returncode} ({last}); see {log}."
                )

    def _log(self, process: Process) -> Path:
        return self._logs / f"{process.name.replace(' ', '_')}.log"

    def _start(self, process: Process) -> None:
        log = self._log(process)
        log.touch(mode=0o600)
        with log.open("wb") as output:
            child = subprocess.Popen(
                process.argv,
                env={**os.environ, **process.variables},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # A group of its own keeps Ctrl-C from it, and lets us end its children too.
                start_new_session=True,
                preexec_fn=lambda: _LIBC.prctl(PR_SET_PDEATHSIG, signal.SIGTERM),
            )
        self._running.append((process, child))

    def _stop(self) -> None:
        # An impatient second Ctrl-C must not leave half of them running.
        handlers = {number: signal.signal(number, signal.SIG_IGN) for number in ENDING_SIGNALS}
        alive = [child for _, child in self._running if child.poll() is None]
        for child in alive:
            os.killpg(child.pid, signal.SIGTERM)
        deadline = time.monotonic() + GRACE
        for child in alive:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(max(deadline - time.monotonic(), 0))
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        for number, handler in handlers.items():
            signal.signal(number, handler)

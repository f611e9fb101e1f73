"""Runs a lab's functions, one at a time, in a process that can be ended at any moment."""

import json
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from sal_ros.errors import SalError
from sal_ros.pddl.model import Domain
from sal_ros.skills import worker

START_LIMIT = 60.0
"""Seconds that importing the file may take."""
_CRASH = "its program crashed"


class Runner:
    def __init__(
        self, file: Path, domain: Domain, program: Sequence[str] = (worker.__file__,), *extra: str
    ) -> None:
        """`program` is what Python runs as the worker, and `extra` ends its command line."""
        arities = json.dumps({action.name: len(action.parameters) for action in domain.actions})
        self._file = file
        self._command = [sys.executable, "-P", *program, str(file), arities, *extra]
        self._process: subprocess.Popen[bytes] | None = None
        self._limit = 0.0
        """Seconds for a call, once the worker has said."""
        self._deadline = 0.0

    def check(self) -> None:
        """Start the worker, and wait for it. Raises SalError if the file will not do."""
        self._start()
        answer = self._read(START_LIMIT) or {"fault": f"{self._file} takes too long to import."}
        if "limit" not in answer:
            self.cancel()
            raise SalError(answer.get("fault", f"{self._file} crashes when it is imported."))
        self._limit = answer["limit"]

    def begin(self, action: str, arguments: Sequence[str]) -> None:
        if not self._process or self._process.poll() is not None:
            self._start()
        assert self._process and self._process.stdin
        self._deadline = time.monotonic() + (self._limit or START_LIMIT)
        with suppress(BrokenPipeError):
            self._process.stdin.write(f"{json.dumps([action, *arguments])}\n".encode())

    def result(self, wait: bool = False) -> str | None:
        """None while it runs; then why it failed, as a clause, or empty text if it did not."""
        while answer := self._read(self._deadline - time.monotonic() if wait else 0):
            if "limit" in answer:
                self._limit = answer["limit"]
                self._deadline = time.monotonic() + self._limit
                continue
            if "reason" not in answer:
                self.cancel()
            return str(answer.get("reason", answer.get("fault", _CRASH))).rstrip(".")
        if not wait and time.monotonic() < self._deadline:
            return None
        limit = self._limit or START_LIMIT
        self.cancel()
        return f"it did not finish in {limit:g} {'second' if limit == 1 else 'seconds'}"

    def cancel(self) -> None:
        """End the worker and all that it has started: by a signal, and a moment later by force."""
        process, self._process, self._limit = self._process, None, 0.0
        if not process:
            return
        with process, suppress(psutil.Error):
            leader = psutil.Process(process.pid)
            family = leader.children(recursive=True)
            for member in (leader, *family):
                with suppress(psutil.Error):
                    member.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(worker.GRACE)
            process.kill()
            for member in family:
                with suppress(psutil.Error):
                    member.kill()

    def _start(self) -> None:
        self.cancel()
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, bufsize=0)

    def _read(self, seconds: float) -> dict[str, Any] | None:
        assert self._process and self._process.stdout
        if not select.select([self._process.stdout], [], [], max(seconds, 0))[0]:
            return None
        return dict(json.loads(self._process.stdout.readline() or '{"crashed": true}'))

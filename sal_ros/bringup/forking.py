"""Start a node as a copy of this process, which saves it the imports and shares their memory."""

import ctypes
import gc
import importlib
import os
import signal
import sys
import traceback
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from sal_ros.bringup.processes import ENDING_SIGNALS

HARMLESS_THREADS = 3
"""The main one, and two of LTTng's, which rclpy loads and which sleep unless someone traces."""
PR_SET_PDEATHSIG, PR_SET_NAME = 1, 15
_PRCTL = ctypes.CDLL(None).prctl


def can_fork() -> bool:
    """A lock that another thread holds at the fork would stay held for good."""
    return len(list(Path("/proc/self/task").iterdir())) <= HARMLESS_THREADS


def end_with_parent() -> None:
    """Have the kernel signal this process when the thread that started it ends."""
    _PRCTL(PR_SET_PDEATHSIG, signal.SIGTERM)


class Fork:
    """As a Popen of `python -m MODULE ARGUMENTS` in a session of its own, with no input.

    This process must never have joined a ROS graph, since DDS keeps its first configuration.
    """

    def __init__(
        self, module: str, arguments: Sequence[str], environment: Mapping[str, str], output: int
    ) -> None:
        self.returncode: int | None = None
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.flush()
        apart, not_yet = os.pipe()
        # Until it has handlers of its own, a signal would make the copy unwind the starter's stack.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING_SIGNALS)
        try:
            self.pid = os.fork()
            if not self.pid:
                _live(module, arguments, environment, output)
        finally:
            os.close(not_yet)
            os.read(apart, 1)  # It ends when the copy, in its own session, has closed our files.
            os.close(apart)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def poll(self) -> int | None:
        if self.returncode is None:
            ended, status = os.waitpid(self.pid, os.WNOHANG)
            self.returncode = os.waitstatus_to_exitcode(status) if ended else None
        return self.returncode


def _live(
    module: str, arguments: Sequence[str], environment: Mapping[str, str], output: int
) -> NoReturn:
    status = 1
    try:
        # Until `spin`. A collection would also write to every page that it shares.
        gc.disable()
        gc.freeze()
        _separate(module.rpartition(".")[2], output)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = [module, *arguments]
        importlib.import_module(module).main()
        status = 0
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(bool(ending.code))
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
        finally:
            os._exit(status)  # What is to be done at exit is the starter's.


def _separate(name: str, output: int) -> None:
    os.setsid()
    end_with_parent()
    _PRCTL(PR_SET_NAME, name.encode())
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(output, 1)
    os.dup2(output, 2)
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    for number in ENDING_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, ENDING_SIGNALS)

import contextlib
import os
import signal
import subprocess
import sys

import psutil
import pytest

NODE = """
import os, signal, sys

def main():
    files = os.listdir("/proc/self/fd")
    print(*sys.argv[1:], dict(os.environ), len(files), os.getsid(0) == os.getpid(), flush=True)
    exec(sys.argv[1])
"""
STARTER = """
import atexit, sys, tempfile
from sal_ros.bringup.forking import Fork

atexit.register(print, "over")
with tempfile.TemporaryDirectory() as folder, open("log", "wb") as log:
    print("begun")
    fork = Fork("node", sys.argv[1:], {"ONLY": "this"}, log.fileno())
    print(fork.pid, flush=True)
    while fork.poll() is None:
        pass
    print(fork.returncode)
    open(f"{folder}/still there", "w").close()
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "node.py").write_text(NODE)
    pipe = {"cwd": tmp_path, "stdout": subprocess.PIPE, "text": True}
    return lambda line: subprocess.Popen([sys.executable, "-c", STARTER, line], **pipe)


@pytest.mark.parametrize(
    ("line", "status", "last"),
    [("sys.exit(2)", 2, "True"), ("1/0", 1, "by zero"), ("os.kill(0, 15)", -15, "True")],
)
def test_a_fork_lives_and_ends_as_a_program_of_its_own(start, tmp_path, line, status, last):
    begun, _, ended, over = start(line).communicate()[0].split()
    assert (begun, int(ended), over) == ("begun", status, "over")
    log = (tmp_path / "log").read_text()
    assert log.startswith(f"{line} {{'ONLY': 'this'}} 4 True\n")
    assert log.endswith(f"{last}\n")


def test_a_fork_does_not_outlive_a_starter_that_is_killed(start):
    with start("signal.pause()") as starter:
        _, pid = starter.stdout.readline(), starter.stdout.readline()
        fork = psutil.Process(int(pid))
        assert fork.name() == "node"
        starter.send_signal(signal.SIGKILL)
    with contextlib.suppress(psutil.NoSuchProcess):
        while fork.status() != psutil.STATUS_ZOMBIE:
            os.sched_yield()

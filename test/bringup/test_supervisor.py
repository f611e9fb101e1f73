import sys
import time

import psutil
import pytest

from sal_ros.bringup import supervisor
from sal_ros.bringup.namespace import claim
from sal_ros.bringup.processes import Process
from sal_ros.bringup.supervisor import MAX_CRASHES, WINDOW, Restarts, Supervisor
from sal_ros.errors import RobotFailedError, SalError


def until_it_raises(running):
    while True:
        running.check()
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("script", "error", "words"),
    [
        ("echo boom; exit 3", RobotFailedError, r"child ended with status 3 \(boom\)"),
        ("echo 'sal: The file is damaged.'; exit 2", SalError, "^The file is damaged.$"),
    ],
)
def test_a_death_is_reported_with_its_last_words(tmp_path, script, error, words):
    child = Process("child", ("sh", "-c", script))
    with Supervisor(tmp_path).running([child]) as running, pytest.raises(error, match=words):
        until_it_raises(running)


@pytest.mark.parametrize(
    ("status", "restarts", "starts"), [(1, True, MAX_CRASHES + 1), (2, True, 1), (1, False, 1)]
)
def test_it_restarts_until_that_is_no_use(tmp_path, monkeypatch, status, restarts, starts):
    monkeypatch.setattr(supervisor, "WATCH", 0.01)
    child = Process("child", ("sh", "-c", f"echo started; exit {status}"), restarts=True)
    with (
        Supervisor(tmp_path, restarts).running([child]) as running,
        pytest.raises(RobotFailedError),
    ):
        until_it_raises(running)
    assert (tmp_path / "child.log").read_text() == "started\n" * starts


def test_crashes_far_apart_are_never_too_many():
    restarts = Restarts()
    assert all(restarts.allows(-9, crash * WINDOW / 2) for crash in range(5 * MAX_CRASHES))


def test_a_child_that_ignores_the_signal_is_ended_too(tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "GRACE", 0.1)
    script = "import signal; signal.signal(15, signal.SIG_IGN); print(flush=True); signal.pause()"
    with Supervisor(tmp_path).running([Process("deaf", (sys.executable, "-c", script))]) as running:
        while not (tmp_path / "deaf.log").read_text():
            running.check()
        child = psutil.Process(running.pids["deaf"])
    assert not child.is_running()


def test_a_namespace_holds_one_robot_in_each_domain(monkeypatch):
    monkeypatch.setenv("ROS_DOMAIN_ID", "31")
    with claim("one"), claim("two"):
        with pytest.raises(SalError, match="already running in the namespace /one"):
            claim("one")
        monkeypatch.setenv("ROS_DOMAIN_ID", "32")
        claim("one").close()
    monkeypatch.setenv("ROS_DOMAIN_ID", "31")
    claim("one").close()

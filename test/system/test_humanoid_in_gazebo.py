import math
import os
import signal

import pytest

from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot
from sal_ros.messages.guard import Arming, Halted

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]

STOOL, STOOL_RADIUS = (0.45, -0.33), 0.17


def is_armed(heard):
    return (
        isinstance(last := [m for m in heard if isinstance(m, Arming | Halted)][-1], Arming)
        and last.armed
    )


def test_the_humanoid_walks_to_the_stool_points_and_stays_stopped():
    with trial_robot(restarts=True, humanoid=True, no_console=True) as robot:
        client = robot.client
        heard = []
        client.overhear("guard", heard.append)
        believed = set(client.believed(TURN_TIMEOUT))
        assert "I am by the stool." in client.say("go to the stool", TURN_TIMEOUT).said
        *there, _ = robot.actual()["humanoid"]["position"]
        assert 0.3 < math.dist(there, STOOL) - STOOL_RADIUS < 0.8
        assert "I am pointing at the tire." in client.say("point at the tire", TURN_TIMEOUT).said

        def set_out():
            start = robot.truth().humanoid[:2]
            client.send("explore")
            client.wait(
                lambda: math.dist(robot.truth().humanoid[:2], start) > 0.1, TURN_TIMEOUT, "a walk"
            )

        set_out()
        client.call("stop", TURN_TIMEOUT)

        def after(seconds):
            until = robot.truth().time + seconds
            client.wait(lambda: robot.truth().time > until, TURN_TIMEOUT, "Gazebo's clock")
            return robot.truth().humanoid

        assert after(1.0) == pytest.approx(after(2.0), abs=0.002)
        assert set(client.believed(TURN_TIMEOUT)) == believed

        def halted_for(node):
            reason = f"my {node} node had to be restarted"
            return any(isinstance(each, Halted) and each.reason == reason for each in heard)

        # A relay that hangs is worse than a dead one, since no new one comes to halt the walk.
        set_out()
        os.kill(robot.supervisor.pids["humanoid_relay"], signal.SIGSTOP)
        assert after(1.5) == pytest.approx(after(0.5), abs=0.002)
        for node in ("humanoid_relay", "relay"):
            os.kill(robot.supervisor.pids[node], signal.SIGKILL)
            client.wait(lambda node=node: halted_for(node.replace("_", " ")), TURN_TIMEOUT, node)
            client.wait(lambda: is_armed(heard), TURN_TIMEOUT, "the guard")
        assert after(0.5) == pytest.approx(after(1.0), abs=0.002)

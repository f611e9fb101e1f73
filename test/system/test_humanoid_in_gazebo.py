import math

import pytest

from sal_ros.benchmarks.trial_robot import TURN_TIMEOUT, trial_robot

pytestmark = [pytest.mark.gazebo, pytest.mark.graph]

STOOL, STOOL_RADIUS = (0.45, -0.33), 0.17


def test_the_humanoid_walks_to_the_stool_points_and_stays_stopped():
    with trial_robot(humanoid=True, no_console=True) as robot:
        client = robot.client
        believed = set(client.believed(TURN_TIMEOUT))
        assert "I am by the stool." in client.say("go to the stool", TURN_TIMEOUT).said
        *there, _ = robot.actual()["humanoid"]["position"]
        assert 0.3 < math.dist(there, STOOL) - STOOL_RADIUS < 0.8
        assert "I am pointing at the tire." in client.say("point at the tire", TURN_TIMEOUT).said

        client.send("explore")
        client.wait(
            lambda: math.dist(robot.truth().humanoid[:2], there) > 0.1, TURN_TIMEOUT, "a walk"
        )
        client.call("stop", TURN_TIMEOUT)

        def after(seconds):
            until = robot.truth().time + seconds
            client.wait(lambda: robot.truth().time > until, TURN_TIMEOUT, "Gazebo's clock")
            return robot.truth().humanoid

        assert after(1.0) == pytest.approx(after(2.0), abs=0.002)
        assert set(client.believed(TURN_TIMEOUT)) == believed

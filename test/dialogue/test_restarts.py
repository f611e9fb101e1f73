import re

import pytest

from sal_ros.messages.envelope import Restarted
from sal_ros.messages.guard import Halted
from sal_ros.resources import share


@pytest.mark.parametrize("moment", range(4))
def test_a_restart_is_told_once_whenever_the_guard_s_own_stop_comes(robot, moment):
    dialogue, restart = robot.dialogue, Restarted(node="decision")
    steps = [lambda: dialogue.receive(restart), dialogue.connect]
    if moment < 3:
        steps.insert(moment, lambda: dialogue.receive(Halted(voided=(), reason=restart.reason)))
    [shown] = re.findall(r"^robot> (.*)", (share() / "docs/safety.md").read_text(), re.MULTILINE)
    for _ in range(2):
        assert robot.post([message for step in steps for message in step()], dialogue) == shown

import re

import pytest

from sal_ros.resources import share


@pytest.mark.graph
def test_the_conversation_in_the_readme_is_what_the_robot_says(sal):
    (shown,) = re.findall(r"```text\n(.*?)```", (share() / "README.md").read_text(), re.DOTALL)
    lines = "".join(re.findall(r"^you> (.*\n)", shown, re.MULTILINE))
    scene = share() / "worlds/scenes/workshop.yaml"
    assert sal("sim", "--body", "symbolic", "--scene", scene, stdin=lines).stdout == shown

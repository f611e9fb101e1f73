"""The conversations in the docs are what the robot says, in the scene workshop.yaml."""

import re

import pytest

from sal_ros.resources import share

STAGE = {
    "(Ann comes)": ("Ann",),
    "(the next day, Ann comes in other clothes)": ("Ann in red",),
    "(later, Ann comes back)": ("Ann in red",),
}


def conversations():
    for page in ("talking", "teaching", "memory", "humanoid"):
        text = (share() / "docs" / f"{page}.md").read_text()
        for number, block in enumerate(re.finditer(r"```text\n(.*?)```", text, re.DOTALL)):
            humanoid = page == "humanoid" or "## The humanoid" in text[: block.start()]
            yield pytest.param(block[1], humanoid, id=f"{page}-{number}")


@pytest.mark.parametrize(("shown", "humanoid"), list(conversations()))
def test_a_conversation(make_robot, shown, humanoid):
    robot = make_robot(humanoid=humanoid)
    for cue, reply in re.findall(
        r"^(you> .*|\(.*\))\n((?:(?:robot>| ).*\n)*)", shown, re.MULTILINE
    ):
        if cue.startswith("(the next day"):
            robot.restart(later=86_400)
        said = robot.meet(*STAGE[cue]) if cue in STAGE else robot.say(cue.removeprefix("you> "))
        assert said == " ".join(reply.replace("robot>", "").split())

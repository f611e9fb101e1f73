"""The self-referential operators and SAL's doubt, in English."""

import pytest

from sal_ros.messages.decision import Step
from sal_ros.messages.executor import Outcome

MEMORY = "I remember that I asked for help."


@pytest.fixture
def stuck(robot, monkeypatch):
    """Its body has refused the first step, once."""
    receive = robot.body.receive

    def refuse(message):
        if not isinstance(message, Step):
            return receive(message)
        monkeypatch.setattr(robot.body, "receive", receive)
        refusal = Outcome(
            id=message.id,
            goal=message.goal,
            operator=message.operator,
            done=False,
            reason="it is hot",
        )
        return [
            refusal,
            *(it.model_copy(update={"after": message.id}) for it in robot.body.status()),
        ]

    monkeypatch.setattr(robot.body, "receive", refuse)
    assert robot.hears("pick up the oil jug").status == "asked"
    return robot


def test_it_explains_remembers_and_forgets_without_moving_and_still_takes_help(stuck):
    explanation = stuck.answers("explain your problem")
    assert "I want" in explanation
    assert "It is hot." in explanation
    assert MEMORY not in explanation
    assert MEMORY in stuck.answers("remember that you asked")
    assert MEMORY in stuck.answers("can you describe the problem again?")
    assert stuck.answers("forget that you asked for help") == explanation
    assert not stuck.moved
    assert stuck.hears("remember that you asked / pick up the oil jug").status == "done"


def test_it_tells_the_values_behind_its_request(stuck):
    problem = stuck.memory.mind.artself.belief("mental", "problem").detail
    assert f"{problem['confidence']:.0%}" in stuck.answers("what are you unsure about?")
    weighed = stuck.answers("what else did you consider?")
    assert all(f"({it['value']:.2f})" in weighed for it in problem["candidates"][:3])
    assert "to pick up the oil jug" in weighed


def test_with_no_problem_it_says_so(robot):
    assert robot.answers("remember that you asked").startswith("I am not asking for help")
    assert robot.answers("what are you unsure about?").startswith("Nothing")
    assert "least sure when I chose to" in robot.answers("pick up the tire / what are your doubts?")
    assert robot.answers("explain your problem").startswith("Nothing went wrong")

"""What a study can switch off or on in decision."""

import pytest

from sal_ros.innerese import read, write
from sal_ros.messages.decision import Deciding, Problem, Proposal, Ruling, Step
from sal_ros.messages.dialogue import Turn
from sal_ros.study import Study

JUG = "put the oil jug on the stool"


@pytest.fixture
def supervised(make_robot):
    robot = make_robot(study=Study(approval=True))
    robot.say(JUG)
    return robot


def rule(robot, instead=None, proposal=None):
    proposal = proposal or robot.sent(Proposal)[-1]
    robot.loop.post(
        [Ruling(id=proposal.id, goal=proposal.goal, operator=instead and read(instead))]
    )
    return robot.settle()


def steps(robot):
    return [(write(step.operator), step.review) for step in robot.sent(Step)]


def test_each_step_waits_for_its_own_approval_for_as_long_as_it_takes(supervised):
    first = supervised.sent(Proposal)[0]
    assert [write(operator) for operator in first.alternatives] == [
        "(pick (oil jug))",
        "(pick tire)",
    ]
    assert supervised.settle(1000) == ""
    assert ([it.id for it in supervised.sent(Proposal)], steps(supervised)) == ([first.id] * 2, [])
    rule(supervised)
    rule(supervised, proposal=first)
    assert steps(supervised) == [("(pick (oil jug))", "approved")]
    assert rule(supervised) == "The oil jug is on the stool."


def test_a_replacement_is_done_and_not_learned_from(supervised):
    rule(supervised, "(pick tire)")
    assert steps(supervised) == [("(pick tire)", "replaced")]
    for _ in range(3):
        rule(supervised)
    assert supervised.nodes["symbolic_body"].actual()["oil jug"]["on"] == "stool"
    assert [status.lessons for status in supervised.sent(Deciding)] == [0]


@pytest.mark.parametrize(("instead", "why"), [("(pick stool)", "fixed"), ("(())", "do not know")])
def test_an_impossible_replacement_is_refused_and_the_step_still_waits(supervised, instead, why):
    rule(supervised, instead)
    assert why in supervised.sent(Proposal)[-1].refusal
    rule(supervised)
    assert steps(supervised) == [("(pick (oil jug))", "approved")]


def test_an_approval_after_a_stop_moves_nothing(supervised):
    supervised.say("stop")
    rule(supervised)
    assert (steps(supervised), len(supervised.sent(Turn))) == ([], 2)


def test_an_approval_does_not_hold_for_a_world_that_has_changed(supervised):
    stale, body = supervised.sent(Proposal)[-1], supervised.nodes["symbolic_body"]
    body.world = body.world.apply(("pick", "tire")).apply(read("(place (on tire (oil jug)))"))
    supervised.loop.post(body.status(), body)
    rule(supervised, proposal=stale)
    assert steps(supervised) == []
    assert supervised.sent(Proposal)[-1].operator == ("pick", "tire")


def test_without_asking_it_gives_up_plainly(make_robot):
    robot = make_robot(blank=True, study=Study(asking=False))
    assert robot.say(JUG) == f"I cannot {JUG}: I am not sure what to do."
    assert not robot.sent(Problem)


def test_without_explanations_it_gives_no_state_and_no_reason(make_robot):
    robot = make_robot(blank=True, study=Study(explaining=False))
    assert robot.say(JUG) == "Can you help? Tell me what to do next."
    mute = make_robot(blank=True, study=Study(explaining=False, asking=False))
    assert mute.say(JUG) == f"I cannot {JUG}."


@pytest.mark.parametrize(("learning", "lessons"), [(True, 1), (False, 0)])
def test_frozen_it_takes_help_and_keeps_none(make_robot, tmp_path, learning, lessons):
    robot = make_robot(home=tmp_path, blank=True, study=Study(learning=learning))
    robot.say("pick up the tire")
    robot.say("pick up the tire")
    robot.loop.close()
    assert robot.nodes["symbolic_body"].world.held == ("tire",)
    assert robot.sent(Deciding)[-1].lessons == lessons
    assert any(tmp_path.glob("help-*")) == learning

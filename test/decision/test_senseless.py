"""Messages that are well formed and mean nothing, sent to a robot that has a standing rule."""

import json
from random import Random

import pytest

from sal_ros.decision.lessons import Notebook
from sal_ros.innerese import read, substitute
from sal_ros.messages.decision import Imagined, Problem, Result
from sal_ros.messages.dialogue import Goal, Help, Imagine, Shown
from sal_ros.messages.memory import Taught, Untaught
from sal_ros.messages.perception import Percept
from sal_ros.world.things import Thing

GOAL = "(in tire bin)"
HEADS = read("(on in beside holding pick place then remember and that side under)")
WORDS = (*HEADS, *read("(i nothing tire stool bin (oil jug) (left gripper) ())"))


def rule(things, **fields):
    body = json.dumps({"version": 1, "things": things, **fields})
    return Taught(key="rule:x", text="x", body=body)


@pytest.fixture
def make_ruled(make_robot, monkeypatch):
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_IN_A_TICK", 0.0)
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 0.0)

    def make(**options):
        robot = make_robot(**options)
        robot.send(rule("cup").model_copy(update={"key": "rule:cup"}))
        return robot

    return make


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("(on tire)", "(on tire) is not a fact about where a thing is"),
        ("(under tire stool)", "(under tire stool) is not a fact about where a thing is"),
        ("(on tire tire)", "the tire cannot go on itself"),
        ("(on nothing cat)", "I see no cat"),
        ("(and (on tire stool) (on nothing cat))", "I see no cat"),
        ("(on () stool)", "'()' is not the name of a thing"),
        ("(beside nothing tire)", "'nothing' is not the name of a thing"),
    ],
)
def test_a_senseless_goal_is_declined_with_its_fault(make_ruled, goal, reason):
    (result,) = make_ruled().want(goal)
    assert (result.status, result.reason) == ("declined", reason)


@pytest.mark.parametrize("step", ["()", "pick", "(pick)", "(place tire)", "(place (on tire))"])
def test_help_that_is_no_step_never_reaches_the_body(make_ruled, step):
    robot = make_ruled(blank=True)
    (problem,) = robot.help(robot.want(GOAL)[0], f"(then {step} {step})")
    assert problem.reason == f"I do not know how to do {step}"
    assert robot.help(problem, f"(then (pick tire) (place {GOAL}))")[-1].status == "done"


@pytest.mark.parametrize("things", ["()", "(that tire ())", "(that tire (side))"])
def test_a_senseless_rule_forbids_all_motion_like_a_damaged_one(make_ruled, things):
    robot = make_ruled()
    robot.send(rule(read(things)))
    (result,) = robot.want(GOAL)
    assert result.status == "declined"
    assert "I dare not move" in result.reason


def test_a_goal_does_not_follow_a_thing_to_what_is_no_name(make_ruled):
    robot = make_ruled(blank=True)
    (problem,) = robot.want(GOAL)
    (seen,), junk = robot.body.status(), read("((a) ())")
    things = [t.model_copy(update={"name": junk}) if t.name == "tire" else t for t in seen.things]
    robot.send(Percept(facts=substitute(seen.facts, {"tire": junk}), things=things))
    (result,) = robot.help(problem, "(pick tire)")
    assert (result.status, result.want) == ("declined", read(GOAL))
    assert "makes no sense" in result.reason


def test_a_lesson_that_is_too_large_to_think_about_is_not_kept(make_ruled, tmp_path):
    robot = make_ruled(home=tmp_path)
    crowd = tuple(("on", f"x{number}", "stool") for number in range(1001))
    for facts in (crowd, crowd[:1]):
        want, operators = ("holding", "i", "x0"), (("pick", "x0"),)
        robot.send(Shown(task="task:x", want=want, facts=facts, operators=operators))
    assert len(Notebook(tmp_path, blank=False).read()) == 1
    assert make_ruled(home=tmp_path).want(GOAL)[-1].status == "done"


def nonsense(rng, depth=0):
    if depth == 3 or rng.random() < (0.65 if depth else 0.15):
        return rng.choice(WORDS)
    return (rng.choice(HEADS), *(nonsense(rng, depth + 1) for _ in range(rng.randrange(4))))


@pytest.mark.parametrize("blank", [False, True])
def test_whatever_comes_each_goal_has_one_result_and_each_question_an_answer(make_ruled, blank):
    rng, robot, said, rounds = Random(0), make_ruled(blank=blank), [], 40
    for number in range(rounds):
        robot.reset()
        (seen,) = robot.body.status()
        odd = Thing(id="odd", name=nonsense(rng), maybe=(nonsense(rng),))
        operators = (("pick", "tire"), nonsense(rng))
        disturbances = [
            seen.model_copy(update={"facts": (*seen.facts, nonsense(rng))}),
            seen.model_copy(update={"things": (*seen.things, odd)}),
            Shown(task="task:x", want=nonsense(rng), facts=seen.facts, operators=operators),
            rule(nonsense(rng), relation=rng.choice(("", "on", "beside")), places=nonsense(rng)),
        ]
        want = rng.choice((read(GOAL), nonsense(rng)))
        goal = Goal(goal=str(number), want=want, memories=(nonsense(rng),))
        said += robot.send(rng.choice(disturbances), goal, Imagine(want=want))
        for step in (nonsense(rng), nonsense(rng), None):
            if problems := [message for message in said if isinstance(message, Problem)]:
                said += robot.send(Help(id=problems[-1].id, step=step))
        robot.send(Untaught(key="rule:x"))
    assert [m.goal for m in said if isinstance(m, Result)] == list(map(str, range(rounds)))
    assert sum(isinstance(message, Imagined) for message in said) == rounds

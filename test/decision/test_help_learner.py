import pytest

from sal_ros.decision.lessons import Notebook
from sal_ros.errors import SalError
from sal_ros.innerese import write
from sal_ros.messages.decision import Problem, Step
from sal_ros.messages.memory import Erased

GOAL = "(on (oil jug) stool)"
PLAN = ["(pick (oil jug))", "(place (on (oil jug) stool))"]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """However busy the machine is, it finishes studying before it chooses."""
    monkeypatch.setattr("sal_ros.decision.faculty.STUDY_BEFORE_A_CHOICE", 100.0)


def teach(robot, speaker=""):
    (problem,) = robot.want(GOAL, goal="lesson")
    step, problem = robot.help(problem, PLAN[0], speaker)
    assert (step.told, step.speaker) == (True, speaker)
    assert isinstance(problem, Problem), "it must not guess at a step that it has never seen"
    assert robot.help(problem, PLAN[1], speaker)[-1].status == "done"
    robot.reset()


def own_steps(messages):
    return [write(m.operator) for m in messages if isinstance(m, Step) and not m.told]


def test_a_blank_robot_asks_obeys_and_then_needs_no_help_even_after_a_restart(make_robot, tmp_path):
    robot = make_robot(home=tmp_path, blank=True)
    teach(robot)
    assert own_steps(robot.want(GOAL)) == PLAN
    robot.loop.close()
    assert own_steps(make_robot(home=tmp_path, blank=True).want(GOAL)) == PLAN
    assert {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir()} == {
        "help-blank.json": 0o600,
        "help-blank.safetensors": 0o600,
    }


def test_help_with_a_refusal_is_reused_and_leaves_other_skills_alone(make_robot, tmp_path):
    robot = make_robot(home=tmp_path)
    blocked = {"reason": "the tire is in my way"}
    robot.body.faults = [blocked]
    problem = robot.want(GOAL)[-1]
    assert robot.help(problem, "(pick tire)")[-1].status == "done"
    robot.reset()
    assert own_steps(robot.want(GOAL)) == PLAN
    robot.reset()
    robot.body.faults = [blocked]
    assert own_steps(robot.want(GOAL)) == [PLAN[0], "(pick tire)", *PLAN, "(place (on tire stool))"]
    assert not Notebook(tmp_path, blank=True).path.exists()


@pytest.mark.parametrize("blank", [True, False])
def test_forgetting_a_person_unlearns_their_help(make_robot, tmp_path, blank):
    teach(make_robot(home=tmp_path, blank=True), "Ann")
    assert not any(b"Ann" in path.read_bytes() for path in tmp_path.iterdir())
    robot = make_robot(home=tmp_path, blank=blank)
    robot.send(Erased(person="", goals=("lesson",)))
    robot = robot if blank else make_robot(home=tmp_path, blank=True)
    assert isinstance(robot.want(GOAL)[0], Problem)
    assert not Notebook(tmp_path, blank=True).read()


@pytest.mark.parametrize("content", ["{", '{"version": 2, "lessons": []}'])
def test_a_damaged_or_newer_notebook_is_named_and_left_alone(make_robot, tmp_path, content):
    path = tmp_path / "help-blank.json"
    path.write_text(content)
    with pytest.raises(SalError, match=r"help-blank\.json"):
        make_robot(home=tmp_path, blank=True)
    assert path.read_text() == content


def test_it_asks_before_it_moves_if_it_knows_only_how_to_begin(make_robot):
    robot = make_robot(blank=True)
    (problem,) = robot.want(GOAL)
    robot.help(robot.help(problem, PLAN[0])[-1], None)
    robot.reset()
    (problem,) = robot.want(GOAL)
    assert list(map(write, problem.foreseen)) == PLAN[:1]
    assert problem.reason == "in my head I get one step further, and then I am not sure what to do"
    assert problem.confidence < 0.3


def test_help_with_a_new_kind_of_goal_carries_over_to_other_things(make_robot, monkeypatch):
    monkeypatch.setattr("sal_ros.decision.help_learner.UPDATES_A_NEW_GOAL", 10)
    robot = make_robot("(on a workbench) (on b stool) (on c stool)")
    problem = robot.want("(and (beside a b) (beside a c))")[-1]
    for step in ("(pick b)", "(place (beside b a))", "(pick c)", "(place (beside c a))"):
        if isinstance(problem, Problem):
            problem = robot.help(problem, step)[-1]
    assert problem.status == "done"
    assert robot.decision._help_learner.lessons
    robot.reset("(on x stool) (on y workbench) (in z bin) (on w y)")
    assert robot.want("(and (beside x y) (beside x z))")[-1].status == "done"

import pytest

from sal_ros.decision.faculty import PATIENCE
from sal_ros.innerese import read, write
from sal_ros.messages.decision import Problem, Result, Step
from sal_ros.messages.dialogue import Imagine
from sal_ros.messages.executor import Observe
from sal_ros.messages.guard import Halted

JUG_ON_STOOL = "(on (oil jug) stool)"
BEST_PLAN = ["(pick (oil jug))", "(place (on (oil jug) stool))"]
TOWER = "(on a workbench) (on b a) (on c b) (on d c)"


def steps(messages):
    return [write(message.operator) for message in messages if isinstance(message, Step)]


def test_the_jug_goes_on_the_stool_in_two_explained_steps(robot):
    first, second, result = robot.want(JUG_ON_STOOL, goal="g", speaker="ann")
    assert steps([first, second]) == BEST_PLAN == list(map(write, result.operators))
    assert (result.status, result.goal, result.speaker, first.speaker) == (
        "done",
        "g",
        "ann",
        "ann",
    )
    assert first.candidates[0].operator == first.operator
    assert first.candidates[0].value > first.candidates[1].value
    assert first.confidence > 0.8


@pytest.mark.parametrize(
    ("facts", "goal", "length"),
    [
        (TOWER, "(on a stool)", 8),
        (TOWER, "(in d bin)", 2),
        (TOWER, "(holding i c)", 3),
        ("(on a workbench) (on b stool)", "(beside a b)", 2),
        ("(on a (left gripper)) (on b (right gripper)) (on c stool)", "(in c bin)", 4),
        ("(on a stool) (on b stool) (on c workbench)", "(on nothing stool)", 4),
        ("(on a workbench) (on b stool)", "(and (on a stool) (on b workbench))", 4),
        ("(on i workbench) (on on i) (on want stool)", "(holding i i)", 3),
    ],
)
def test_each_kind_of_goal_is_reached_without_a_needless_step(make_robot, facts, goal, length):
    """The last steps set down whatever was picked up only on the way."""
    result = make_robot(facts).want(goal)[-1]
    assert (result.status, len(result.operators)) == ("done", length)


def test_what_is_in_the_way_is_parked_on_a_fixed_surface(make_robot):
    result = make_robot(f"{TOWER} (on e stool)").want("(on a stool)")[-1]
    targets = {operator[1][2] for operator in result.operators if operator[0] == "place"}
    assert targets <= {"workbench", "stool"}


@pytest.mark.parametrize(
    ("goal", "status", "reason"),
    [
        ("(on tire stool)", "done", ""),
        ("(on cat stool)", "declined", "I see no cat"),
        ("(on stool tire)", "declined", "the stool is fixed in place"),
        ("(and (on tire (oil jug)) (on (oil jug) tire))", "declined", "above itself"),
    ],
)
def test_nothing_moves_for_a_goal_that_is_met_or_impossible(robot, goal, status, reason):
    (result,) = robot.want(goal)
    assert result.status == status
    assert reason in result.reason


def test_it_decides_only_on_a_percept_seen_after_the_outcome(robot):
    robot.body.silent = True
    (step,) = robot.want(JUG_ON_STOOL)
    stale = list(robot.body.status())
    outcome, percept = robot.body.perform(step)
    assert robot.send(outcome, *stale) == []
    assert steps(robot.send(percept)) == BEST_PLAN[1:]


def test_a_percept_may_overtake_its_outcome_or_follow_a_later_look(robot):
    robot.body.silent = True
    outcome, percept = robot.body.perform(robot.want(JUG_ON_STOOL)[0])
    assert robot.send(percept) == []
    outcome, percept = robot.body.perform(robot.send(outcome)[0])
    (result,) = robot.send(
        outcome, Observe(id="later"), percept.model_copy(update={"after": "later"})
    )
    assert (result.status, result.seen) == ("done", percept.id)


@pytest.mark.parametrize("status", ["stopped", "replaced"])
def test_an_ended_goal_gets_one_result_that_lists_the_step_under_way(robot, status):
    robot.body.silent = True
    (step,) = robot.want(JUG_ON_STOOL, goal="1")
    robot.want("(in tire bin)", goal="2")
    if status == "stopped":
        said = robot.send(Halted(voided=("1", "2")))
    else:
        said = robot.want("(on tire stool)", goal="3", replace=True)
    said += robot.send(*robot.body.perform(step))
    results = {m.goal: (m.status, len(m.operators)) for m in said if m.goal != "3"}
    assert results == {"1": (status, 1), "2": (status, 0)}
    assert len(said) == 2 + (status == "replaced")


def test_a_stop_that_overtakes_its_goal_still_voids_it(robot):
    robot.send(Halted(voided=("1",)))
    assert [m.status for m in robot.want(JUG_ON_STOOL, goal="1")] == ["stopped"]


def test_a_goal_ends_even_if_the_body_falls_silent(robot):
    robot.body.silent = True
    robot.want(JUG_ON_STOOL)
    now = 4e10
    (result,) = [*robot.decision.tick(now), *robot.decision.tick(now + PATIENCE + 1)]
    assert (result.status, result.reason) == ("declined", "my body does not answer")


def test_a_goal_ends_even_if_the_journal_never_gives_the_rules(make_robot):
    robot = make_robot(remembers=True)
    assert robot.want(JUG_ON_STOOL) == []
    (result,) = robot.decision.tick(4e10)
    assert (result.status, result.reason) == ("declined", "my memory does not answer")


def test_it_carries_on_after_two_mishaps_and_asks_after_three(robot):
    slip = {"moved": True, "reason": "it slipped"}
    robot.body.faults = [slip] * 2
    assert robot.want(JUG_ON_STOOL)[-1].status == "done"
    robot.body.faults = [slip] * 3
    *tries, problem = robot.want("(in tire bin)")
    assert steps(tries) == ["(pick tire)"] * 3
    assert problem.reason == "I have tried 3 times, but it slipped"


def test_a_placement_that_nobody_saw_is_not_reported_done_until_it_is_seen(robot):
    robot.body.silent = True
    (step,) = robot.send(*robot.body.perform(robot.want(JUG_ON_STOOL)[0]))
    outcome, percept = robot.body.perform(step)
    hidden = tuple(thing.model_copy(update={"visible": False}) for thing in percept.things)
    (problem,) = robot.send(
        outcome.model_copy(update={"done": False, "reason": "I cannot see it"}),
        percept.model_copy(update={"things": hidden}),
    )
    assert (type(problem), problem.reason) == (Problem, "I cannot see it")
    assert robot.send(percept)[0].status == "done"


def test_a_refusal_makes_it_ask_with_the_bodys_reason_and_it_can_be_told_to_give_up(robot):
    robot.body.faults = [{"reason": "it is out of my reach"}]
    _, problem = robot.want(JUG_ON_STOOL)
    assert problem.reason == "it is out of my reach"
    assert [m.status for m in robot.help(problem, None)] == ["declined"]


def test_help_that_the_body_refuses_drops_the_rest_of_it(make_robot):
    robot = make_robot(blank=True)
    (problem,) = robot.want(JUG_ON_STOOL)
    _, again = robot.help(problem, "(then (pick stool) (pick tire))")
    assert again.reason == "the stool is fixed in place"


def test_a_thing_can_be_renamed_in_the_middle_of_a_goal(robot):
    robot.body.silent = True
    outcome, _ = robot.body.perform(robot.want("(in tire bin)")[0])
    robot.body.rename("tire", "wheel")
    robot.body.silent = False
    step, result = robot.send(outcome, *robot.body.status())
    assert (write(step.operator), write(result.want)) == (
        "(place (in wheel bin))",
        "(in wheel bin)",
    )


@pytest.mark.parametrize("maybe", [(), ("tire", "ring")])
def test_a_goal_does_not_follow_a_thing_that_was_taken_for_another(robot, maybe):
    robot.body.silent = True
    outcome, _ = robot.body.perform(robot.want("(in tire bin)")[0])
    robot.body.rename("tire", ("black", "thing"))
    (percept,) = robot.body.status()
    doubt = {"known": False, "maybe": maybe}
    things = [
        t.model_copy(update=doubt) if t.name == ("black", "thing") else t for t in percept.things
    ]
    sent = robot.send(outcome, percept.model_copy(update={"things": tuple(things)}))
    assert steps(sent) == []
    assert (sent[-1].status, write(sent[-1].want)) == ("declined", "(in tire bin)")


def test_a_thing_that_is_moved_back_is_no_loop(robot):
    robot.body.silent = True
    outcome, _ = robot.body.perform(robot.want(JUG_ON_STOOL)[0])
    robot.body.reset("(on (oil jug) workbench) (on tire stool)")
    robot.body.silent = False
    assert steps(robot.send(outcome, *robot.body.status())) == BEST_PLAN


def test_imagining_moves_nothing(robot):
    (imagined,) = robot.send(Imagine(id="i", want=read(JUG_ON_STOOL)))
    assert (imagined.id, imagined.solved) == ("i", True)
    assert list(map(write, imagined.operators)) == BEST_PLAN
    assert not robot.send(Imagine(want=read("(on cat stool)")))[0].solved


@pytest.mark.parametrize(("barred", "other"), [("stool", "workbench"), ("workbench", "stool")])
def test_it_works_around_a_forbidden_surface(make_robot, barred, other):
    robot = make_robot(TOWER)
    robot.decision.objection = lambda op, world: "no" if op[1][2:] == (barred,) else ""
    result = robot.want("(in a bin)")[-1]
    assert result.status == "done"
    assert {op[1][2] for op in result.operators if op[0] == "place"} == {other, "bin"}


def test_it_declines_when_the_only_good_step_is_forbidden(make_robot):
    robot = make_robot(f"{TOWER} (on e stool)")
    robot.decision.objection = lambda op, world: "Ann said so" if op == ("pick", "d") else ""
    (result,) = robot.want("(in a bin)")
    assert isinstance(result, Result)
    assert (result.status, result.reason) == ("declined", "Ann said so")


def test_a_forbidden_step_is_not_done_when_told(make_robot):
    robot = make_robot(blank=True)
    robot.decision.objection = lambda op, world: "Ann said so"
    (answer,) = robot.help(robot.want(JUG_ON_STOOL)[0], "(pick tire)")
    assert isinstance(answer, Problem)
    assert answer.reason == "Ann said so"

"""A skill is described once, and every kind of talk knows it."""

import re

import pytest

from sal_ros.errors import SalError
from sal_ros.messages.decision import Proposal, Ruling
from sal_ros.resources import share
from sal_ros.study import Study

WASH = ("(pick cup)", "(place (in cup sink))", "(rinse cup)")


def says(robot, line):
    return " ".join(robot.do(line).said)


def test_the_example_has_a_policy_that_is_up_to_date(start, capsys):
    start()
    assert "Learning" not in capsys.readouterr().err


def test_a_wish_is_met_through_the_functions_and_remembered(start, tmp_path):
    log = tmp_path / "calls"
    robot = start(f"\ndef rinse(x): __import__('pathlib').Path({str(log)!r}).write_text(x)")
    assert says(robot, "is the red block clean?") == "No, the red block is not clean."
    result = robot.do("I want the red block clean and in the drawer")
    assert result.status == "done" and len(result.operators) == 6
    assert log.read_text() == "red block"
    assert says(robot, "what is clean?") == "The red block is clean."
    assert says(robot, "is the drawer open?") == "Yes, the drawer is open."
    assert "asked to make the red block clean" in says(robot, "why did you open the drawer?")
    assert "I rinsed the red block" in says(robot, "what did you rinse?")
    assert "I chose to open the drawer" in says(robot, "who told you to open the drawer?")
    answer = says(robot, "is the red block clean and in the sink?")
    assert answer == "No, the red block is clean and the red block is in the drawer."
    assert says(robot, "did you rinse the cup?").startswith("No")
    assert robot.do("put the clean block next to the cup").status == "done"


def test_pronouns_exceptions_and_undoing(start):
    robot = start()
    assert robot.do("rinse everything except the red block").operators == WASH
    assert robot.do("put it in the drawer and close it").operators[-1] == "(shut drawer)"
    assert robot.do("open the drawer").operators == ("(open drawer)",)
    assert robot.do("undo that").operators == ("(shut drawer)",)
    assert robot.do("rinse the drawer").reason == "The drawer is not a movable thing."
    assert "the sink is not the drawer" in robot.do("shut the sink").reason


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        ("never open the drawer", "put the cup in the drawer"),
        ("keep the drawer shut", "open the drawer"),
        ("do not touch the drawer", "open the drawer"),
        ("no rinsing the cup", "I want the cup clean"),
        ("don't rinse anything", "rinse the red block"),
        ("never put the cup in the sink", "rinse the cup"),
    ],
)
def test_a_rule_is_kept_before_anything_moves_and_after_a_restart(start, tmp_path, rule, order):
    first = start(home=tmp_path)
    assert first.do(rule, speaker="Ann").status == "answered"
    first.close()
    robot = start(home=tmp_path)
    result = robot.do(order)
    assert (result.status, result.operators) == ("refused", ())
    assert "Ann's rule" in result.reason
    robot.converse(["lift all rules", "yes"])
    assert robot.do(order).status == "done"


@pytest.mark.parametrize(
    "lesson",
    [
        ["stow the cup means the cup is clean and in the drawer and the drawer is shut"],
        [
            *("let me show you how to stow the cup", "rinse the cup", "put it in the drawer"),
            *("shut the drawer", "that's it", "yes"),
        ],
    ],
)
def test_a_task_is_taught_with_skills(start, lesson):
    robot = start()
    believed = robot.converse([*lesson, "stow the red block"])["believed"]
    assert {"(clean (red block))", "(in (red block) drawer)", "(shut drawer)"} <= set(believed)


def test_a_sensor_corrects_what_it_believes(start):
    robot = start()
    robot.tell("(NOT (shut drawer))")
    robot.tell("(clean red-block)")
    assert robot.do("rinse the red block").operators == ()
    assert "(open drawer)" not in robot.do("put the cup in the drawer").operators
    for bad in ("(claen cup)", "(clean oil jug)", "(in cup sink)", "clean", "(", "()"):
        with pytest.raises(SalError):
            robot.tell(bad)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise OSError('The tap is dry.')", "the tap is dry"),
        ("os._exit(3)", "its program crashed"),
        ("time.sleep(60)", "it did not finish in 0.3 seconds"),
    ],
)
def test_a_failure_is_told_and_help_may_name_the_skill(start, tmp_path, fault, reason):
    mended = tmp_path / "mended"
    function = f"def rinse(x):\n    if not os.path.exists({str(mended)!r}): {fault}"
    robot = start(f"\nimport os\nTIME_LIMIT = 0.3\n{function}")
    result = robot.do("rinse the cup")
    assert result.status == "asked" and f"I could not rinse the cup: {reason}." in result.reason
    assert says(robot, "is the cup clean?").startswith("No")
    mended.touch()
    result = robot.do("rinse it")
    assert (result.status, result.operators) == ("done", ("(rinse cup)",))


def test_a_skill_waits_for_approval(start):
    robot = start(study=Study(approval=True))
    proposal = next(it for it in robot.hear("open the drawer") if isinstance(it, Proposal))
    assert proposal.operator == ("open", "drawer") and proposal.operator in proposal.alternatives
    assert robot.dialogue.talk.world.shut == ("drawer",)
    robot.loop.post([Ruling(id=proposal.id)])
    robot.loop.settle()
    assert robot.dialogue.talk.world.shut == ()


def test_the_conversation_in_the_manual(start):
    robot, page = start(), (share() / "docs/skills.md").read_text()
    exchanges = re.findall(r"you> (.*)\nrobot> (.*)", page)
    assert exchanges and [(line, says(robot, line)) for line, _ in exchanges] == exchanges

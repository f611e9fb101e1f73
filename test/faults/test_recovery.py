from collections import Counter

import pytest

from sal_ros.loop import Loop
from sal_ros.messages.decision import Result, Step
from sal_ros.messages.dialogue import Goal, Question, Turn
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Outcome

JUG = "put the oil jug on the stool"
HOUR = 3600


def crash(robot, node):
    """The others go on without it for a while, and then it starts again."""
    robot.loop.faculties = tuple(f for f in robot.nodes.values() if f is not robot.nodes[node])
    robot.settle()
    robot.nodes[node] = robot.makers[node]()
    robot.loop.faculties = tuple(robot.nodes.values())
    robot.loop.post([Restarted(node=node)])
    for faculty in robot.nodes.values():
        robot.loop.post(faculty.status(), faculty)
    robot.settle()
    robot.loop.post(robot.nodes["dialogue"].connect(), robot.nodes["dialogue"])
    return robot.settle()


@pytest.mark.parametrize("node", ["dialogue", "decision", "guard", "symbolic_body"])
@pytest.mark.parametrize("moment", [2, 3, 5, 6])
def test_a_crash_in_a_task_is_told_and_ends_it_and_the_next_is_done(robot, node, moment):
    robot.begin(f"{JUG} and then put the tire on the workbench")
    robot.log += [robot.loop.step() for _ in range(moment)]
    assert f"my {node.replace('_', ' ')} node had to be restarted" in crash(robot, node)
    news = robot.log.index(robot.sent(Restarted)[0])
    assert not [message for message in robot.log[news:] if isinstance(message, Step)]
    assert len(robot.sent(Turn)) == 1
    assert Counter(m.goal for m in robot.sent(Result)) == Counter(m.goal for m in robot.sent(Goal))

    robot.say("put the tire on the oil jug")
    robot.say("pick up the tire")
    assert robot.nodes["symbolic_body"].world.held == ("tire",)


def test_the_turn_lists_what_was_done_before_decision_crashed(robot):
    robot.begin(JUG)
    while not isinstance(robot.loop.step(), Outcome):
        pass
    crash(robot, "decision")
    assert robot.sent(Turn)[0].operators == (("pick", ("oil", "jug")),)


def test_a_stop_that_the_dead_guard_missed_is_answered(robot):
    robot.begin("stop")
    assert "Stopped." in crash(robot, "guard")


def test_memory_s_restart_stops_nothing(robot):
    robot.begin(JUG)
    robot.loop.post([Restarted(node="memory")])
    assert robot.settle() == "My memory node had to be restarted. The oil jug is on the stool."


def test_it_says_so_once_if_the_nodes_do_not_find_each_other_again(robot):
    robot.loop.post([Restarted(node="executor")])
    robot.settle()
    assert "have not found each other" in robot.settle(61)
    assert robot.settle(61) == ""


def test_a_disarmed_robot_says_so_and_keeps_no_goal_for_later(robot):
    guard = robot.nodes["guard"]
    robot.loop.post(guard.enable(False), guard)
    robot.settle()
    assert robot.say(JUG).startswith(f"I cannot {JUG}: my motors are disabled")
    robot.loop.post(guard.enable(True), guard)
    assert (robot.settle(), robot.sent(Step)) == ("", [])
    assert robot.say(JUG) == "The oil jug is on the stool."


def test_no_request_moves_the_body_twice(robot):
    robot.say(JUG)
    requests = [*robot.sent(Goal), *robot.sent(Step)]
    robot.say("put the oil jug on the workbench")
    outcomes = robot.sent(Outcome)
    robot.loop.post(requests)
    robot.settle()
    assert robot.sent(Outcome) == outcomes


def test_a_clock_that_jumps_back_lengthens_no_wait(robot):
    robot.loop.faculties = (robot.nodes["dialogue"], robot.nodes["guard"])
    assert robot.say("what did you do?") == ""
    assert robot.settle(-HOUR) == ""
    assert "memory" in robot.settle(11)
    assert robot.say("stop") == "Stopped."


def test_memory_does_not_wait_out_the_jump_either(robot):
    loop = Loop([robot.nodes["memory"]], lambda: robot.now)
    loop.post([question := Question(question=("name",), after=("never sent",))])
    loop.settle()
    robot.now -= HOUR
    assert [answer.id for answer in loop.settle()] == [question.id]

from dataclasses import replace

import numpy as np
import pytest

from sal_ros.messages.decision import Imagined
from sal_ros.messages.dialogue import Goal, Imagine, Stop
from sal_ros.messages.envelope import Restarted
from sal_ros.messages.executor import Grip, Observe, Outcome, Reachable
from sal_ros.messages.memory import Notice, Reach


def grips(cell):
    return [(m.gripper[0], m.thing, m.held) for m in cell.heard if isinstance(m, Grip)]


def test_a_thing_is_carried_to_the_stool_and_the_arms_park(cell):
    cell.put("oil jug", "workbench", size=(0.045, 0.07, 0.11), yaw=0.4)
    assert cell.do("(pick (oil jug))").done
    assert cell.do("(place (on (oil jug) stool))").done
    assert cell.support("oil jug") == "stool"
    assert grips(cell) == [("left", "oil jug", True), ("left", "oil jug", False)]
    assert cell.is_parked()


def test_two_things_are_held_at_once_and_a_third_is_refused(cell):
    for name, y in (("a", -0.2), ("b", -0.1), ("c", 0.0)):
        cell.put(name, "workbench", (0, y))
    assert cell.do("(pick a)").done and cell.do("(pick b)").done
    assert cell.do("(pick c)").reason == "my hands are full"
    assert cell.do("(place (on a c))").done and cell.do("(place (on b a))").done
    assert [cell.support(name) for name in "ab"] == ["c", "a"]


def test_a_bin_takes_several_things(cell):
    for name, y in (("a", -0.2), ("b", -0.1), ("c", 0.0)):
        cell.put(name, "workbench", (0, y))
        assert cell.do(f"(pick {name})").done
        assert cell.do(f"(place (in {name} bin))").done
    assert cell.do("(pick a)").done


def test_beside_leaves_a_small_gap(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool", (0.1, 0), yaw=0.5)
    cell.do("(pick a)")
    assert cell.do("(place (beside a b))").done
    assert 0.015 < cell.gap("a", "b") < 0.05


def test_a_thing_changes_hands_when_one_arm_cannot_do_both_ends(cell):
    cell.put("a", "shelf")
    assert cell.do("(pick a)", want="(on a cart)").done
    assert cell.do("(place (on a cart))").done
    assert cell.support("a") == "cart"
    assert [arm for arm, _, held in grips(cell) if held] == ["left", "right"]


def test_the_arm_that_also_reaches_the_target_is_chosen(cell):
    cell.put("a", "workbench")
    cell.do("(pick a)", want="(and (on a cart) (on b a))")
    assert list(cell.held) == ["right"]


@pytest.mark.parametrize(
    ("operator", "reason"),
    [
        ("(pick far)", "the far is out of my reach"),
        ("(pick wide)", "the wide is too wide for my gripper"),
        ("(pick under)", "the over is on the under"),
        ("(pick ghost)", "I cannot see the ghost"),
        ("(pick stool)", "the stool is fixed in place"),
        ("(pick a)", "I am holding a"),
        ("(pick spare)", "the spare is out of reach of my free hand"),
        ("(place (on over stool))", "I am not holding the over"),
        ("(place (on a a))", "a cannot go on itself"),
        ("(place (on a sill))", "the sill is out of my reach"),
        ("(place (on a under))", "the over is on the under"),
        ("(place (on a jug))", "a would not be stable on the jug, whose top is not flat"),
        ("(place (on a ring))", "a would not be stable on the ring, whose hole is too wide"),
        ("(place (in a stool))", "the stool is not a container"),
        ("(place (on a cart))", "there is no room for a on the cart"),
        ("(dance)", "my arms do not know the operator (dance)"),
    ],
)
def test_an_impossible_operator_moves_nothing_and_gives_its_reason(cell, operator, reason):
    cell.put("a", "workbench")
    cell.put("far", "sill", (0.06, 0.06))
    cell.put("spare", "shelf")
    cell.put("wide", "cart", size=(0.12, 0.12, 0.05))
    cell.put("under", "stool")
    cell.put("over", "under")
    cell.put("jug", "stool", (0.1, 0), flat=False)
    cell.put("ring", "stool", (-0.1, 0), size=(0.09, 0.09, 0.03), round=True, hole=0.06)
    cell.do("(pick a)")
    cell.commands.clear()
    outcome = cell.do(operator)
    assert (outcome.done, outcome.moved, outcome.reason) == (False, False, reason)
    assert not cell.commands


def test_a_repeated_step_moves_the_arm_once(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.loop.post([step])
    cell.finish(step)
    commands = len(cell.commands)
    cell.loop.post([step])
    cell.run_for(1.0)
    assert (len(cell.commands), len(cell.outcomes(step))) == (commands, 1)


def test_a_missed_grasp_is_noticed_and_the_next_try_works(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_until(lambda: cell.commands)
    cell.put("a", "stool")
    outcome = cell.finish(step)
    assert (outcome.moved, outcome.reason, grips(cell)) == (True, "I missed a", [])
    assert cell.is_parked()
    assert cell.do("(pick a)").done


@pytest.mark.parametrize("while_placing", [False, True])
def test_a_drop_is_noticed(cell, while_placing):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_until(lambda: grips(cell))
    if while_placing:
        cell.finish(step)
        step = cell.start("(place (on a stool))")
    cell.run_for(0.5)
    cell.held.clear()
    assert cell.finish(step).reason == "I dropped a"
    assert grips(cell)[-1] == ("left", "a", False)
    assert cell.is_parked()


def test_a_drop_between_two_steps_is_a_mishap_and_is_reported_once(cell):
    cell.put("a", "workbench")
    cell.do("(pick a)")
    cell.held.clear()
    first, second = (cell.do("(place (on a stool))") for _ in range(2))
    assert (first.moved, first.reason) == (True, "I dropped a")
    assert (second.moved, second.reason) == (False, "I am not holding a")


def test_nothing_is_let_go_over_a_support_that_has_gone(cell):
    cell.put("a", "workbench")
    cell.put("b", "stool")
    cell.do("(pick a)")
    step = cell.start("(place (on a b))")
    cell.run_for(0.5)
    del cell.standing["b"]
    assert cell.finish(step).reason == "b is no longer where it was"
    assert cell.held


@pytest.mark.parametrize(
    ("support", "visible", "reason"),
    [
        ("workbench", True, "a did not stay on the stool"),
        ("stool", False, "I cannot see a where I put it"),
    ],
)
def test_a_placement_that_is_not_seen_is_no_success(cell, support, visible, reason):
    cell.put("a", "workbench")
    cell.do("(pick a)")
    step = cell.start("(place (on a stool))")
    cell.run_until(lambda: not cell.held)
    cell.put("a", support, visible=visible)
    outcome = cell.finish(step)
    assert (outcome.done, outcome.reason) == (False, reason)


def test_fingers_that_do_not_close_hold_nothing(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_until(lambda: sum("gripper" in topic for topic in cell.commands) == 2)
    cell.jammed = True
    assert not cell.finish(step).done
    assert not grips(cell)


def test_fingers_that_do_not_open_are_known_to_hold_on(cell):
    cell.put("a", "workbench")
    cell.do("(pick a)")
    step = cell.start("(place (on a stool))")
    cell.deaf.add(cell.robot.limbs[0].arm.gripper.topic)
    assert cell.finish(step).reason == "my left gripper did not open"
    assert grips(cell) == [("left", "a", True)]
    assert sum("gripper" in topic for topic in cell.commands) == 4, "it closes them again"


def test_a_clock_that_is_set_back_neither_ends_a_step_nor_holds_it_up(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    feel = cell.executor.feel
    cell.loop.post(cell.executor.tick(5000.0))
    cell.run_for(0.8)
    cell.executor.feel = lambda reading: feel(replace(reading, stamp=reading.stamp - 500))
    cell.loop.post(cell.executor.tick(1000.0))
    assert cell.finish(step).done and cell.clock < 4


def test_a_blocked_arm_gives_up(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_for(0.8)
    cell.jammed = True
    assert cell.finish(step).reason == "something blocked my left arm"


@pytest.mark.parametrize("moment", np.arange(0.02, 5.4, 0.35).round(2))
def test_after_a_stop_at_any_moment_the_next_goal_starts_cleanly(cell, moment):
    cell.put("a", "workbench")
    cell.put("b", "workbench", (0.07, 0))
    cell.loop.post([Goal(goal="first", want=("on", "a", "stool"))])
    cell.start("(pick a)", goal="first")
    step = cell.start("(place (on a stool))", goal="first")
    cell.run_for(moment)
    cell.loop.post([Stop()])
    cell.run_for(0.1)
    commands, arm = len(cell.commands), cell.posture[cell.robot.limbs[0].indices]
    assert not cell.finish(step).done
    assert len(cell.commands) == commands
    assert (cell.posture[cell.robot.limbs[0].indices] == arm).all()
    assert cell.held or cell.do("(pick a)").done
    assert cell.do("(place (on a b))").done
    assert cell.is_parked()


def test_an_error_in_the_planner_ends_the_step_but_not_the_executor(cell, monkeypatch):
    cell.put("a", "workbench")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("sal_ros.manipulation.routines.plan", lambda *_: 1 / 0)
        cell.finish(step := cell.start("(pick a)"))
    assert "went wrong" in cell.finish(step).reason
    assert cell.do("(pick a)").done


def test_a_disarmed_robot_says_so(cell):
    cell.put("a", "workbench")
    cell.guard.enable(False)
    outcome = cell.do("(pick a)")
    assert (outcome.moved, outcome.reason) == (False, "my motors are disabled")


def test_a_restarted_executor_keeps_hold_of_what_is_held(cell):
    cell.put("a", "workbench", size=(0.07, 0.04, 0.05))
    cell.do("(pick a)")
    cell.restart_executor()
    assert cell.do("(place (on a stool))").done


def test_a_slow_simulation_is_waited_for_but_a_dead_one_is_not(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    for second in range(100):
        cell.loop.post(cell.executor.tick(second), cell.executor)
        if second % 5 == 0:
            cell.run_for(0.01)
    assert any(isinstance(message, Observe) for message in cell.heard)
    assert not cell.outcomes(step)
    said = [message for second in range(100, 140) for message in cell.executor.tick(second)]
    assert [m.reason for m in said if isinstance(m, Outcome)] == ["I cannot feel my joints"]


@pytest.mark.parametrize(
    ("thing", "arms"),
    [("a", ["left", "right"]), ("cart", ["right"]), ("sill", []), ("ghost", [])],
)
def test_it_says_what_it_can_reach(cell, thing, arms):
    cell.put("a", "stool")
    *_, answer = [
        *cell.executor.receive(cell.percept()),
        *cell.executor.receive(Reach(thing=thing)),
    ]
    assert isinstance(answer, Reachable)
    assert [arm for arm, _ in answer.grippers] == arms
    assert bool(answer.reason) != bool(arms)


@pytest.mark.parametrize("node", ["executor", "guard"])
@pytest.mark.parametrize("moment", [0.6, 1.45, 1.6, 2.4, 3.7, 4.45, 4.6])
def test_a_restart_at_any_moment_drops_nothing_and_resumes_nothing(cell, node, moment):
    cell.put("a", "workbench")
    cell.put("b", "workbench", (0.07, 0))
    cell.start("(pick a)", goal="first")
    cell.start("(place (on a stool))", goal="first")
    cell.run_for(moment)
    getattr(cell, f"restart_{node}")()
    cell.run_for(1.5)
    commands, held = len(cell.commands), dict(cell.held)
    cell.run_for(0.5)
    assert len(cell.commands) == commands
    assert cell.do("(place (on a b))" if held else "(pick a)").done


def test_a_step_that_a_restart_ends_is_answered_only_once_every_node_knows_why(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_for(0.8)
    cell.loop.post([Restarted(node="perception")])
    cell.run_for(1.0)
    assert not cell.outcomes(step)
    cell.loop.post([Stop()])
    assert not cell.finish(step).done


def test_a_restarted_executor_finishes_a_pick_that_perception_never_heard_of(cell):
    cell.put("a", "workbench")
    unaware = cell.percept()
    cell.start("(pick a)")
    cell.run_until(lambda: cell.held)
    cell.restart_executor()
    cell.percept = lambda after: unaware.model_copy(update={"after": after})
    assert cell.do("(pick a)").done
    assert grips(cell) == [("left", "a", True)] and cell.held and cell.is_parked()


def test_a_hand_with_an_unknown_thing_in_it_is_not_opened(cell):
    cell.put("a", "workbench")
    cell.put("b", "workbench", (0.07, 0))
    unaware = cell.percept()
    cell.do("(pick a)")
    cell.restart_executor()
    cell.percept = lambda after: unaware.model_copy(update={"after": after})
    assert cell.do("(pick b)").done
    assert {load.name for load in cell.held.values()} == {"a", "b"}


def test_a_step_repeated_to_a_restarted_executor_moves_nothing(cell):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_until(lambda: cell.commands)
    cell.restart_executor()
    cell.run_for(2.0)
    cell.commands.clear()
    cell.loop.post([step])
    assert cell.finish(step).reason == "I have been asked for that motion before"
    assert not cell.commands


@pytest.mark.parametrize(
    ("target", "told"),
    [
        ("stool", "I would pick up a with my left arm, then put a on the stool with my"),
        ("cart", "then pick up a with my right arm, then put a on the cart with my right"),
        ("sill", "with my left arm, and get no further: the sill is out of my reach."),
    ],
)
def test_a_dry_run_tells_the_whole_plan_and_moves_nothing(new_cell, target, told):
    cell = new_cell(dry_run=True)
    cell.put("a", "shelf")
    step = cell.start("(pick a)", want=f"(on a {target})")
    cell.run_until(lambda: isinstance(cell.heard[-1:] and cell.heard[-1], Imagine))
    operators = (step.operator, ("place", step.want))
    cell.loop.post([Imagined(id=cell.heard[-1].id, want=(), operators=operators, solved=True)])
    outcome = cell.finish(step)
    assert (outcome.moved, outcome.reason) == (False, "this is a dry run, so nothing has moved")
    (notice,) = (message for message in cell.heard if isinstance(message, Notice))
    assert told in notice.text and not cell.commands


def test_an_arm_parks_only_when_the_goal_has_nothing_more_for_it(cell):
    want = "(and (on a stool) (on b stool))"
    cell.put("a", "workbench")
    cell.put("b", "workbench", (0, -0.1))
    for operator in ("(pick a)", "(place (on a stool))", "(pick b)"):
        assert cell.do(operator, want).done and not cell.is_parked()
    refused = cell.do("(place (on b sill))", want)
    assert (refused.done, refused.moved) == (False, False) and cell.is_parked()
    assert cell.do("(place (on b stool))", want).done and cell.is_parked()

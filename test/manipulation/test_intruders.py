import numpy as np
import pytest

from sal_ros.messages.dialogue import Stop
from sal_ros.messages.guard import Paused
from sal_ros.messages.memory import Notice
from sal_ros.messages.perception import Intrusion

OVER_THE_BLOCK = (0.48, 0.17, 0.85)


def notices(cell):
    return [message.text for message in cell.heard if isinstance(message, Notice)]


def hand_at(cell):
    left = cell.robot.limbs[0]
    return left.hand(cell.posture[left.indices]).translation


def interrupted(cell, moment):
    cell.put("a", "workbench")
    step = cell.start("(pick a)")
    cell.run_for(moment)
    cell.loop.post([Intrusion(points=[OVER_THE_BLOCK])])
    cell.run_for(2.0)
    return step


@pytest.mark.parametrize("moment", [0.0, 0.3, 0.55])
def test_an_arm_waits_short_of_an_intruder_says_why_and_goes_on(cell, moment):
    step = interrupted(cell, moment)
    assert np.linalg.norm(hand_at(cell) - OVER_THE_BLOCK) > 0.1
    assert notices(cell) == ["I am waiting: something is in the way of my left arm."]
    assert not cell.outcomes(step)
    cell.loop.post([Intrusion()])
    assert cell.finish(step).done


def test_an_intruder_that_is_out_of_the_way_delays_nothing(cell):
    cell.put("a", "workbench")
    cell.loop.post([Intrusion(points=[(0.5, -0.5, 0.8)])])
    assert cell.do("(pick a)").done and not notices(cell)


@pytest.mark.parametrize(("velocity", "waits"), [((-1, 0), True), ((0, 1), False), ((1, 0), False)])
def test_a_distant_hand_halts_the_arm_only_if_it_is_closing_in(cell, velocity, waits):
    cell.put("a", "workbench")
    start = np.array([1.3, 0.17, 0.85])
    cell.loop.post([Intrusion(points=[start.tolist()])])
    cell.run_for(0.5)
    cell.start("(pick a)")
    for time in np.arange(0.05, 0.45, 0.05):
        cell.run_for(0.05)
        cell.loop.post([Intrusion(points=[(start + time * np.array([*velocity, 0])).tolist()])])
    assert any(isinstance(message, Paused) for message in cell.heard) == waits


@pytest.mark.parametrize(("place", "waits"), [(OVER_THE_BLOCK, True), ((0.8, 0.17, 0.85), False)])
def test_a_new_thing_halts_the_arm_only_in_its_path(cell, place, waits):
    cell.put("a", "workbench")
    cell.start("(pick a)")
    cell.run_for(0.3)
    cell.loop.post([Intrusion(things=[place])])
    cell.run_for(0.1)
    assert any(isinstance(message, Paused) for message in cell.heard) == waits


def test_what_the_intruder_has_moved_is_planned_for_anew(cell):
    step = interrupted(cell, 0.5)
    cell.put("a", "workbench", (0.0, -0.1))
    cell.loop.post([Intrusion()])
    assert cell.finish(step).done


def test_a_stop_ends_the_wait_for_good(cell):
    step = interrupted(cell, 0.5)
    cell.loop.post([Stop(), Intrusion()])
    there = hand_at(cell)
    assert cell.finish(step).reason == "I was stopped"
    cell.run_for(1.0)
    assert np.allclose(hand_at(cell), there)


def test_an_intruder_that_stays_is_given_up_on(cell):
    step = interrupted(cell, 0.5)
    for second in range(35):
        cell.run_for(1.0)
        cell.loop.post(cell.executor.tick(second), cell.executor)
    assert cell.finish(step).reason == "something stays in the way of my left arm"

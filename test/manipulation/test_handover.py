from dataclasses import replace

import numpy as np
import pytest

from sal_ros.messages.dialogue import Cue, Goal, Stop
from sal_ros.messages.executor import Grip, Offering
from sal_ros.messages.perception import Intrusion

LEFT = ("left", "gripper")


def held_out(cell, operator):
    step = cell.start(operator)
    cell.run_until(lambda: any(isinstance(message, Offering) for message in cell.heard))
    return step


@pytest.fixture
def offer(cell):
    cell.put("a", "workbench")
    cell.do("(pick a)")
    return held_out(cell, "(give a)")


def last_grip(cell):
    return [message for message in cell.heard if isinstance(message, Grip)][-1]


@pytest.mark.parametrize("sign", ["word", "touch", "pull"])
def test_a_thing_is_let_go_only_for_a_taker(cell, offer, sign):
    limb, place = cell.robot.limbs[0], cell.robot.profile.handover
    assert np.allclose(limb.hand(cell.posture[limb.indices]).translation, place, atol=0.002)
    near = Intrusion(points=[np.add(place, (0.1, 0, 0)).tolist()])
    for brief in (Intrusion(points=near.points, touched=[LEFT]), near, Cue(goal="another")):
        cell.loop.post([brief])
        cell.run_for(0.5)
    assert cell.held
    if sign == "pull":
        cell.held.clear()
    else:
        cell.loop.post([Cue(goal=offer.goal) if sign == "word" else Intrusion(touched=[LEFT])])
    cell.run_for(1.5)
    cell.loop.post([Intrusion()])
    assert cell.finish(offer).done and last_grip(cell).taken and not cell.held


@pytest.mark.parametrize("message", [Stop(), Goal(goal="another", want=("on", "a", "stool"))])
def test_a_thing_that_nobody_takes_is_kept(cell, offer, message):
    cell.loop.post([message])
    assert not cell.finish(offer).done and cell.held


def test_a_thing_that_slips_with_nobody_near_was_dropped(cell, offer):
    cell.held.clear()
    assert cell.finish(offer).reason == "I dropped a"


@pytest.mark.parametrize("given", [True, False])
def test_an_open_hand_closes_on_a_word_and_feels_what_it_has(cell, given):
    step = held_out(cell, "(receive gift)")
    if given:
        cell.put("gift", "workbench")
        cell.standing["gift"] = replace(cell.standing["gift"], centre=cell.robot.profile.handover)
    cell.loop.post([Cue(goal=step.goal)])
    assert cell.finish(step).reason == ("" if given else "I feel nothing between my fingers")
    assert cell.is_parked() and bool(cell.held) == given

import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

from sal_ros.humanoid.gate import HumanoidGate
from sal_ros.humanoid.kinematics import motion
from sal_ros.humanoid.senses import STAND, Joints, Walk

AT_REST = {"HeadYaw": 0.0, "HeadPitch": 0.0}
GLANCE = motion(AT_REST, {"HeadYaw": 1.0})


@pytest.fixture
def body():
    body = SimpleNamespace(walks=[], moves=[], now=0.0)
    body.gate = HumanoidGate(body.walks.append, body.moves.append, lambda: body.now)
    body.gate.feel(Joints(0.0, AT_REST))
    body.key = body.gate.halt(armed=True).key
    return body


def test_a_new_gate_is_shut():
    sent = []
    assert HumanoidGate(sent.append, sent.append).walk("", Walk(0.1)) == "my motors are disabled"
    assert not sent


def test_a_halt_stands_holds_and_voids_the_key(body):
    assert not body.gate.walk(body.key, Walk(0.1, 0.2))
    assert not body.gate.move(body.key, GLANCE)
    body.gate.feel(Joints(0.4, {"HeadYaw": 0.3}))
    body.gate.halt(armed=True)
    assert (
        body.gate.walk(body.key, Walk(0.1)) == body.gate.move(body.key, GLANCE) == "I was stopped"
    )
    assert body.walks[-2:] == [Walk(0.1, 0.2), STAND]
    assert body.moves[-1].positions.tolist() == [[0.3]]


def test_the_walk_is_zeroed_once_when_commands_cease(body):
    body.gate.walk(body.key, Walk(0.1))
    for body.now in (0.4, 0.6, 0.7):
        body.gate.watch()
    assert body.walks[1:] == [Walk(0.1), STAND]


@pytest.mark.parametrize(
    "walk", [Walk(0.2), Walk(-0.01), Walk(0, -0.7), Walk(math.nan), Walk(0, math.inf)]
)
def test_a_walk_out_of_bounds_stands_the_body_still(body, walk):
    body.gate.walk(body.key, Walk(0.1))
    assert body.gate.walk(body.key, walk)
    assert body.walks[-1] == STAND


@pytest.mark.parametrize(
    ("trajectory", "fault"),
    [
        (motion(AT_REST, {"HeadPitch": 0.6}), "pass its limit"),
        (replace(GLANCE, times=GLANCE.times / 4), "too fast"),
        (replace(GLANCE, times=GLANCE.times * 40), "lasts more"),
        (replace(GLANCE, positions=GLANCE.positions * math.nan), "not finite"),
        (replace(GLANCE, joints=("LKneePitch",)), "not those of my head and arms"),
        (replace(GLANCE, joints=("LShoulderRoll",)), "cannot feel"),
        (GLANCE.backwards(), "does not start where"),
    ],
)
def test_an_unsafe_motion_is_refused(body, trajectory, fault):
    assert fault in body.gate.move(body.key, trajectory)
    assert not body.moves

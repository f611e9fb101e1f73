import math
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from sal_ros.humanoid.senses import Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.nao.motors import Motors
from sal_ros.nao.naoqi import NaoError, Naoqi

AHEAD = Walk(0.125, 0.25)


def motion(times, positions, joint="HeadYaw"):
    column = np.array(positions, float)[:, None]
    return Trajectory((joint,), np.array(times, float), column, np.zeros_like(column))


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


@pytest.fixture
def naoqi(nao):
    with closing(Naoqi("127.0.0.1", nao.port)) as connection:
        yield connection


@pytest.fixture
def motors(naoqi, clock):
    motors = Motors(lambda: clock.now)
    motors.connect(naoqi)
    return motors


@pytest.fixture
def awake(motors, naoqi):
    motors.arm(True)
    motors.drive(naoqi)
    return motors


def test_nothing_moves_until_it_is_armed_and_nothing_is_saved_up(nao, naoqi, motors):
    motors.walk(AHEAD)
    motors.move(motion([0, 1], [0, 1]))
    motors.drive(naoqi)
    assert nao.motions() == []
    motors.arm(True)
    motors.drive(naoqi)
    motors.drive(naoqi)
    assert nao.motions() == ["ALAutonomousLife.setState", "ALMotion.wakeUp"]


def test_disarming_while_autonomous_life_ends_leaves_it_asleep(nao, naoqi, motors):
    nao.answers["ALAutonomousLife.setState"] = lambda _: motors.arm(False)
    motors.arm(True)
    motors.drive(naoqi)
    assert not nao.asked("ALMotion.wakeUp")


def test_a_robot_that_will_not_wake_is_reported(nao, naoqi, motors):
    nao.answers["ALMotion.wakeUp"] = False
    motors.arm(True)
    with pytest.raises(NaoError, match="would not wake"):
        motors.drive(naoqi)


def test_the_walk_is_zeroed_after_half_a_second_of_silence(nao, naoqi, awake, clock):
    awake.walk(AHEAD)
    clock.now = 0.49
    awake.drive(naoqi)
    assert nao.asked("ALMotion.move") == [(0.125, 0, 0.25)]
    clock.now = 0.5
    awake.drive(naoqi)
    assert nao.asked("ALMotion.move")[1:] == [(0, 0, 0)]


@pytest.mark.parametrize("walk", [Walk(-0.1), Walk(1.0), Walk(0.1, 5.0), Walk(math.nan)])
def test_a_walk_out_of_bounds_means_stand(nao, naoqi, awake, walk):
    for each in (AHEAD, walk):
        awake.walk(each)
        awake.drive(naoqi)
    assert nao.asked("ALMotion.move")[-1] == (0, 0, 0)


def test_disarming_ends_the_walk_and_the_motion(nao, naoqi, awake, clock):
    awake.walk(AHEAD)
    awake.move(motion([0, 1], [0, 1]))
    awake.drive(naoqi)
    awake.arm(False)
    clock.now = 0.25
    awake.drive(naoqi)
    assert nao.asked("ALMotion.move")[-1] == (0, 0, 0)
    assert nao.angles["HeadYaw"] == 0


def test_a_motion_is_followed_until_a_hold_replaces_it(nao, naoqi, awake, clock):
    awake.move(motion([0, 1], [0, 1]))
    clock.now = 0.5
    awake.drive(naoqi)
    assert nao.angles["HeadYaw"] == 0.5
    awake.move(motion([0.05], [0.4]))
    for clock.now in (0.6, 0.7, 2.0):
        awake.drive(naoqi)
    assert [angles for _, angles, _ in nao.asked("ALMotion.setAngles")] == [[0.5], [0.4]]


@pytest.mark.parametrize(
    "unsound",
    [
        motion([0, 1], [0, 1], "LKneePitch"),
        motion([0, 1], [0, 3]),
        motion([0, 1], [0, math.nan]),
        motion([1, 0], [0, 1]),
        motion([], []),
    ],
)
def test_an_unsound_motion_moves_nothing(nao, naoqi, awake, unsound):
    awake.move(unsound)
    awake.drive(naoqi)
    assert not nao.asked("ALMotion.setAngles")

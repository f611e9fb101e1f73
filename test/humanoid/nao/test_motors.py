import math
import threading
from contextlib import closing
from types import SimpleNamespace

import numpy as np
import pytest

from sal_ros.humanoid.anatomy import MAX_TURN_RATE
from sal_ros.humanoid.nao.motors import Motors
from sal_ros.humanoid.nao.naoqi import NaoError, Naoqi
from sal_ros.humanoid.nao.stretches import RENEWAL, STEP_TIME, STEPS, stretch
from sal_ros.humanoid.poses import Pose
from sal_ros.humanoid.senses import Walk
from sal_ros.manipulation.motion import Trajectory
from sal_ros.robot.setting import MAX_SPEED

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


def test_it_walks_in_short_stretches_so_that_a_lost_link_leaves_it_at_rest(
    nao, naoqi, awake, clock, until
):
    arrived = threading.Event()
    nao.answers["ALMotion.moveTo"] = lambda *_: arrived.wait(60)
    for clock.now in (0.0, RENEWAL / 2, RENEWAL, 2 * RENEWAL):
        awake.walk(Walk(MAX_SPEED))
        awake.drive(naoqi)
    until(lambda: len(nao.asked("ALMotion.moveTo")) >= 3)
    arrived.set()
    assert [told[:3] for told in nao.asked("ALMotion.moveTo")] == [pytest.approx((0.12, 0, 0))] * 3
    assert not nao.asked("ALMotion.move"), "a velocity would outlive the link"


@pytest.mark.parametrize("walk", [Walk(0.05), Walk(0.09, -0.3), Walk(0.0, MAX_TURN_RATE)])
def test_a_stretch_ends_where_the_walk_would_lead_and_keeps_its_pace(walk):
    end, moment = Pose(), STEPS * STEP_TIME / 1000
    for _ in range(1000):
        end = end.then(Pose(walk.forward * moment, 0, walk.turn * moment))
    *target, gait = stretch(walk)
    assert target == pytest.approx(end, abs=1e-3)
    pace = [dict(gait)[key] / STEP_TIME for key in ("MaxStepX", "MaxStepTheta")]
    assert pace == pytest.approx(np.abs(walk), abs=0.003)


def test_a_stretch_that_nao_refuses_is_reported(nao, naoqi, awake, until):
    nao.answers["ALMotion.moveTo"] = lambda *_: 1 / 0
    awake.walk(AHEAD)
    with pytest.raises(NaoError, match="moveTo failed"):
        until(lambda: awake.drive(naoqi))


def test_the_walk_is_zeroed_after_half_a_second_of_silence(nao, naoqi, awake, clock):
    awake.walk(AHEAD)
    clock.now = 0.49
    awake.drive(naoqi)
    assert not nao.asked("ALMotion.move")
    clock.now = 0.5
    awake.drive(naoqi)
    assert nao.asked("ALMotion.move") == [(0, 0, 0)]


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

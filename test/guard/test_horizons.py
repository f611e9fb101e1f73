from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.messages.dialogue import Stop
from sal_ros.messages.guard import Halted
from sal_ros.robot.profile import Limits, Timeouts

WINDING = [(-0.5, -0.3, -0.4, 0.5, 0.3, 1.0), (-0.9, 0.1, -0.6, -0.2, -0.3, 0.2)]
BRISK = Limits(speed=0.9, acceleration=8.0)


@pytest.mark.parametrize("limits", [Limits(), BRISK])
def test_latency_and_jitter_change_neither_the_motion_nor_its_time(new_rig, limits):
    rig = new_rig(latency=0.03, jitter=0.15, limits=limits)
    motion = rig.swing(*WINDING)
    start = rig.body.now + limits.latency
    assert rig.refusal(motion) == ""
    while rig.body.now < start + motion.duration + 0.1:
        rig.run(0.02)
        planned = [np.interp(rig.body.now - start, motion.times, q) for q in motion.positions.T]
        assert rig.angles == pytest.approx(planned, abs=2e-4)
    assert len(rig.sent) > 3 and not rig.body.unsafe


@pytest.mark.parametrize("limits", [Limits(), BRISK])
def test_every_horizon_is_short_and_ends_at_rest_within_the_limit(new_rig, limits):
    rig = new_rig(limits=limits)
    rig.refusal(rig.swing(*WINDING))
    rig.run(4.0)
    for _, horizon in rig.sent:
        change = np.diff(horizon.velocities, axis=0) / np.diff(horizon.times)[:, None]
        assert np.abs(change).max() <= 1.02 * limits.acceleration
        assert not horizon.velocities[-1].any() and horizon.duration < 1.2


@pytest.mark.parametrize("moment", [0.0, 0.3, 0.8, 1.4, 2.0])
def test_the_death_of_the_guard_stops_the_arm_on_its_path(rig, moment):
    motion = rig.swing(*WINDING)
    rig.refusal(motion)
    rig.run(moment)
    rig.run(1.0, guarded=False)
    assert not rig.body.moving and not rig.body.unsafe
    off = np.abs(motion.positions - rig.angles).max(axis=1)
    assert off.min() < 1e-9 < off[-1]


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(0.02, 0.5), st.floats(0.1, 1.2)), max_size=4), st.booleans())
def test_a_guard_that_is_late_slows_the_arm_but_never_jerks_it(new_rig, spells, brisk):
    limits = BRISK if brisk else Limits()
    rig = new_rig(latency=0.02, jitter=0.05, limits=limits, timeouts=Timeouts(joint_states=9))
    motion = rig.swing(*WINDING)
    rig.refusal(motion)
    for alert, absent in spells:
        rig.run(alert)
        queued = rig.body.reading()
        rig.run(absent, guarded=False)
        rig.guard.feel(queued)
    while rig.steady < 15 and (rig.angles != motion.positions[-1]).any():
        rig.run(0.1)
    assert not rig.body.unsafe
    assert rig.angles == pytest.approx(motion.positions[-1])


@pytest.mark.parametrize("second_spell", [0.06, 0.12])
def test_a_guard_that_is_held_up_again_and_again_sends_no_horizon_late(new_rig, second_spell):
    rig = new_rig(timeouts=Timeouts(joint_states=9))
    motion = rig.swing(*WINDING)
    rig.refusal(motion)
    rig.run(0.8)
    queue = []
    for _ in range(25):
        rig.run(0.02, guarded=False)
        queue.append(rig.body.reading())
    for number, reading in enumerate(queue):
        rig.guard.feel(reading)
        rig.run(second_spell if number in (0, 2, 4, 6) else 0.0, guarded=False)
    rig.run(motion.duration + 1)
    assert not rig.body.unsafe and rig.angles == pytest.approx(motion.positions[-1])


def set_back(rig, seconds):
    """The clock of the joint states, and so of the horizons' stamps."""
    reading, command = rig.body.reading, rig.body.command
    rig.body.reading = lambda: replace(reading(), stamp=rig.body.now - seconds)
    rig.body.command = lambda topic, t: command(
        topic, replace(t, stamp=t.stamp and t.stamp + seconds)
    )


@pytest.mark.parametrize("jump", [0.3, 500.0])
def test_a_clock_that_is_set_back_does_not_upset_a_motion(rig, jump):
    motion = rig.swing()
    rig.refusal(motion)
    rig.run(0.9)
    set_back(rig, jump)
    rig.run(2.0)
    assert rig.angles == pytest.approx(motion.positions[-1])
    assert not rig.body.unsafe and not any(isinstance(m, Halted) for m in rig.said)


@pytest.mark.parametrize("later", [0.0, 0.02, 0.2])
def test_clocks_that_are_set_back_delay_no_stop(rig, later):
    rig.refusal(rig.swing())
    rig.run(0.9)
    set_back(rig, 500.0)
    rig.guard.tick(-3600.0)
    rig.run(later)
    here = rig.angles
    rig.guard.receive(Stop(stamp=0.0))
    assert rig.sent[-2][1].stops
    rig.run(1.0)
    assert np.abs(rig.angles - here).max() < (0.2 if later else 0.35)
    assert not (rig.body.moving or rig.body.unsafe)


def test_a_clock_that_leaps_forward_stops_and_disarms_it(rig):
    rig.refusal(rig.swing())
    rig.run(0.9)
    set_back(rig, -500.0)
    rig.run(1.0)
    assert not (rig.guard.armed or rig.body.moving or rig.body.unsafe)


def test_an_endless_horizon_is_the_whole_trajectory(new_rig):
    rig = new_rig(limits=Limits().model_copy(update={"horizon": np.inf}))
    motion = rig.swing()
    rig.refusal(motion)
    rig.run(3.0)
    ((_, sent),) = rig.sent
    assert sent.times == pytest.approx(motion.times) and (sent.positions == motion.positions).all()


def test_a_simulation_that_crawls_is_still_driven_to_the_end(new_rig):
    rig = new_rig(timeouts=Timeouts(joint_states=60, camera=120, decision=120))
    motion = rig.swing()
    rig.refusal(motion)
    for _ in range(130):
        rig.steady += 0.5
        rig.run(0.02)
    assert rig.angles == pytest.approx(motion.positions[-1]) and not rig.body.unsafe

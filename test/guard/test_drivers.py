"""The guard and the executor's senses, on a stand-in that has the quirks of makers' drivers."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sal_ros.documents import load
from sal_ros.guard.sag import Sag
from sal_ros.manipulation.body import Body
from sal_ros.manipulation.motion import JointReading
from sal_ros.manipulation.proprioception import Proprioception
from sal_ros.manipulation.robot import Robot
from sal_ros.manipulation.routes import way_to_park
from sal_ros.messages.decision import Step
from sal_ros.messages.guard import Halted, Paused
from sal_ros.messages.perception import Intrusion
from sal_ros.resources import share
from sal_ros.robot.profile import Limits, Profile
from sal_ros.robot.urdf import expand
from sal_ros.simulation.stand_in.body import PERIOD
from sal_ros.simulation.stand_in.monitor import ACCELERATION_SLACK

WINDING = [(-0.5, -0.3, -0.4, 0.5, 0.3, 1.0), (-0.9, 0.1, -0.6, -0.2, -0.3, 0.2)]
BRISK = Limits(speed=0.9, acceleration=8.0)
SCALED = {"has_slider": True}


def watched(rig):
    """The left arm's angles at each of the controller's updates from now on."""
    track, advance = [rig.angles], rig.body.advance

    def step_by_step(seconds):
        for _ in range(round(seconds / PERIOD)):
            advance(PERIOD)
            track.append(rig.angles)

    rig.body.advance = step_by_step
    return track


def peak(track, order):
    return np.abs(np.diff(track, order, axis=0)).max(axis=0) / PERIOD**order


def faults(rig):
    return [message.reason for message in rig.said if isinstance(message, Halted)]


def carry_out(rig, *motions):
    """As the executor does, which raises if the arm does not seem to get there."""

    def submit(request):
        (body.verdict,) = rig.guard.submit(request)

    body = Body(rig.robot, submit)
    body.begin(Step(goal="g", operator=("pick", "a"), want=(), facts=()))
    for act in (body.come_to_rest(), *map(body.move, motions)):
        for _ in act:
            rig.run(0.02)
            list(body.feel(rig.body.reading()))


@pytest.mark.parametrize("limits", [Limits(), BRISK])
@pytest.mark.parametrize("moment", [0.1, 0.3, 0.5, 0.9, 1.3])
def test_a_stop_brakes_on_the_path_within_the_acceleration_limit(new_rig, limits, moment):
    rig = new_rig(latency=0.03, jitter=0.15, limits=limits)
    motion, track = rig.swing(*WINDING), watched(rig)
    rig.refusal(motion)
    rig.run(moment)
    rig.guard.stop()
    rig.run(limits.latency + rig.left.speeds.max() / limits.acceleration + 0.2)
    rested = rig.angles
    rig.run(1.0)
    assert (rig.angles == rested).all() and peak(track, 2).max() <= 1.05 * limits.acceleration
    assert np.abs(motion.positions - rested).max(axis=1).min() < 1e-9


def test_stamped_horizons_would_make_a_slowed_controller_jump(rig):
    rig.body.slider = 0.5
    rig.refusal(rig.swing())
    rig.run(1.5)
    assert any("too fast" in fault for fault in rig.body.unsafe)


@pytest.mark.parametrize("slider", [1.0, 0.5, 0.1])
def test_a_speed_slider_slows_a_motion_and_keeps_every_limit(new_rig, slider):
    rig = new_rig(latency=0.02, jitter=0.1, quirks=SCALED)
    rig.body.slider, motion, track = slider, rig.swing(WINDING[0]), watched(rig)
    carry_out(rig, motion, motion.backwards())
    assert (peak(track, 1) <= 1.02 * slider * rig.left.speeds).all()
    assert not (rig.body.unsafe or faults(rig))


@settings(max_examples=15)
@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0.02, 1.0)), min_size=2, max_size=6))
def test_no_use_of_the_slider_makes_a_joint_too_fast(new_rig, spells):
    rig = new_rig(latency=0.02, jitter=0.15, quirks=SCALED)
    track = watched(rig)
    rig.refusal(rig.swing(*WINDING))
    for rig.body.slider, seconds in [*spells, (1.0, 1.0)]:
        rig.run(seconds)
    assert (peak(track, 1) <= 1.02 * rig.left.speeds).all()


def test_a_paused_controller_is_stopped_and_does_not_go_on_when_it_is_resumed(new_rig):
    rig = new_rig(quirks=SCALED)
    rig.refusal(rig.swing())
    rig.run(0.3)
    rig.body.slider = 0.0
    rig.run(2.5)
    here, rig.body.slider = rig.angles, 1.0
    rig.run(1.0)
    assert faults(rig) == ["my left arm is not where it was told to be"]
    assert rig.angles == pytest.approx(here)


@pytest.mark.parametrize("latency", [0.0, 0.15])
@pytest.mark.parametrize("moment", [0.1, 0.3, 0.9, 1.5, 2.1])
def test_a_scaled_controller_stops_within_the_limits_too(new_rig, latency, moment):
    rig = new_rig(latency=latency, quirks=SCALED, limits=Limits(horizon=2.0))
    track = watched(rig)
    rig.refusal(rig.swing(*WINDING))
    rig.run(moment)
    here = rig.angles
    rig.guard.stop()
    rig.run(1.6)
    assert not rig.body.moving and np.abs(rig.angles - here).max() < 0.2
    assert peak(track, 2).max() <= ACCELERATION_SLACK * rig.left.acceleration
    assert (peak(track, 1) <= 1.02 * rig.left.speeds).all() and not faults(rig)


@pytest.fixture
def endless(rig, new_rig, tmp_path):
    """A rig whose last joint is continuous, and parks at a given angle."""
    profile, joint = rig.robot.profile, 'name="left_wrist_roll" type='
    urdf = tmp_path / "endless.urdf"
    urdf.write_text(expand(profile.urdf).replace(f'{joint}"revolute"', f'{joint}"continuous"'))

    def make(parked, **options):
        arm = rig.left.arm.model_copy(update={"parked": (0, 0, 0, 0, 0, parked)})
        return new_rig(urdf=urdf, arms=(arm,), **options)

    return make


@pytest.mark.parametrize("scaled", [False, True])
def test_a_wrapped_joint_is_followed_across_half_a_turn_and_held_there(endless, scaled):
    rig = endless(3.14, quirks={"wraps": True, "has_slider": scaled})
    swing, track = partial(rig.swing, start=rig.left.parked), watched(rig)
    there = swing((0, 0, 0, 0, 0, 3.8))
    carry_out(rig, there, there.backwards())
    assert rig.refusal(there) == ""
    rig.run(0.4)
    rig.guard.stop()
    rig.run(1.5)
    assert rig.body.reading().positions["left_wrist_roll"] < 0
    assert np.ptp(track) < 3.81 and not (rig.body.unsafe or faults(rig))


def test_a_joint_that_its_driver_has_counted_past_a_turn_is_not_wound_back(endless):
    rig = endless(0.0)
    rig.body.jammed, rig.body.posture[rig.left.indices[-1]] = True, 2 * math.tau
    rig.run(0.1)
    assert rig.refusal(rig.swing((0, 0, 0, 0, 0, 0.5))) == ""
    assert rig.sent[0][1].positions[0, -1] == pytest.approx(2 * math.tau)


@pytest.mark.parametrize("parked", [0.0, 3.14])
def test_a_reading_that_flickers_about_half_a_turn_is_a_joint_at_rest(endless, parked):
    rig = endless(parked)
    senses, still, felt = Proprioception(rig.robot), rig.body.reading().positions, []
    for angle in (3.1415, -3.1415) * 2:
        senses.feel(JointReading(0.0, still | {"left_wrist_roll": angle}))
        felt.append(senses.posture[rig.left.indices[-1]])
    assert np.ptp(felt) < 0.001 and abs(felt[-1] - parked) < 3.15


@pytest.mark.parametrize("softness", [1.0, 1.15])
def test_an_arm_that_sags_gets_where_it_is_sent_and_does_not_sink_at_each_stop(
    new_rig, rig, softness
):
    torques = Sag(rig.robot, rig.left, np.ones(6)).at(rig.left.parked)
    arm = rig.left.arm.model_copy(update={"stiffness": (np.abs(torques).max() / 0.071,) * 6})
    rig = new_rig(arms=(arm,), quirks={"softness": softness}, limits=Limits(resting_error=0.03))
    motion = rig.swing(WINDING[0])
    carry_out(rig, motion, motion.backwards(), motion)
    for _ in range(5):
        rig.guard.stop()
        rig.run(0.5)
    assert np.abs(rig.angles - motion.positions[-1]).max() < (0.001 if softness == 1 else 0.03)
    assert not (rig.body.unsafe or any(faults(rig)))


def test_each_of_several_topics_must_go_on(new_rig):
    rig = new_rig(armed=False, joint_states=("/arm", "/waist"))
    reading = rig.body.reading
    rig.body.reading = lambda: replace(reading(), topic="/arm")
    rig.run(0.1)
    assert rig.guard.objection_to_arming() == "no joint states are coming from /waist"
    rig.guard.feel(JointReading(rig.body.now, {"waist": 0.0}, "/waist"))
    rig.guard.enable(True)
    rig.run(0.6)
    assert faults(rig) == ["no joint states are coming from /waist"]


def test_a_motion_does_not_go_on_with_a_new_life_of_the_relay(new_rig):
    rig = new_rig(guard={"simulated": True})
    assert not rig.guard.meet("relay", "first") and not rig.guard.meet("relay", "first")
    rig.refusal(motion := rig.swing())
    rig.run(0.3)
    rig.said += rig.guard.meet("relay", "second")
    rig.run(3.0)
    assert faults(rig) == ["my relay node had to be restarted"] and rig.guard.armed
    assert rig.angles[0] > -0.3 and rig.refusal(motion) == "I was stopped"


@pytest.mark.parametrize("reading", [3.14, -3.1415])
def test_the_gen3_parks_from_its_makers_home_without_turning_its_third_joint(reading):
    robot = Robot(load(share() / "config/profiles/gen3.yaml", Profile))
    (limb,) = robot.limbs
    home = dict(zip(limb.arm.joints, (0, 0.26, reading, -2.27, 0, 0.96, 1.57), strict=True))
    posture = robot.posture(home | dict.fromkeys(limb.arm.gripper.joints, 0.0))
    motion = way_to_park(robot, limb, posture, robot.furniture, {})
    assert np.ptp(motion.positions[:, 2]) < 0.1


@pytest.mark.parametrize(("quirks", "waits"), [({}, False), (SCALED, True)])
def test_an_arm_that_brakes_slowly_stops_for_a_person_who_is_further_off(new_rig, quirks, waits):
    rig = new_rig(quirks=quirks)
    assert rig.refusal(rig.swing()) == ""
    rig.run(0.5)
    said = rig.guard.receive(Intrusion(points=[(2.0, 0.3, 1.1)]))
    assert any(isinstance(message, Paused) for message in said) == waits
